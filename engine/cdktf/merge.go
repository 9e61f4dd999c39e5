package cdktf

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

var errIntoToken = errors.New("an override reaches into a value that is a token; override all of that value")

// merge lays source over target. Maps are merged, lists are joined, and a map with indexes for keys changes items of a list.
//
// Trees are shared, so it copies what it changes, but for the top levels of target: owned says how many of those
// are the caller's, having been made by merge itself.
func merge(target, source any, owned int) (_ any, err error) {
	switch from := source.(type) {
	case []any:
		items, isList := target.([]any)
		switch {
		case owned > 0 && isList:
			return append(items, from...), nil
		case owned > 0 || isList:
			return append(append([]any{}, items...), from...), nil
		}
	case object:
		switch into := target.(type) {
		case IResolvable:
			return nil, errIntoToken
		case []any:
			return mergeItems(slices.Clone(into), from)
		case object:
			if owned <= 0 {
				into = maps.Clone(into)
			}
			return into, mergeMembers(into, from, owned)
		}
		if owned > 0 {
			into := make(object, len(from))
			return into, mergeMembers(into, from, owned)
		}
	}
	return source, nil
}

func mergeMembers(into, from object, owned int) (err error) {
	for key, member := range from {
		if member == absent {
			delete(into, key)
		} else if into[key], err = merge(into[key], member, owned-1); err != nil {
			return err
		}
	}
	return nil
}

// mergeItems adds an item whose index is past the end. As in cdktf, a key that is no index changes nothing.
func mergeItems(items []any, from object) (_ []any, err error) {
	length := int64(len(items))
	for _, key := range keysOf(from) {
		switch i, isIndex := kit.Index(key); {
		case !isIndex:
		case i >= length:
			items = append(items, from[key])
		default:
			if items[i], err = merge(items[i], from[key], 0); err != nil {
				return nil, err
			}
		}
	}
	return items, nil
}

// merged lays each tree over those before it.
func (c *construct) merged(first object, rest ...object) object {
	all := make(object, len(first)+2)
	maps.Copy(all, first)
	for _, tree := range rest {
		c.mergeInto(all, tree, 1)
	}
	return all
}

func (c *construct) mergeInto(into, from object, owned int) {
	if err := mergeMembers(into, from, owned); err != nil {
		panic(c.mistake("%w", err))
	}
}

// overrides is what AddOverride has been given.
type overrides struct {
	tree object
	// names are the tree's keys, in the order in which they came.
	names []string
}

// override sets the value at a path. Every dot divides the path, even after a backslash: programs may rely on that.
func (c *construct) override(cell *kit.Cell[overrides], path *string, value any) {
	keys, tree, lost := strings.Split(kit.Need("path", path), "."), kit.In(value), false
	var with func(node any, keys []string) any
	with = func(node any, keys []string) any {
		if len(keys) == 0 {
			return tree
		}
		if _, lost = node.(IResolvable); lost {
			return node
		}
		old, _ := node.(object)
		members := make(object, len(old)+1)
		maps.Copy(members, old)
		members[keys[0]] = with(old[keys[0]], keys[1:])
		return members
	}
	cell.Update(func(o overrides) overrides {
		if !slices.Contains(o.names, keys[0]) {
			o.names = append(slices.Clip(o.names), keys[0])
		}
		return overrides{with(o.tree, keys).(object), o.names}
	})
	if lost {
		warn(c.self, kit.Here(), "this override changes nothing, because an earlier one put a token above it")
	}
}

// metadata notes the overrides under a heading, or gives nothing if there are none.
func (o overrides) metadata(heading string) object {
	if len(o.names) == 0 {
		return object{}
	}
	names := kit.IndexesFirst(slices.Clone(o.names), func(name string) string { return name })
	return object{"overrides": object{heading: kit.In(names)}}
}
