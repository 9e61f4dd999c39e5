package plugin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// defaultManager is that of kubernetes_manifest, so that what it applied is ours.
const defaultManager = "Terraform"

// ownerMark leads to the annotation that holds a block's owner.
var ownerMark = []string{"metadata", "annotations", "fleetcdk/owner"}

// block is a resource's configuration, plan or state. An option that is unknown counts as unset.
type block struct {
	Owner          string   `json:"owner"`
	FieldManager   string   `json:"field_manager"`
	ForceConflicts *bool    `json:"force_conflicts"`
	AllowReplace   bool     `json:"allow_replace"`
	KeepOnDestroy  bool     `json:"keep_on_destroy"`
	ComputedFields []string `json:"computed_fields"`
	Wait           waitFor  `json:"wait"`
	Timeouts       timeouts
	UID            string `json:"uid"`

	// options holds the inputs that are no part of the object.
	options map[string]any
	// manifest and secrets are as given. object is what they make, with the owner; it is nil while the manifest is unknown.
	manifest, secrets any
	object            map[string]any
	ref               cluster.Ref
}

type timeouts struct{ Create, Update, Delete string }

func (t timeouts) validate() (all error) {
	for _, text := range []string{t.Create, t.Update, t.Delete} {
		_, err := duration(text, 0)
		all = errors.Join(all, err)
	}
	return all
}

func blockOf(value tftypes.Value) *block {
	b := &block{}
	b.options, _ = plain(value).(map[string]any)
	b.manifest, b.secrets = b.options["manifest"], b.options[direct.SecretValues]
	delete(b.options, "manifest")
	delete(b.options, direct.SecretValues)
	decode(b.options, b)
	delete(b.options, "uid")

	manifest, ok := b.manifest.(map[string]any)
	if !ok {
		return b
	}
	b.object, b.ref = maps.Clone(manifest), cluster.RefOf(manifest)
	if _, ok := manifest["metadata"].(map[string]any); ok {
		b.object = fields.Content(b.object)
	}
	if secrets, ok := b.secrets.(map[string]any); ok {
		b.object = direct.JoinSecrets(b.object, secrets)
	}
	b.object = fields.Encoded(b.object)
	if b.isAggregated() { // Its controller owns them.
		delete(b.object, "rules")
	}
	if b.Owner != "" && fields.Get(manifest, "metadata") != (unknown{}) && fields.Get(manifest, ownerMark[:2]...) != (unknown{}) {
		b.object = fields.With(b.object, b.Owner, ownerMark...)
	}
	return b
}

func (b *block) isAggregated() bool {
	return b.ref.GroupKind() == "ClusterRole."+kube.RBACGroup && b.object["aggregationRule"] != nil
}

func (b *block) manager() string { return cmp.Or(b.FieldManager, defaultManager) }

func (b *block) write() cluster.Write {
	return cluster.Write{Manager: b.manager(), Force: b.ForceConflicts == nil || *b.ForceConflicts}
}

func (b *block) known() bool {
	return !hasUnknown([]any{b.manifest, b.secrets, b.options["owner"], b.options["field_manager"], b.options["force_conflicts"], b.options["computed_fields"]})
}

// attributes is the reverse of blockOf: it gives the attributes that make an object, and leaves as they are those that already do.
func (b *block) attributes(object map[string]any) map[string]any {
	attributes := map[string]any{}
	if fields.Get(b.manifest, ownerMark...) == nil {
		attributes["owner"] = fields.Get(object, ownerMark...)
		object = withoutAnnotation(object, ownerMark)
	}
	manifest, secrets := direct.SplitSecrets(object)
	if _, had := direct.SplitSecrets(b.object); !reflect.DeepEqual(secrets, had) {
		attributes[direct.SecretValues] = secretValues(secrets)
	}
	attributes["manifest"] = manifest
	return attributes
}

func withoutAnnotation(object map[string]any, path []string) map[string]any {
	if object = fields.With(object, nil, path...); kube.IsEmpty(fields.Get(object, path[:2]...)) {
		return fields.With(object, nil, path[:2]...)
	}
	return object
}

func (b *block) validate() error {
	var all []error
	if b.object == nil && b.manifest != (unknown{}) {
		return errors.New("manifest must be one Kubernetes object")
	}
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}} {
		if b.object != nil && fields.Text(b.manifest, path...) == "" && !hasUnknown(fields.Get(b.manifest, path[0])) {
			all = append(all, fmt.Errorf("the manifest needs a string in %s", path[len(path)-1]))
		}
	}
	if secrets, ok := b.secrets.(map[string]any); ok && !hasUnknown(b.manifest) {
		_, placed := direct.SplitSecrets(direct.JoinSecrets(b.manifest.(map[string]any), secrets))
		for _, pointer := range slices.Sorted(maps.Keys(secrets)) {
			if placed[pointer] == nil {
				all = append(all, fmt.Errorf("%s: %q does not point at the data or the stringData of a Secret in the manifest", direct.SecretValues, pointer))
			}
		}
	}
	for _, name := range direct.SecretFields {
		if direct.IsSecret(b.object) && fields.Get(b.manifest, name) != nil {
			all = append(all, fmt.Errorf("plans show the manifest, so a Secret's %s must be in %s[%q]", name, direct.SecretValues, direct.Pointer(name)))
		}
	}
	all = append(all, b.Timeouts.validate())
	for _, text := range b.ComputedFields {
		if _, err := pathOf(text); !hasUnknown(b.options["computed_fields"]) {
			all = append(all, err)
		}
	}
	return errors.Join(append(all, b.Wait.validate(b.ref))...)
}

// pathOf reads a path such as spec.ports[0].name or metadata.labels["example.com/tier"].
func pathOf(text string) (path []string, err error) {
	steps, problems := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		return nil, fmt.Errorf(`%q is not a path such as spec.ports[0].name or metadata.labels["example.com/tier"]`, text)
	}
	for _, step := range steps {
		switch s := step.(type) {
		case hcl.TraverseRoot:
			path = append(path, s.Name)
		case hcl.TraverseAttr:
			path = append(path, s.Name)
		case hcl.TraverseIndex:
			key, _ := convert.Convert(s.Key, cty.String) // It is a string or a number.
			path = append(path, key.AsString())
		}
	}
	return path, nil
}
