package direct

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// SecretValues is the sensitive attribute that holds the values of Secrets, which a manifest leaves out. It maps the JSON pointer
// of each of their SecretFields to that field. Its type is a fixed one, because Terraform's debug log prints every value of any other.
const SecretValues = "secret_values"

// SecretFields are the fields of a Secret that hold its values.
var SecretFields = []string{"data", "stringData"}

// IsSecret reports whether a JSON object is a Secret.
func IsSecret(object map[string]any) bool {
	return object["apiVersion"] == "v1" && object["kind"] == "Secret"
}

var (
	escapeStep   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapeStep = strings.NewReplacer("~1", "/", "~0", "~")
)

// Pointer gives the JSON pointer of a member of an object.
func Pointer(key string) string { return "/" + escapeStep.Replace(key) }

// Steps gives the keys in a JSON pointer.
func Steps(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i := range steps {
		steps[i] = unescapeStep.Replace(steps[i])
	}
	return steps
}

// SplitSecrets takes the values out of an object that is a Secret, or has some inside it as a SyncSet may. It changes nothing.
func SplitSecrets(object map[string]any) (manifest, secrets map[string]any) {
	secrets = map[string]any{}
	if !hasSecret(object) {
		return object, secrets
	}
	return split(object, "", secrets).(map[string]any), secrets
}

func hasSecret(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, hasSecret)
	case map[string]any:
		for _, member := range v {
			if hasSecret(member) {
				return true
			}
		}
		return IsSecret(v)
	}
	return false
}

func split(value any, at string, secrets map[string]any) any {
	switch v := value.(type) {
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = split(item, at+Pointer(strconv.Itoa(i)), secrets)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, member := range v {
			if !IsSecret(v) || !slices.Contains(SecretFields, key) {
				out[key] = split(member, at+Pointer(key), secrets)
			} else if member != nil {
				secrets[at+Pointer(key)] = member
			}
		}
		return out
	}
	return value
}

// JoinSecrets is the reverse. It passes over a pointer that leads through anything but objects and lists.
func JoinSecrets(manifest, secrets map[string]any) map[string]any {
	for pointer, values := range secrets {
		if steps := Steps(pointer); len(steps) > 0 && values != nil {
			manifest = join(manifest, steps, values).(map[string]any)
		}
	}
	return manifest
}

func join(in any, steps []string, values any) any {
	if len(steps) == 0 {
		return values
	}
	key := steps[0]
	switch v := in.(type) {
	case []any:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v) {
			v = slices.Clone(v)
			v[i] = join(v[i], steps[1:], values)
		}
		return v
	case map[string]any:
		if v[key] != nil || len(steps) == 1 {
			v = maps.Clone(v)
			v[key] = join(v[key], steps[1:], values)
		}
		return v
	}
	return in
}
