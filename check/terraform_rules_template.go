package check

import (
	"slices"
	"strings"
)

var ruleTemplate = define("terraform/unescaped-template", Error,
	"Text holds `${name}` or `%{name}` meant for Flux or a shell, which Terraform will try to evaluate.")

func (o *Object) checkTemplates() {
	if !hasBrace(o.block.Body) {
		return
	}
	// Read with no templates, the strings stay as they were written.
	literal := &Object{host: o}
	for key, v := range literal.top(o.block.Body).entries() {
		if len(o.prefix) == 1 && key.text == o.prefix[0] {
			v = literal.top(v.raw)
		}
		if key.text != "//" {
			checkTemplatesIn(v)
		}
	}
}

func hasBrace(raw any) bool {
	switch x := raw.(type) {
	case string:
		return strings.IndexByte(x, '{') >= 0
	case []any:
		return slices.ContainsFunc(x, hasBrace)
	case map[string]any:
		for key, member := range x {
			if strings.IndexByte(key, '{') >= 0 || hasBrace(member) {
				return true
			}
		}
	}
	return false
}

func checkTemplatesIn(v value) {
	if s, ok := v.given(); ok {
		checkTemplate(v, s)
	}
	for item := range v.items() {
		checkTemplatesIn(item)
	}
	for key, member := range v.entries() {
		checkTemplate(member, key.text)
		checkTemplatesIn(member)
	}
}

func checkTemplate(v value, s string) {
	for i := 1; i < len(s); i++ {
		sign := s[i-1]
		if s[i] != '{' || sign != '$' && sign != '%' || i > 1 && s[i-2] == sign {
			continue
		}
		inside := strings.TrimLeft(s[i+1:], " ~")
		n := 0
		for n < len(inside) && isIdentifierByte(inside[n]) {
			n++
		}
		name, after := inside[:n], strings.TrimLeft(inside[n:], " ~")
		if sign == '%' && slices.Contains([]string{"if", "else", "endif", "for", "endfor"}, name) || sign == '$' && !isShellVariable(name, after) {
			continue
		}
		if sign == '$' && name != "" && bindsName(s[:i], name) {
			continue
		}
		if v.mayBeSecret() {
			name = "..."
		}
		v.report(ruleTemplate, "Terraform will try to evaluate %[1]c{%[2]s}, and fail; write %[1]c%[1]c{%[2]s} to keep it as text", sign, name)
		return
	}
}

// isShellVariable reports whether ${ goes on in a way that cannot be a Terraform expression.
func isShellVariable(name, after string) bool {
	switch {
	case after == "":
		return true
	case name == "":
		return strings.Contains("@#*}", after[:1])
	case name == "true" || name == "false" || name == "null":
		return false
	case name[0] == '-' || name[0] >= '0' && name[0] <= '9':
		return after[0] == ':'
	}
	// Every reference has a dot in it, and every call a parenthesis; a provider's function has ::.
	return strings.Contains("}:#%/^,=+", after[:1]) && !strings.HasPrefix(after, "::") || strings.HasPrefix(after, "[@]") || strings.HasPrefix(after, "[*]}")
}

// bindsName reports whether the text has a Terraform for, as an expression or a directive, that declares the name.
func bindsName(before, name string) bool {
	for {
		opening, rest, found := strings.Cut(before, "for ")
		if !found {
			return false
		}
		opening = strings.TrimRight(opening, " ~\n")
		names, _, _ := strings.Cut(rest, " in ")
		if (strings.HasSuffix(opening, "[") || strings.HasSuffix(opening, "{")) && slices.Contains(strings.Fields(strings.ReplaceAll(names, ",", " ")), name) {
			return true
		}
		before = rest
	}
}
