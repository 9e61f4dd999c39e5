package cdktf

import (
	"fmt"
	"strings"
)

// scanner follows a Terraform template, or an expression, far enough to know which of the two it is in.
type scanner struct {
	// inCode is where the text starts.
	inCode bool
	// open holds a '{' for each brace of an expression, and a '"' for each string in one.
	open []byte
}

func (s *scanner) isCode() bool {
	if len(s.open) == 0 {
		return s.inCode
	}
	return s.open[len(s.open)-1] == '{'
}

func (s *scanner) read(text string) {
	for len(text) > 0 {
		text = text[min(s.step(text), len(text)):]
	}
}

// step reads the start of the text, and gives how much that was.
func (s *scanner) step(text string) int {
	nested := len(s.open) > 0
	switch c := text[0]; {
	case s.isCode():
		if c == '{' || c == '"' {
			s.open = append(s.open, c)
		} else if c == '}' && nested {
			s.open = s.open[:len(s.open)-1]
		}
	case nested && c == '\\':
		return 2
	case nested && c == '"':
		s.open = s.open[:len(s.open)-1]
	case strings.HasPrefix(text, "$${") || strings.HasPrefix(text, "%%{"):
		return 3
	case strings.HasPrefix(text, "${") || strings.HasPrefix(text, "%{"):
		s.open = append(s.open, '{')
		return 2
	}
	return 1
}

// sequenceLength gives the length of the interpolation or directive that starts a template,
// or 0 if none starts it or it is not closed.
func sequenceLength(template string) int {
	var s scanner
	for i := 0; i < len(template); {
		first := i == 0
		if i += s.step(template[i:]); len(s.open) == 0 {
			if first {
				return 0
			}
			return i
		}
	}
	return 0
}

// escapeByte writes one byte of the text of a quoted string.
func escapeByte(to *strings.Builder, c byte) {
	switch i := strings.IndexByte("\\\"\n\r\t", c); {
	case i >= 0:
		to.WriteString(`\` + `\"nrt`[i:i+1])
	case c < ' ':
		fmt.Fprintf(to, `\u%04x`, c)
	default:
		to.WriteByte(c)
	}
}

// quoteTemplate quotes a template so that it means in the native syntax what it means as a string of cdk.tf.json.
func quoteTemplate(template string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for rest := template; rest != ""; {
		n := sequenceLength(rest)
		if strings.HasPrefix(rest, "$${") || strings.HasPrefix(rest, "%%{") {
			n = 3
		}
		if n > 0 {
			quoted.WriteString(rest[:n])
		} else {
			escapeByte(&quoted, rest[0])
		}
		rest = rest[max(n, 1):]
	}
	return quoted.String() + `"`
}

var asText = strings.NewReplacer("${", "$${", "%{", "%%{")

// nativeString writes a string of cdk.tf.json in the native syntax. One interpolation alone loses its quotes.
func nativeString(template string) string {
	if strings.HasPrefix(template, "${") && sequenceLength(template) == len(template) && !strings.ContainsAny(template, "\n~") {
		return template[2 : len(template)-1]
	}
	return quoteTemplate(template)
}

// native writes a resolved value in the native syntax, on one line.
func native(value any) string {
	var parts []string
	switch v := value.(type) {
	case string:
		return nativeString(v)
	case []any:
		for _, item := range v {
			parts = append(parts, native(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case object:
		if len(v) == 0 {
			return "{}"
		}
		for _, key := range keysOf(v) {
			parts = append(parts, quoteTemplate(key)+" = "+native(v[key]))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return scalarText(value)
}
