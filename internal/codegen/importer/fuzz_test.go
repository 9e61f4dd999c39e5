package importer

import (
	"go/parser"
	"go/token"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
)

// Whatever is imported gives Go that parses.
func FuzzImport(f *testing.F) {
	for _, seed := range []string{
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: \"`${b}\\n//go:c\\n\"}}",
		"{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: 1a}, rules: [{verbs: [get], nonResourceURLs: [/]}]}",
		"{apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, metadata: {name: a}, spec: {rules: [{subjects: [{kind: User}]}]}}",
		"{apiVersion: v1, kind: Secret, metadata: {generateName: a}, data: {'': b}}", "{kind: 1}",
		"{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {}, subjects: [{}]}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := yamlread.Read("file", []byte(text))
		if err != nil {
			return
		}
		for _, direct := range []bool{false, true} {
			if result, err := Import(documents, Options{Stack: "s", Namespace: "default", Direct: direct}); err == nil {
				if _, err := parser.ParseFile(token.NewFileSet(), "", result.Source, 0); err != nil {
					t.Errorf("%v in\n%s", err, result.Source)
				}
			}
		}
	})
}
