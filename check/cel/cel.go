// Package cel lets the checks evaluate those CEL validation rules of CRDs that are beyond the simple ones that they
// evaluate themselves. Import it for that effect; generated packages do where their rules need it.
//
// It has CEL's standard functions and its extensions for strings, sets and optional values. A rule that needs
// more, or uses oldSelf, or fails as it runs, is left to the server.
package cel

import (
	"encoding/base64"
	"strings"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"

	"github.com/fleetcdk/fleetcdk/internal/kube/basiccel"
	"github.com/fleetcdk/fleetcdk/schema"
)

func init() { basiccel.Full = broken }

// costLimit is what the server allows one rule.
const costLimit = 1_000_000

var environment = sync.OnceValue(func() *cel.Env {
	env, err := cel.NewEnv(cel.Variable("self", cel.DynType), ext.Strings(ext.StringsVersion(2)), ext.Sets(),
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true))
	if err != nil {
		panic(err)
	}
	return env
})

var programs sync.Map

func program(expression string) cel.Program {
	cached, ok := programs.Load(expression)
	if !ok {
		if ast, issues := environment().Compile(expression); issues.Err() == nil {
			cached, _ = environment().Program(ast, cel.CostLimit(costLimit))
		}
		programs.Store(expression, cached)
	}
	p, _ := cached.(cel.Program)
	return p
}

func broken(expression string, self any, t *schema.Type) bool {
	p := program(expression)
	if p == nil {
		return false
	}
	result, _, err := p.Eval(map[string]any{"self": typed(self, t)})
	return err == nil && result == types.False
}

// typed gives a JSON value the CEL types that the server gives it. What does not convert becomes an error
// value, so that a rule which reads it has no result.
func typed(v any, t *schema.Type) any {
	if t == nil {
		t = &schema.Type{Kind: schema.Any}
	}
	switch v := v.(type) {
	case float64:
		if t.Kind == schema.String {
			return types.NewErr("not a string")
		}
		if t.Kind != schema.Number && v == float64(int64(v)) {
			return int64(v)
		}
	case string:
		return typedString(v, t)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = typed(item, t.Elem)
		}
		return list
	case map[string]any:
		m := make(map[string]any, len(v))
		for key, member := range v {
			if f := t.Field(key); f == nil {
				m[key] = typed(member, t.Elem)
			} else if m[escape.Replace(key)] = typed(member, f.Type); reserved[key] {
				m["__"+key+"__"] = m[key]
			}
		}
		return m
	}
	return v
}

func typedString(s string, t *schema.Type) (result any) {
	var err error
	switch {
	case t.Kind != schema.String && t.Kind != schema.IntOrString && t.Kind != schema.Any:
		return types.NewErr("a string in place of another type")
	case t.Format == "duration":
		result, err = time.ParseDuration(s)
	case t.Format == "date-time":
		result, err = time.Parse(time.RFC3339, s)
	case t.Format == "date":
		result, err = time.Parse(time.DateOnly, s)
	case t.Format == "byte":
		result, err = base64.StdEncoding.DecodeString(s)
	default:
		return s
	}
	if err != nil {
		return types.WrapErr(err)
	}
	return result
}

// A rule spells some field names differently, to make them CEL identifiers.
var (
	escape   = strings.NewReplacer("__", "__underscores__", ".", "__dot__", "-", "__dash__", "/", "__slash__")
	reserved = map[string]bool{
		"true": true, "false": true, "null": true, "in": true, "as": true, "break": true, "const": true, "continue": true,
		"else": true, "for": true, "function": true, "if": true, "import": true, "let": true, "loop": true, "package": true,
		"namespace": true, "return": true, "var": true, "void": true, "while": true,
	}
)
