package manifest

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
)

// Literal marks text that is to reach the cluster, or rendered YAML, with its "${" and "%{": a shell
// script, or a variable for Flux. cdktf's tokens in the text still resolve. It serves for map keys too.
func Literal(text string) *string { return new(binding.Literal(text)) }

var (
	unescape = strings.NewReplacer("$${", "${", "%%{", "%{")
	template = regexp.MustCompile(`(^|[^$])\$\{|(^|[^%])%\{`)
)

// isUnknown reports whether a value is a token, or text that Terraform will evaluate.
func isUnknown(value any) bool {
	text, _ := value.(string)
	return binding.IsToken(value) || strings.Contains(text, "{") && template.MatchString(text)
}

// keepByteOrderMarks puts an empty expression before each text that starts with one, as Terraform would drop it.
func keepByteOrderMarks(tree any) any {
	switch v := tree.(type) {
	case string:
		if strings.HasPrefix(v, "\ufeff") {
			return `${""}` + v
		}
	case []any:
		for i, item := range v {
			v[i] = keepByteOrderMarks(item)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = keepByteOrderMarks(item)
		}
	}
	return tree
}

var loneToken = regexp.MustCompile(`^\$\{TfToken\[[^]]+\]\}$`)

// ReadYAML gives a config for each object in YAML or JSON text, which may be an export from kubectl.
// The name is that of the file, for errors. The text keeps its "${" and "%{".
//
// The configs can be deployed with [NewManifestList], rendered, or put among a SyncSet's resources.
func ReadYAML(name string, text []byte) ([]*ManifestConfig, error) {
	documents, err := readLiteral(name, text)
	if err != nil {
		return nil, err
	}
	configs := make([]*ManifestConfig, len(documents))
	for i, document := range documents {
		if identify(document.Value).name == "" {
			return nil, &yamlread.Error{File: name, Line: document.Line, Message: "the object needs a metadata.name, which is a string"}
		}
		configs[i] = &ManifestConfig{Manifest: document.Value}
	}
	return configs, nil
}

// readLiteral reads objects, with their text escaped for Terraform.
func readLiteral(name string, text []byte) ([]yamlread.Document, error) {
	documents, err := yamlread.Read(name, text)
	if err != nil {
		return nil, err
	}
	for i, document := range documents {
		object, err := literalTree(document.Value)
		if err != nil {
			return nil, &yamlread.Error{File: name, Line: document.Line, Message: err.Error()}
		}
		documents[i].Value = object.(map[string]any)
	}
	return documents, nil
}

// literalTree escapes the keys and strings of JSON values.
func literalTree(value any) (tree any, err error) {
	switch v := value.(type) {
	case string:
		return binding.Literal(v), nil
	case json.Number:
		return nil, errors.New("the object holds an integer beyond 2^53, which cdktf would round")
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = literalTree(v[i])
		}
	case map[string]any:
		escaped := make(map[string]any, len(v))
		for key, item := range v {
			if escaped[binding.Literal(key)], err = literalTree(item); err != nil {
				return nil, err
			}
		}
		return escaped, nil
	}
	return value, err
}
