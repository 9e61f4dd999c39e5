package manifest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlwrite"
)

// YAML renders objects as the text that kubectl, Flux or Argo CD would apply, with no cluster and no Node.js.
//
// An object is a Config or a construct of any Kubernetes kind, ClusterRoles and their bindings included;
// a map or a struct with JSON tags; YAML text; or a slice or a [List] of those. A Config is not deployed.
// A token is an error that names its field, and so is a "${" that did not come through [Literal] or from YAML.
func YAML(objects ...any) (string, error) {
	documents, err := render(objects)
	var texts []string
	for _, d := range documents {
		texts = append(texts, d.text)
	}
	return strings.Join(texts, separator), err
}

const separator = "---\n"

// WriteYAML renders objects as [YAML] does, and writes each to its own file in a folder, which it makes if need be.
// The files are named kind_namespace_name.yaml. It writes none if an object cannot be rendered, and removes none.
func WriteYAML(dir string, objects ...any) error {
	documents, err := render(objects)
	if err != nil {
		return err
	}
	files := map[string]document{}
	for _, d := range documents {
		name := unsafeInFileName.ReplaceAllString(strings.ToLower(d.id.join("_")), "-") + ".yaml"
		if other, taken := files[name]; taken {
			return fmt.Errorf("%s and %s would both be written to %s; give them different folders", other.id, d.id, name)
		}
		files[name] = d
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(files[name].text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

var unsafeInFileName = regexp.MustCompile(`[^a-z0-9._-]`)

// YAMLToken renders objects as [YAML] does, as a string for another construct or an output.
// The objects may hold tokens: Terraform then writes their YAML.
func YAMLToken(objects ...any) (*string, error) {
	trees, err := gather(objects)
	if err != nil {
		return nil, err
	}
	var texts []string
	var parts []any
	for _, tree := range trees {
		var p problems
		plain := p.plain(tree, nil)
		if len(p.findings) > 0 {
			parts = append(parts, binding.Call{Function: "yamlencode", Arguments: []any{tree}})
			continue
		}
		text, err := yamlwrite.Document(plain.(map[string]any))
		if err != nil {
			return nil, err
		}
		texts, parts = append(texts, text), append(parts, binding.Literal(text))
	}
	if len(texts) == len(parts) {
		return Literal(strings.Join(texts, separator)), nil
	}
	return binding.Token(binding.Call{Function: "join", Arguments: []any{separator, parts}}), nil
}

type document struct {
	id   identity
	text string
}

func render(objects []any) ([]document, error) {
	trees, err := gather(objects)
	if err != nil {
		return nil, err
	}
	var documents []document
	var failures []error
	for _, tree := range trees {
		var p problems
		plain, _ := p.plain(tree, nil).(map[string]any)
		if len(p.findings) > 0 {
			object, _ := tree.(map[string]any)
			failures = append(failures, asError(p.about(object)))
			continue
		}
		text, err := yamlwrite.Document(plain)
		documents, failures = append(documents, document{identify(plain), text}), append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	return documents, nil
}

// gather gives the tree of each object.
func gather(values []any) ([]any, error) {
	var trees []any
	var failures []error
	for _, value := range values {
		members, isGroup, err := membersOf(value)
		if isGroup {
			more, inner := gather(members)
			trees, failures = append(trees, more...), append(failures, err, inner)
			continue
		}
		s, ok := sourceOf(value)
		if !ok {
			s, _ = sourceOf(&ManifestConfig{Manifest: value})
		}
		findings := binding.Problems(s.values)
		tree, more := s.object()
		object, _ := tree.(map[string]any)
		if object != nil && len(more) == 0 && !binding.IsToken(object) && member(object, "metadata")["name"] == nil && !binding.IsToken(object["metadata"]) {
			more = []check.Finding{{Rule: ruleObject, Severity: check.Error, Field: "metadata.name", Message: "a rendered " + identify(object).kind + " needs a name"}}
		}
		trees, failures = append(trees, tree), append(failures, asError((&problems{append(findings, more...)}).about(object)))
	}
	return trees, errors.Join(failures...)
}

// membersOf gives the objects in a value that stands for several.
func membersOf(value any) (members []any, isGroup bool, err error) {
	switch v := value.(type) {
	case interface{ members() []any }:
		return v.members(), true, nil
	case *string:
		if v != nil {
			return membersOf(*v)
		}
	case []byte:
		return membersOf(string(v))
	case string:
		if loneToken.MatchString(v) {
			return nil, false, nil
		}
		configs, err := ReadYAML("YAML text", []byte(v))
		members, _, _ = membersOf(configs)
		return members, true, err
	}
	list := reflect.Indirect(reflect.ValueOf(value))
	if list.Kind() != reflect.Slice {
		return nil, false, nil
	}
	for i := range list.Len() {
		members = append(members, list.Index(i).Interface())
	}
	return members, true, nil
}

// plain gives the JSON values that a tree stands for, and reports what only Terraform can know.
func (p *problems) plain(tree any, at path) any {
	if binding.IsToken(tree) {
		p.errorf(ruleToken, at, "the value is a token, which only Terraform can resolve; give a plain value, or render with manifest.YAMLToken")
		return nil
	}
	switch v := tree.(type) {
	case string:
		if isUnknown(v) {
			p.errorf(ruleToken, at, `Terraform would evaluate the "${" or "%%{" here; to keep it as text, wrap the string in manifest.Literal`)
		}
		return unescape.Replace(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = p.plain(item, at.then(i))
		}
		return items
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			name, _ := p.plain(key, at.then(key)).(string)
			object[name] = p.plain(item, at.then(key))
		}
		return object
	}
	return tree
}
