package standin

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
)

// schema describes a message, a field or a parameter in a discovery document.
type schema struct {
	Ref                                     string `json:"$ref"`
	ID, Type, Format, Description, Location string
	ReadOnly                                bool
	Enum                                    []any
	Properties                              map[string]*schema
	Items, AdditionalProperties             *schema
}

// is reports a behaviour that only the description's first word gives.
func (s *schema) is(behaviour string) bool { return strings.HasPrefix(s.Description, behaviour+".") }

func (d *discovery) resolve(s *schema) *schema {
	if s.Ref != "" {
		return d.Schemas[s.Ref]
	}
	return s
}

func textThat(want string, ok func(string) bool) shape {
	return scalar(want, func(value any) bool { return is[string](value) && ok(value.(string)) })
}

// scalars holds the shapes by a schema's format, or else by its type.
var scalars = map[string]shape{
	"string": text, "boolean": boolean, "any": anything, "int32": integer, "int64": int64Text, "google-fieldmask": text,
	"google-duration": textThat("seconds, as in 3.5s", regexp.MustCompile(`^-?\d+(\.\d{1,9})?s$`).MatchString),
	"google-datetime": textThat("an RFC 3339 time", func(s string) bool {
		_, err := time.Parse(time.RFC3339, s)
		return err == nil
	}),
	"byte": textThat("base64", func(s string) bool {
		_, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(s, "=")))
		return err == nil
	}),
}

// keepsZero lists the fields that tell a zero from no value. Discovery documents do not mark them.
var keepsZero = []string{
	"ConfigManagementConfigSync.enabled", "ConfigManagementPolicyController.templateLibraryInstalled",
	"ConfigManagementPolicyController.auditIntervalSeconds", "PolicyControllerHubConfig.auditIntervalSeconds",
	"PolicyControllerHubConfig.constraintViolationLimit", "PolicyControllerPolicyControllerDeploymentConfig.replicaCount",
}

func (d *discovery) shape(s *schema) shape {
	return func(path string, value any) (any, error) {
		switch s := d.resolve(s); {
		case value == nil:
			return nil, nil
		case s.Enum != nil:
			return oneOf(s.Enum...)(path, value)
		case s.Items != nil:
			return listOf(d.shape(s.Items))(path, value)
		case s.AdditionalProperties != nil:
			return mapOf(d.shape(s.AdditionalProperties))(path, value)
		case s.Type == "object":
			known := fields{}
			for name, field := range s.Properties {
				known[name] = d.field(field, slices.Contains(keepsZero, s.ID+"."+name))
			}
			return object(known)(path, value)
		case s.Format != "":
			return scalars[s.Format](path, value)
		default:
			return scalars[s.Type](path, value)
		}
	}
}

// field checks a message's field, and drops it if it is only an output, only an input, or zero.
func (d *discovery) field(s *schema, keepZero bool) shape {
	return func(path string, value any) (any, error) {
		kept, err := d.shape(s)(path, value)
		if err != nil || kept == nil || s.ReadOnly || s.is("Input only") || !keepZero && isZero(s, kept) {
			return nil, err
		}
		return kept, nil
	}
}

func isZero(s *schema, value any) bool {
	switch {
	case s.Enum != nil:
		return value == s.Enum[0]
	case s.Format == "int64":
		return value == "0"
	case s.Items != nil || s.AdditionalProperties != nil:
		return reflect.ValueOf(value).Len() == 0
	}
	return reflect.ValueOf(value).IsZero()
}

// view gives the fields of a stored message that this version of the API has.
func (d *discovery) view(message string, stored Object) Object {
	seen := Object{}
	for name, field := range d.Schemas[message].Properties {
		if inner := objectAt(stored, name); inner != nil && field.Ref != "" {
			seen[name] = d.view(field.Ref, inner)
		} else if stored[name] != nil {
			seen[name] = stored[name]
		}
	}
	return seen
}

var underscored = regexp.MustCompile(`_[a-z0-9]`)

// camelCase respells a name from a protocol buffer, which Google takes too.
func camelCase(name string) string {
	return underscored.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })
}

// mask splits a field mask, in either spelling, into paths. It leaves out those of outputs, which a write ignores.
func (d *discovery) mask(message *schema, mask string) (paths [][]string, err error) {
	for _, dotted := range strings.FieldsFunc(camelCase(mask), func(r rune) bool { return r == ',' }) {
		path, field, output := strings.Split(dotted, "."), message, false
		for _, name := range path {
			if field = d.resolve(field).Properties[name]; field == nil {
				return nil, fmt.Errorf("updateMask names %q, which is no field", dotted)
			}
			output = output || field.ReadOnly
		}
		if !output {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func (d *discovery) checkImmutable(path string, s *schema, before, after any) error {
	if s.is("Immutable") && !reflect.DeepEqual(before, after) {
		return fmt.Errorf("%s cannot change", path)
	}
	if before == nil && after == nil {
		return nil
	}
	for name, field := range d.resolve(s).Properties {
		if err := d.checkImmutable(path+"."+name, field, At(before, name), At(after, name)); err != nil {
			return err
		}
	}
	return nil
}
