package cloud

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/schema"
)

// leaves tells of each field, by its dotted Go path, whether it is an input.
type leaves map[string]bool

func (l leaves) addSchema(t *schema.Type, prefix string, input bool) {
	for _, f := range t.Fields {
		// Every provider resource has an id that can be set, to no effect.
		settable := input && f.Input() && f.Name != "id"
		switch inner := f.Type.Innermost(); {
		case inner.GoPackage != "" && !settable: // A Key Vault reference has no getter.
		case inner.GoPackage != "" || inner.GoName == "SystemData" || len(inner.Fields) == 0:
			l[prefix+f.GoName] = settable
		default:
			l.addSchema(inner, prefix+f.GoName+".", settable)
		}
	}
}

func (l leaves) addStruct(t reflect.Type, path string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		l.addStruct(t.Elem(), path)
	case reflect.Struct:
		for f := range t.Fields() {
			l.addStruct(f.Type, path+"."+f.Name)
		}
	default:
		l[path[1:]] = true
	}
}

// fieldsInCode gives the fields of each type that a table may head a column with.
func fieldsInCode(t *testing.T) map[string]leaves {
	types := map[string]leaves{"Policy": {}, "SystemData": {}}
	types["Policy"].addStruct(reflect.TypeFor[membership.Policy](), "")
	for _, r := range catalog.All() {
		if slices.Contains([]string{"extension", "fluxconfiguration", "membership", "privatelink", "sourcecontrol"}, r.Dir) {
			types[r.TypeName()] = leaves{}
			types[r.TypeName()].addSchema(r.Root, "", true)
			if f := r.Root.Field("systemData"); f != nil {
				types["SystemData"].addSchema(f.Type, "", false)
			}
		}
	}
	return types
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

// names gives the code spans of a cell, with A.{B, C} as A.B and A.C.
func names(cell string) (all []string) {
	for _, span := range codeSpan.FindAllStringSubmatch(cell, -1) {
		prefix, group, _ := strings.Cut(strings.TrimSuffix(span[1], "}"), "{")
		for member := range strings.SplitSeq(group, ", ") {
			all = append(all, prefix+member)
		}
	}
	return all
}

// fieldsInDocs reads the tables that start with "Reference" and "Is".
func fieldsInDocs(t *testing.T, page string) map[string]leaves {
	data, err := os.ReadFile(filepath.Join(harness.Root(), "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	types := map[string]leaves{}
	var header []string
	for line := range strings.Lines(string(data)) {
		cells := strings.Split(line, "|")
		switch {
		case strings.HasPrefix(line, "| Reference | Is |"):
			header = cells
		case len(cells) != len(header):
			header = nil
		case cells[1] != "---" && len(names(cells[3])) == 0:
			t.Errorf("%s has a field without a route: %s", page, line)
		default:
			for column := 3; column < len(cells); column++ {
				for _, name := range names(header[column]) {
					if strings.HasPrefix(name, "Arc") && strings.Contains(cells[column], "AKS only") {
						continue
					}
					if types[name] == nil {
						types[name] = leaves{}
					}
					for _, field := range names(cells[column]) {
						types[name][field] = cells[2] == " in " && !strings.Contains(cells[column], "out only")
					}
				}
			}
		}
	}
	return types
}

func TestTheDocsListEveryField(t *testing.T) {
	code, docs := fieldsInCode(t), fieldsInDocs(t, "azure.md")
	maps.Copy(docs, fieldsInDocs(t, "google.md"))
	// These have no counterpart in the reference APIs.
	for _, name := range []string{"Feature", "FeatureMembership", "MembershipIamBinding", "MembershipIamMember"} {
		delete(code, name)
	}
	// A lookup through ARM takes the address, and has every other field of its construct as an output.
	address := []string{"ResourceGroupName", "ClusterRp", "ClusterResourceName", "ClusterName", "ScopeName", "Name"}
	for _, name := range []string{"ArmExtension", "ArmFluxConfiguration", "SourceControlConfiguration", "PrivateLinkScope", "PrivateEndpointConnection"} {
		docs[name+"Lookup"] = leaves{}
		for field := range docs[name] {
			if !strings.HasSuffix(field, "FromKeyVault") && field != "Timeouts" && field != "ForceDelete" {
				docs[name+"Lookup"][field] = slices.Contains(address, field)
			}
		}
	}
	addHubLookups(docs)
	if diff := cmp.Diff(code, docs); diff != "" {
		t.Errorf("-code +docs, where true is an input:\n%s", diff)
	}
}
