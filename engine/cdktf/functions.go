package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// This file has the functions whose Go form does not follow from Terraform's signature.

// spread is the last arguments of a function that takes any number.
type spread []any

func call(name string, args ...any) *expression {
	return &expression{write: func(r resolution) string {
		if len(args) > 0 {
			if rest, ok := args[len(args)-1].(spread); ok {
				fixed := args[: len(args)-1 : len(args)-1]
				if t := listToken(rest); t != nil {
					return name + "(" + r.terms(append(fixed, t)) + "...)"
				}
				return name + "(" + r.terms(append(fixed, rest...)) + ")"
			}
		}
		return name + "(" + r.terms(args) + ")"
	}}
}

// These copy an argument. One of type any may be nil, and is then null.

func textArg(name string, value *string) any {
	return plainText(kit.In(kit.Need(name, value)).(string))
}

func valueArg[T any](name string, value *T) any { return kit.In(kit.Given(name, value)) }

func spreadArg[T any](name string, values *[]T) any { return spread(valueArg(name, values).([]any)) }

// Fn_Bcrypt calls Terraform's bcrypt. The cost may be nil.
func Fn_Bcrypt(str *string, cost *float64) *string {
	if or(cost, 0) == 0 {
		return asString(call("bcrypt", textArg("str", str)))
	}
	return asString(call("bcrypt", textArg("str", str), kit.In(cost)))
}

// Fn_Join calls Terraform's join, on one list.
func Fn_Join(separator *string, list *[]*string) *string {
	return asString(call("join", textArg("separator", separator), valueArg("list", list)))
}

// Fn_Range calls Terraform's range. The step is 1 if it is nil.
func Fn_Range(start, limit, step *float64) *[]*string {
	return asList(call("range", valueArg("start", start), valueArg("limit", limit), kit.In(or(step, 1))))
}

// Fn_Lookup reads an entry of a map. With a nil defaultValue, the entry must exist.
func Fn_Lookup(inputMap any, key *string, defaultValue any) any {
	if kit.IsNil(defaultValue) {
		return access(kit.In(inputMap), valueArg("key", key))
	}
	return call("lookup", kit.In(inputMap), textArg("key", key), kit.In(defaultValue))
}

// Fn_LookupNested reads into a value by keys and indexes. The key "*" takes every element.
func Fn_LookupNested(inputMap any, path *[]any) any {
	return access(kit.In(inputMap), valueArg("path", path).([]any)...)
}

// Fn_Conditional is Terraform's "condition ? trueValue : falseValue".
func Fn_Conditional(condition, trueValue, falseValue any) any {
	test, yes, no := kit.In(condition), kit.In(trueValue), kit.In(falseValue)
	return &expression{loose: true, write: func(r resolution) string { return r.operand(test) + " ? " + r.term(yes) + " : " + r.term(no) }}
}

var (
	onlyEscapes = pattern(`^([^\\]|\\([nrt\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}))*$`)
	directive   = pattern(`%+\{`)
)

// Fn_RawString escapes text for an argument of a function.
func Fn_RawString(str *string) *string {
	text := directive().ReplaceAllStringFunc(string(textArg("str", str).(plainText)), func(start string) string {
		if start == "%{" {
			return "%%{"
		}
		return start // It is escaped already.
	})
	inString := func(r resolution) string { return r.escaped(r.pieces(text), onlyEscapes().MatchString(text)) }
	return asString(&expression{inString: inString, write: func(r resolution) string { return `"` + inString(r) + `"` }})
}
