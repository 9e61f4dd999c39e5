package cloud

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Decode reads a JSON object.
func Decode(data []byte) (object Object, err error) {
	err = json.Unmarshal(data, &object)
	return object, err
}

// Drifted gives the applied body with each change from base to now, which are both Inputs.
// So a default, or the service's own spelling, is no drift.
func Drifted(applied, base, now Object) Object {
	out := Object{}
	maps.Copy(out, applied)
	for _, key := range fields.Keys(base, now) {
		was, wasObject := base[key].(Object)
		is, isObject := now[key].(Object)
		switch {
		case reflect.DeepEqual(base[key], now[key]), isEmpty(base[key]) && isEmpty(now[key]):
		case wasObject && isObject:
			within, _ := applied[key].(Object)
			if out[key] = Drifted(within, was, is); len(within)+len(out[key].(Object)) == 0 && applied[key] == nil {
				delete(out, key)
			}
		case now[key] == nil:
			delete(out, key)
		default:
			out[key] = now[key]
		}
	}
	return out
}

// isEmpty, unlike kube.IsEmpty, takes "" for a value: a label that is added with it is drift.
func isEmpty(value any) bool {
	switch v := value.(type) {
	case Object:
		return len(v) == 0
	case []any:
		return len(v) == 0
	}
	return value == nil
}

// Missing lists the paths at which a stored value lacks what is wanted. It may have more fields, and leave out
// a zero. Case and spaces do not count, as services respell names: "West Europe" comes back as "westeurope".
func Missing(want, stored any) []string { return missing(want, stored, nil) }

func missing(want, stored any, at kube.Path) (paths []string) {
	switch w := want.(type) {
	case nil:
		return nil
	case Object:
		s, _ := stored.(Object)
		for _, key := range slices.Sorted(maps.Keys(w)) {
			paths = append(paths, missing(w[key], s[key], at.Then(key))...)
		}
		return paths
	case []any:
		s, _ := stored.([]any)
		if len(s) != len(w) {
			break
		}
		for i := range w {
			paths = append(paths, missing(w[i], s[i], at.Then(i))...)
		}
		return paths
	case string:
		if s, ok := stored.(string); (ok || stored == nil) && strings.EqualFold(strings.ReplaceAll(w, " ", ""), strings.ReplaceAll(s, " ", "")) {
			return nil
		}
	default:
		if want == stored || stored == nil && reflect.ValueOf(want).IsZero() {
			return nil
		}
	}
	return []string{at.String()}
}
