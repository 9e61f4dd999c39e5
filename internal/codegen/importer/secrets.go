package importer

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// variable is a sensitive Terraform variable, which stands for one value of a Secret.
type variable struct {
	secret identity
	key    string
	// form says how the value is written: "in base64" or "as text".
	form   string
	at     kube.Path
	goName string
}

// hideSecrets replaces the values of Secrets with variables: of the object itself, and of any inside it, as in a SyncSet.
func (im *importer) hideSecrets(o *object, value any, at kube.Path) {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			im.hideSecrets(o, item, at.Then(i))
		}
	case tree:
		if v["kind"] == "Secret" && v["apiVersion"] == "v1" {
			im.hideValues(o, v, at)
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			im.hideSecrets(o, v[key], at.Then(key))
		}
	}
}

func (im *importer) hideValues(o *object, secret tree, at kube.Path) {
	metadata := member(secret, "metadata")
	id := identity{groupKind{"", "Secret"}, stringAt(metadata, "namespace"), stringAt(metadata, "name")}
	hide := func(values tree, at kube.Path, key, form string) {
		v := &variable{secret: id, key: key, at: at.Then(key), form: form}
		values[key], o.variables = v, append(o.variables, v)
	}
	for _, field := range [][2]string{{"data", "in base64"}, {"stringData", "as text"}} {
		values, ok := secret[field[0]].(tree)
		if !ok && secret[field[0]] != nil {
			im.failf(o, at.Then(field[0]), "must map keys to values")
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			hide(values, at.Then(field[0]), key, field[1])
		}
	}
	annotations := member(metadata, "annotations")
	delete(annotations, kube.LastApplied)
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if key == "openshift.io/token-secret.value" || isCopyOfSecret(stringAt(annotations, key)) {
			hide(annotations, at.Then("metadata").Then("annotations"), key, "as text")
		}
	}
}

// isCopyOfSecret knows the annotations in which deployment tools keep the object as they applied it.
func isCopyOfSecret(annotation string) bool {
	var copied tree
	return json.Unmarshal([]byte(annotation), &copied) == nil && (copied["data"] != nil || copied["stringData"] != nil)
}
