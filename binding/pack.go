package binding

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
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
	path     kube.Path
}

// pack readies a tree for the engine, and reports the Invalid values in it.
func pack(value map[string]any, with extras) (jsii.Tree, []check.Finding) {
	p := packer{extras: with}
	if !isJSON(value) {
		value = p.strip(value).(map[string]any)
	}
	if p.Error == "" {
		p.Error = errorText(p.findings)
	}
	var beside *string
	if len(p.Live)+len(p.Calls) > 0 || p.Error != "" || p.Subclass {
		beside = new(marshal(p.extras))
	}
	return jsii.NewTree(value, beside, p.live), p.findings
}

// Problems reports the Invalid values in a tree.
func Problems(value any) []check.Finding {
	var p packer
	if !isJSON(value) {
		p.strip(value)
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

func isJSON(value any) bool {
	switch v := value.(type) {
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

func (p *packer) strip(value any) any {
	switch v := value.(type) {
	case Live:
		p.Live, p.live = append(p.Live, slices.Clone(p.path)), append(p.live, v.Value)
		return nil
	case Call:
		arguments := p.strip(v.Arguments)
		p.Calls = append(p.Calls, callSite{slices.Clone(p.path), v.Function})
		return arguments
	case Invalid:
		file, line := tree.Position(v)
		p.findings = append(p.findings,
			check.Finding{Rule: v.Rule, Severity: check.Error, Field: p.path.String(), Message: v.Message, File: file, Line: line})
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
	return value
}

func (p *packer) below(step, value any) any {
	p.path = append(p.path, step)
	defer func() { p.path = p.path[:len(p.path)-1] }()
	return p.strip(value)
}

// marshal is for values that are known to be JSON.
func marshal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("fleetcdk: %w", err))
	}
	return string(data)
}
