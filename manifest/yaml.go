package manifest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlwrite"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// YAML renders objects as the text that kubectl, Flux or Argo CD would apply, with no cluster and no Node.js.
//
// An object is a Config or a construct of any Kubernetes kind, ClusterRoles and their bindings included;
// a map or a struct with JSON tags; YAML text; or a slice or a [List] of those. A Config is not deployed.
// A token is an error that names its field, and so is a "${" that did not come through [Literal] or from YAML.
func YAML(values ...any) (string, error) {
	documents, err := render(values)
	var texts []string
	for _, d := range documents {
		texts = append(texts, d.text)
	}
	return strings.Join(texts, separator), err
}

const separator = "---\n"

// WriteYAML renders objects as [YAML] does, and writes each to its own file in a folder, which it makes if need be.
// The files are named kind_namespace_name.yaml. It writes none if an object cannot be rendered, and removes none.
func WriteYAML(dir string, values ...any) error {
	documents, err := render(values)
	if err != nil {
		return err
	}
	files := map[string]document{}
	for _, d := range documents {
		name := unsafeInFileName.ReplaceAllString(strings.ToLower(d.id.Join("_")), "-") + ".yaml"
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
func YAMLToken(values ...any) (*string, error) {
	all, err := gather(values)
	if err != nil {
		return nil, err
	}
	var texts []string
	var parts []any
	for _, value := range all {
		var p objects.Problems
		plain := plainValue(&p, value, nil)
		if len(p.Findings) > 0 {
			parts = append(parts, binding.Call{Function: "yamlencode", Arguments: []any{value}})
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
	id   objects.Identity
	text string
}

func render(values []any) ([]document, error) {
	all, err := gather(values)
	if err != nil {
		return nil, err
	}
	var documents []document
	var failures []error
	for _, value := range all {
		var p objects.Problems
		plain, _ := plainValue(&p, value, nil).(map[string]any)
		if len(p.Findings) > 0 {
			object, _ := value.(map[string]any)
			failures = append(failures, asError(p.About(object)))
			continue
		}
		text, err := yamlwrite.Document(plain)
		documents, failures = append(documents, document{objects.Identify(plain), text}), append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	return documents, nil
}

// gather gives the tree of each object.
func gather(values []any) ([]any, error) {
	var trees []any
	singles, err := objects.Flatten(values)
	failures := []error{err}
	for _, value := range singles {
		s, ok := binding.SourceOf(value)
		if !ok {
			s, _ = binding.SourceOf(&ManifestConfig{Manifest: value})
		}
		p := objects.Problems{Findings: binding.Problems(s.Values)}
		built, more := s.Object()
		object, _ := built.(map[string]any)
		p.Findings = append(p.Findings, more...)
		if object != nil && len(more) == 0 && !binding.IsToken(object) && objects.Member(object, "metadata")["name"] == nil && !binding.IsToken(object["metadata"]) {
			p.Errorf(ruleid.NotAnObject, kube.Path{"metadata", "name"}, "a rendered %s needs a name", objects.Identify(object).Kind)
		}
		trees, failures = append(trees, built), append(failures, asError(p.About(object)))
	}
	return trees, errors.Join(failures...)
}

// plainValue gives the JSON values that a tree stands for, and reports what only Terraform can know.
func plainValue(p *objects.Problems, value any, at kube.Path) any {
	if binding.IsToken(value) {
		p.Errorf(ruleid.Token, at, "the value is a token, which only Terraform can resolve; give a plain value, or render with manifest.YAMLToken")
		return nil
	}
	switch v := value.(type) {
	case string:
		if tree.IsComputed(v) {
			p.Errorf(ruleid.Token, at, `Terraform would evaluate the "${" or "%%{" here; to keep it as text, wrap the string in manifest.Literal`)
		}
		return tf.Unescape(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = plainValue(p, item, at.Then(i))
		}
		return items
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			name, _ := plainValue(p, key, at.Then(key)).(string)
			object[name] = plainValue(p, item, at.Then(key))
		}
		return object
	}
	return value
}

func asError(findings []check.Finding) error {
	var all []error
	for _, f := range findings {
		all = append(all, errors.New(f.String()))
	}
	return errors.Join(all...)
}
