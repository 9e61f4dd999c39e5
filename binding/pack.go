package binding

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// extras is what jsii/attributes.js calls Extras.
type extras struct {
	Live     [][]any    `json:"live,omitempty"`
	Calls    []callSite `json:"calls,omitempty"`
	Error    string     `json:"error,omitempty"`
	Subclass bool       `json:"subclass,omitempty"`
}

type callSite struct {
	Path []any  `json:"path"`
	Name string `json:"name"`
}

// packer takes out of a tree what JSON cannot hold.
type packer struct {
	extras
	live     []any
	findings []check.Finding
	path     []any
}

// pack readies a tree for the engine, and reports the Invalid values in it.
func pack(tree map[string]any, with extras) (jsii.Tree, []check.Finding) {
	p := packer{extras: with}
	if !isJSON(tree) {
		tree = p.strip(tree).(map[string]any)
	}
	if p.Error == "" {
		p.Error = errorText(p.findings)
	}
	var beside *string
	if len(p.Live)+len(p.Calls) > 0 || p.Error != "" || p.Subclass {
		beside = new(marshal(p.extras))
	}
	return jsii.NewTree(tree, beside, p.live), p.findings
}

// Problems reports the Invalid values in a tree.
func Problems(tree any) []check.Finding {
	var p packer
	if !isJSON(tree) {
		p.strip(tree)
	}
	return p.findings
}

func errorText(findings []check.Finding) string {
	var lines []string
	for _, f := range findings {
		if f.Severity == check.Error {
			lines = append(lines, f.String())
		}
	}
	return strings.Join(lines, "\n  ")
}

func isJSON(tree any) bool {
	switch v := tree.(type) {
	case Live, Call, Invalid:
		return false
	case []any:
		for _, item := range v {
			if !isJSON(item) {
				return false
			}
		}
	case map[string]any:
		for _, item := range v {
			if !isJSON(item) {
				return false
			}
		}
	}
	return true
}

func (p *packer) strip(tree any) any {
	switch v := tree.(type) {
	case Live:
		p.Live, p.live = append(p.Live, slices.Clone(p.path)), append(p.live, v.Value)
		return nil
	case Call:
		arguments := p.strip(v.Arguments)
		p.Calls = append(p.Calls, callSite{slices.Clone(p.path), v.Function})
		return arguments
	case Invalid:
		file, line := v.site.Position()
		p.findings = append(p.findings,
			check.Finding{Rule: v.Rule, Severity: check.Error, Field: fieldPath(p.path), Message: v.Message, File: file, Line: line})
		// Not null, on which cdktf crashes in a provider's settings before the error can be told.
		return ""
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = p.below(i, item)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			out[key] = p.below(key, v[key])
		}
		return out
	}
	return tree
}

func (p *packer) below(step, tree any) any {
	p.path = append(p.path, step)
	defer func() { p.path = p.path[:len(p.path)-1] }()
	return p.strip(tree)
}

// fieldPath writes keys and indexes as "rule[0].verbs".
func fieldPath(path []any) string {
	var out strings.Builder
	for _, step := range path {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&out, "[%d]", index)
		} else {
			fmt.Fprintf(&out, ".%s", step)
		}
	}
	return strings.TrimPrefix(out.String(), ".")
}

// marshal is for values that are known to be JSON.
func marshal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("fleetcdk: %w", err))
	}
	return string(data)
}
