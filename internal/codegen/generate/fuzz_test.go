package generate

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/codegen/kinds"
	"github.com/fleetcdk/fleetcdk/internal/codegen/openapi"
	"github.com/fleetcdk/fleetcdk/internal/codegen/provider"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/schema"
)

// wantCode fails unless a unit that is accepted gives Go that parses and a model that loads.
func wantCode(t *testing.T, unit *schema.Unit) {
	files, _ := Package(".", "p", unit) // A refusal gives no files.
	for name, content := range files {
		var err error
		if strings.HasSuffix(name, ".go") {
			_, err = parser.ParseFile(token.NewFileSet(), name, content, 0)
		} else {
			_, err = schema.Unmarshal(content)
		}
		if err != nil {
			t.Errorf("%v in\n%s", err, content)
		}
	}
}

func FuzzOpenAPISchema(f *testing.F) {
	for _, seed := range []string{
		`{type: object, properties: {"a-b": {type: string, enum: [x, "y z"]}, "1": {type: array, items: {type: object, additionalProperties: {type: integer}}}}}`,
		`{type: object, x-kubernetes-preserve-unknown-fields: true, required: [a], x-kubernetes-validations: [{rule: "has(self.a)"}]}`,
		`{type: array}`, `{$ref: x}`, `{x-kubernetes-int-or-string: true, description: "*/\ngo:generate"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		documents, err := yamlread.Read("file", []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: a.b, scope: Cluster,
names: {kind: K, plural: ks}, versions: [{name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: `+spec+`}}}}]}}`))
		if err != nil || len(documents) != 1 {
			return
		}
		versions, err := openapi.ReadCRD(documents[0].Value)
		if err != nil || len(versions) == 0 {
			return
		}
		if unit, err := kinds.Unit(versions[0], "K", true); err == nil {
			wantCode(t, unit)
		}
	})
}

func FuzzProviderSchema(f *testing.F) {
	for _, seed := range []string{
		`{"attributes": {"a_b": {"type": ["set", ["object", {"c": "bool"}]], "optional": true}, "get_d": {"type": "dynamic", "computed": true}}}`,
		`{"block_types": {"e": {"nesting_mode": "list", "max_items": 1, "block": {}}}}`, `{"attributes": {"a": {"type": ["tuple", []]}}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, block string) {
		schemas, err := provider.Decode(schema.Provider{Name: "p", Source: "acme/p"},
			[]byte(`{"format_version": "1.0", "provider_schemas": {"example.com/acme/p": {"resource_schemas": {"p_r": {"block": `+block+`}}}}}`))
		if err != nil {
			return
		}
		if r, err := schemas.Read(schema.ModeResource, "p_r"); err == nil {
			wantCode(t, &schema.Unit{Resources: []*schema.Resource{r}})
		}
	})
}
