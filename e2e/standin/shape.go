package standin

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// shape checks a value of a request against an API spec. It returns what a later GET shows of it,
// where nil is nothing. Both services read null as absent, so a shape also gets nil for a missing field.
type shape func(path string, value any) (any, error)

func scalar(want string, ok func(any) bool) shape {
	return func(path string, value any) (any, error) {
		if value != nil && !ok(value) {
			return nil, fmt.Errorf("%s must be %s", path, want)
		}
		return value, nil
	}
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isInteger(value any) bool {
	n, ok := value.(float64)
	return ok && n == math.Trunc(n)
}

var (
	text      = scalar("a string", is[string])
	boolean   = scalar("a boolean", is[bool])
	integer   = scalar("an integer", isInteger)
	anyObject = scalar("an object", is[Object])
	anything  = scalar("JSON", is[any])
)

// readOnly is a field that clients may send back, and that the service then ignores.
func readOnly(string, any) (any, error) { return nil, nil }

// int64Text is Google's int64: a number or a decimal string on the way in, and a string on the way out.
func int64Text(path string, value any) (any, error) {
	if isInteger(value) {
		return strconv.FormatInt(int64(value.(float64)), 10), nil
	}
	return scalar("an int64", func(value any) bool {
		_, err := strconv.ParseInt(fmt.Sprint(value), 10, 64)
		return err == nil
	})(path, value)
}

func oneOf(values ...any) shape {
	return scalar(fmt.Sprint("one of ", values), func(value any) bool { return is[string](value) && slices.Contains(values, value) })
}

func (s shape) required() shape {
	return func(path string, value any) (any, error) {
		if value == nil {
			return nil, fmt.Errorf("%s is required", path)
		}
		return s(path, value)
	}
}

func (s shape) or(fallback any) shape {
	return func(path string, value any) (any, error) {
		if value == nil {
			return fallback, nil
		}
		return s(path, value)
	}
}

// secret is a field marked x-ms-secret, which no response holds.
func (s shape) secret() shape {
	return func(path string, value any) (any, error) {
		_, err := s(path, value)
		return nil, err
	}
}

func listOf(item shape) shape {
	return func(path string, value any) (any, error) {
		items, ok := value.([]any)
		if !ok {
			return scalar("an array", is[[]any])(path, value)
		}
		kept := make([]any, len(items))
		for i := range items {
			var err error
			if kept[i], err = item.required()(fmt.Sprintf("%s[%d]", path, i), items[i]); err != nil {
				return nil, err
			}
		}
		return kept, nil
	}
}

func mapOf(member shape) shape {
	return func(path string, value any) (any, error) {
		members := fields{}
		for key := range objectAt(value) {
			members[key] = member
		}
		return object(members)(path, value)
	}
}

// fields holds an object's shapes by name. A nil shape is no field.
type fields map[string]shape

func object(known fields) shape {
	return func(path string, value any) (any, error) {
		given, ok := value.(Object)
		if !ok {
			return anyObject(path, value)
		}
		for name := range given {
			if known[name] == nil {
				return nil, fmt.Errorf("%s has no field %q", path, name)
			}
		}
		kept := Object{}
		for name, field := range known {
			if field == nil {
				continue
			}
			member, err := field(path+"."+name, given[name])
			if err != nil {
				return nil, err
			}
			if member != nil {
				kept[name] = member
			}
		}
		return kept, nil
	}
}

// accept checks a whole request body.
func (s shape) accept(body Object) (Object, error) {
	kept, err := s("body", cloneValue(body))
	return objectAt(kept), err
}

// with adds fields of one shape.
func (f fields) with(s shape, names ...string) fields {
	for _, name := range names {
		f[name] = s
	}
	return f
}

func texts(names ...string) fields { return fields{}.with(text, names...) }
