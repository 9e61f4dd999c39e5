package standin

// clone copies a JSON object deeply.
func clone(o Object) Object {
	if o == nil {
		return nil
	}
	return cloneValue(o).(Object)
}

func cloneValue(value any) any {
	switch value := value.(type) {
	case Object:
		copied := Object{}
		for key, member := range value {
			copied[key] = cloneValue(member)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = cloneValue(item)
		}
		return copied
	}
	return value
}

// At follows keys into nested objects. It gives nil where one is missing.
func At(value any, keys ...string) any {
	for _, key := range keys {
		o, _ := value.(Object)
		value = o[key]
	}
	return value
}

func objectAt(value any, keys ...string) Object {
	o, _ := At(value, keys...).(Object)
	return o
}

func textAt(value any, keys ...string) string {
	s, _ := At(value, keys...).(string)
	return s
}

// merge applies a JSON merge patch (RFC 7396) to target.
func merge(target, patch Object) {
	for key, value := range patch {
		inner, isObject := value.(Object)
		switch {
		case value == nil:
			delete(target, key)
		case isObject && objectAt(target, key) != nil:
			merge(objectAt(target, key), inner)
		default:
			target[key] = value
		}
	}
}

func listAt(value any, keys ...string) []any {
	items, _ := At(value, keys...).([]any)
	return items
}

// setAt puts a value at a path, and makes the objects on the way. nil removes what is there.
func setAt(target Object, path []string, value any) {
	last := len(path) - 1
	if value == nil {
		delete(objectAt(target, path[:last]...), path[last])
		return
	}
	for _, key := range path[:last] {
		if objectAt(target, key) == nil {
			target[key] = Object{}
		}
		target = objectAt(target, key)
	}
	target[path[last]] = value
}
