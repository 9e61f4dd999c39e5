package cdktf

// JSON does not tell a nested block from a map, and HCL must. An element says which is which by marking its values.

// shape names the members of a map that are blocks, or that lead to blocks, each with those inside it.
type shape map[string]shape

func (s shape) below(name string) shape {
	if s[name] == nil {
		s[name] = shape{}
	}
	return s[name]
}

func mark(body object, blocks shape) object {
	marked := make(object, len(body))
	for name, value := range body {
		if inner, isBlock := blocks[name]; isBlock {
			marked[name] = object{"value": eachBody(value, func(body object) object { return mark(body, inner) }), "isBlock": true, "type": "list"}
		} else if value != absent {
			marked[name] = object{"value": value, "isBlock": false, "type": "any"}
		}
	}
	return marked
}

// eachBody changes the one block or the list of blocks in a value. A token stays as it is.
func eachBody(value any, change func(object) object) any {
	if wholeToken(value) != nil {
		return value
	}
	switch v := value.(type) {
	case object:
		return change(v)
	case []any:
		bodies := make([]any, len(v))
		for i, item := range v {
			bodies[i] = eachBody(item, change)
		}
		return bodies
	}
	return value
}

// unmark gives a tree without its marks, and adds the blocks among them to found.
func unmark(tree any, found shape) any {
	return eachBody(tree, func(members object) object {
		plain := make(object, len(members))
		for name, value := range members {
			marked, _ := value.(object)
			isBlock, isMark := marked["isBlock"].(bool)
			if (isMark || marked["storageClassType"] != nil) && marked["type"] != nil {
				if value, isMark = marked["value"]; !isMark {
					continue
				}
			}
			inner := found[name]
			if inner == nil {
				inner = shape{}
			}
			if plain[name] = unmark(value, inner); isBlock || len(inner) > 0 {
				found[name] = inner
			}
		}
		return plain
	})
}
