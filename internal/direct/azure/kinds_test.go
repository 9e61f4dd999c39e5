package azure

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/schema"
)

// filled gives a value for each field that keep accepts, at any depth.
func filled(t *schema.Type, keep func(*schema.Field) bool) any {
	switch t.Kind {
	case schema.Map:
		return cloud.Object{"key": filled(t.Elem, keep)}
	case schema.List:
		return []any{filled(t.Elem, keep)}
	case schema.Object:
		object := cloud.Object{}
		for _, f := range t.Fields {
			if keep(f) && !f.Option() && !strings.HasSuffix(f.Name, "FromKeyVault") {
				object[f.Name] = filled(f.Type, keep)
			}
		}
		return object
	}
	return "value"
}

// asAnswer puts a construct's fields where Azure has them.
func asAnswer(k *kind, values any) cloud.Object {
	answer := cloud.Object{}
	for name, value := range values.(cloud.Object) {
		if slices.Contains([]string{"identity", "location", "plan", "tags"}, name) {
			answer[name] = value
		} else if !slices.Contains(k.form(), "{"+name+"}") {
			answer = fields.With(answer, value, "properties", name)
		}
	}
	return answer
}

// An input that kinds lacked would drift unseen, and a secret that it lacked would get into the output.
func TestKindsAgreeWithTheModels(t *testing.T) {
	files, _ := fs.Glob(fleetcdk.Schemas, "*/*.gen.json")
	seen := 0
	for _, file := range files {
		data, _ := fleetcdk.Schemas.ReadFile(file)
		unit, err := schema.Unmarshal(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range unit.Resources {
			if r.ARM == nil || r.Lookup {
				continue
			}
			seen++
			k := kindOf(r.ARM.Type)
			answer := asAnswer(k, filled(r.Root, func(*schema.Field) bool { return true }))
			// An extension's agent writes its statuses.
			inputs := filled(r.Root, func(f *schema.Field) bool { return f.Input() && !f.Sensitive && f.Name != "statuses" })
			if diff := cmp.Diff(asAnswer(k, inputs), k.inputs(answer)); diff != "" {
				t.Errorf("the inputs of %s (-model +kind):\n%s", k.name, diff)
			}
			if diff := cmp.Diff(asAnswer(k, filled(r.Root, func(f *schema.Field) bool { return !f.Sensitive })), withoutSecrets(answer)); diff != "" {
				t.Errorf("the output of %s (-model +kind):\n%s", k.name, diff)
			}
			if has := r.Root.Field("@forceDelete") != nil; has != k.canForce {
				t.Errorf("%s: ForceDelete is %t in the model", k.name, has)
			}
		}
	}
	if seen != len(kinds) {
		t.Errorf("there are %d models for %d kinds", seen, len(kinds))
	}
}
