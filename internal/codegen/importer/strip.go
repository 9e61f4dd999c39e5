package importer

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// What the API server, its controllers and kubectl write into an object.
var (
	serverMetadata = []string{"uid", "resourceVersion", "generation", "managedFields", "selfLink",
		"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"}
	serverAnnotations = []string{lastApplied,
		"deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation"}
)

// strip leaves what its author would have written of an object.
func (im *importer) strip(o *object) {
	exported := o.metadata()["uid"] != nil || o.metadata()["resourceVersion"] != nil
	delete(o.value, "status")
	for _, name := range serverMetadata {
		delete(o.metadata(), name)
	}
	for _, name := range serverAnnotations {
		delete(member(o.value, "metadata", "annotations"), name)
	}
	if o.groupKind == clusterRoleKind && member(o.value, "aggregationRule") != nil {
		if !exported && !isEmpty(o.value["rules"]) {
			im.notef(o, path{"rules"}, "left out, since the cluster overwrites the rules of an aggregated role")
		}
		delete(o.value, "rules")
	}
	im.dropNulls(o, o.value, nil)
	maps.DeleteFunc(o.metadata(), func(_ string, value any) bool { return isEmpty(value) })
}

// dropNulls removes null fields, which the provider cannot send, and reports the values that nothing can carry.
func (im *importer) dropNulls(o *object, value any, at path) {
	switch v := value.(type) {
	case string:
		if !utf8.ValidString(v) {
			im.failf(o, at, "not text in UTF-8; write binary data as base64")
		} else if cty.NormalizeString(v) != v {
			im.notef(o, at, "Terraform will change this text to Unicode's composed form (NFC)")
		}
	case []any:
		for i, item := range v {
			if item == nil {
				im.failf(o, at.then(i), "Terraform cannot deploy a null in a list; remove it")
			}
			im.dropNulls(o, item, at.then(i))
		}
	case tree:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			im.dropNulls(o, key, at)
			if v[key] != nil {
				im.dropNulls(o, v[key], at.then(key))
				continue
			}
			delete(v, key)
			// To a built-in kind, and in metadata, a null is the same as no field.
			if _, builtIn := o.builtIn(); !builtIn && !slices.Contains(at, any("metadata")) {
				im.notef(o, at.then(key), "left out, since Terraform cannot deploy a null")
			}
		}
	}
}

func isEmpty(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case tree:
		return len(v) == 0
	}
	return value == nil || value == ""
}
