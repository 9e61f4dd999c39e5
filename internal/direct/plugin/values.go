package plugin

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// unknown stands in a JSON value for what Terraform knows only at apply.
type unknown struct{}

// MarshalJSON has what is unknown decoded as unset.
func (unknown) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// plain gives a Terraform value as JSON, with numbers as Kubernetes decodes them and without null fields.
// The errors of As are those of a wrong type, which the cases rule out.
func plain(v tftypes.Value) any {
	switch {
	case !v.IsKnown():
		return unknown{}
	case v.IsNull():
		return nil
	}
	switch v.Type().(type) {
	case tftypes.Object, tftypes.Map:
		out := map[string]any{}
		for name, member := range members(v) {
			if !member.IsNull() {
				out[name] = plain(member)
			}
		}
		return out
	case tftypes.Tuple, tftypes.List, tftypes.Set:
		var items []tftypes.Value
		_ = v.As(&items)
		out := make([]any, len(items))
		for i, item := range items {
			out[i] = plain(item)
		}
		return out
	}
	switch {
	case v.Type().Is(tftypes.String):
		var text string
		_ = v.As(&text)
		return text
	case v.Type().Is(tftypes.Bool):
		var truth bool
		_ = v.As(&truth)
		return truth
	}
	var number big.Float
	_ = v.As(&number)
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return whole
	}
	fraction, _ := number.Float64()
	return fraction
}

func members(object tftypes.Value) (all map[string]tftypes.Value) {
	_ = object.As(&all)
	return all
}

// dynamic gives a JSON value to Terraform, with the types that the same text has in a configuration.
func dynamic(value any) tftypes.Value {
	switch v := value.(type) {
	case map[string]any:
		values, types := make(map[string]tftypes.Value, len(v)), make(map[string]tftypes.Type, len(v))
		for name, member := range v {
			if member != nil {
				values[name] = dynamic(member)
				types[name] = values[name].Type()
			}
		}
		return tftypes.NewValue(tftypes.Object{AttributeTypes: types}, values)
	case []any:
		values, types := make([]tftypes.Value, len(v)), make([]tftypes.Type, len(v))
		for i, item := range v {
			values[i] = dynamic(item)
			types[i] = values[i].Type()
		}
		return tftypes.NewValue(tftypes.Tuple{ElementTypes: types}, values)
	case tftypes.Value:
		return v
	case bool:
		return tftypes.NewValue(tftypes.Bool, v)
	case int64, float64:
		number, _, _ := big.ParseFloat(fmt.Sprint(v), 10, 512, big.ToNearestEven) // As Terraform reads a number.
		return tftypes.NewValue(tftypes.Number, number)
	}
	return tftypes.NewValue(tftypes.String, value)
}

// secretValues gives the attribute for the values of Secrets, or nil for none.
func secretValues(secrets map[string]any) any {
	if len(secrets) == 0 {
		return nil
	}
	all := map[string]tftypes.Value{}
	for pointer, field := range secrets {
		given, _ := field.(map[string]any)
		all[pointer] = texts(given)
	}
	return tftypes.NewValue(tftypes.Map{ElementType: tftypes.Map{ElementType: tftypes.String}}, all)
}

// texts gives an attribute that is a map of strings.
func texts[V any](given map[string]V) tftypes.Value {
	values := map[string]tftypes.Value{}
	for key, value := range given {
		values[key] = tftypes.NewValue(tftypes.String, fmt.Sprint(value))
	}
	return tftypes.NewValue(tftypes.Map{ElementType: tftypes.String}, values)
}

// withAttributes gives a block with some of its attributes replaced by JSON values, unknown or a tftypes.Value. The block may be null.
func withAttributes(block tftypes.Value, t tftypes.Type, changes map[string]any) tftypes.Value {
	all := map[string]tftypes.Value{}
	maps.Copy(all, members(block))
	for name, attributeType := range t.(tftypes.Object).AttributeTypes {
		switch value, changed := changes[name]; {
		case value == unknown{}:
			all[name] = tftypes.NewValue(attributeType, tftypes.UnknownValue)
		case value != nil:
			all[name] = dynamic(value)
		case changed || block.IsNull():
			all[name] = tftypes.NewValue(attributeType, nil)
		}
	}
	return tftypes.NewValue(t, all)
}

// decode fills a struct from a value that Terraform has checked against the schema.
func decode(value, into any) {
	data, _ := json.Marshal(value)
	_ = json.Unmarshal(data, into)
}

func hasUnknown(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, member := range v {
			if hasUnknown(member) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(v, hasUnknown)
	}
	return value == unknown{}
}

func duration(text string, unset time.Duration) (time.Duration, error) {
	if text == "" {
		return unset, nil
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, fmt.Errorf(`%q is not a positive Go duration, such as "90s" or "24h"`, text)
	}
	return d, nil
}
