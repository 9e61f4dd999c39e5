package fleet

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// entry is a place in an inventory. Reading it as the wrong type notes a mistake, and gives the zero value.
type entry struct {
	document yamlread.Document
	path     []string
	value    any
	// present is set for a key that is written, even without a value.
	present  bool
	failures *[]*yamlread.Error
}

func (e entry) key(name string) entry {
	members, _ := e.value.(map[string]any)
	e.path = append(slices.Clip(e.path), name)
	e.value, e.present = members[name]
	return e
}

func (e entry) isSet() bool { return e.present }

func (e entry) fail(format string, args ...any) {
	message := strings.TrimPrefix(check.Quoted(strings.Join(e.path, "."))+": "+fmt.Sprintf(format, args...), ": ")
	*e.failures = append(*e.failures, &yamlread.Error{File: e.document.File, Line: e.document.LineOf(e.path...), Message: message})
}

func (e entry) keys() []string {
	members, ok := e.value.(map[string]any)
	if !ok && e.value != nil {
		e.fail("want a mapping of keys to values")
	}
	return slices.Sorted(maps.Keys(members))
}

// allow refuses any other key.
func (e entry) allow(known ...string) entry {
	for _, key := range e.keys() {
		if !slices.Contains(known, key) {
			e.key(key).fail("unknown key; here there are %s", strings.Join(known, ", "))
		}
	}
	return e
}

// text is for a setting, which Terraform would read as a template.
func (e entry) text() string { return objects.Literal(e.plain()) }

// plain converts nothing: YAML has made 1.3 of 1.30 by now, and false of no.
func (e entry) plain() string {
	switch v := e.value.(type) {
	case nil:
	case string:
		return v
	case bool, float64, json.Number:
		e.fail("YAML reads this as a number or a truth value; put it in quotes")
	default:
		e.fail("want text")
	}
	return ""
}

func (e entry) required() string {
	if e.value == nil || e.value == "" {
		e.fail("this is required")
	}
	return e.text()
}

func (e entry) flag() bool {
	flag, ok := e.value.(bool)
	if !ok && e.value != nil {
		e.fail("want true or false")
	}
	return flag
}

func (e entry) texts() (all map[string]string) {
	for _, key := range e.keys() {
		if e.key(key).value == nil {
			e.key(key).fail(`it has no value; write "" for an empty one`)
		}
		put(&all, key, e.key(key).plain())
	}
	return all
}

// inOrder joins the first mistakes of a file.
func inOrder(failures []*yamlread.Error) error {
	const shown = 50
	slices.SortStableFunc(failures, func(a, b *yamlread.Error) int { return a.Line - b.Line })
	var all []error
	for _, failure := range failures[:min(len(failures), shown)] {
		all = append(all, failure)
	}
	if len(failures) > shown {
		all = append(all, &yamlread.Error{File: failures[0].File, Message: fmt.Sprintf("and %d more mistakes", len(failures)-shown)})
	}
	return errors.Join(all...)
}
