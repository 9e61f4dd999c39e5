package tf

import (
	"fmt"
	"strings"
)

var (
	escape     = strings.NewReplacer("${", "$${", "%{", "%%{")
	unescape   = strings.NewReplacer("$${", "${", "%%{", "%{")
	breakMarks = strings.NewReplacer("TfToken[", `TfToken${"["}`, numberEnd, `e${"+"}298`)
)

// Escape gives the template that stands for text.
func Escape(text string) string { return escape.Replace(text) }

// Unescape gives the text that a template stands for. That must be one of which IsText holds.
func Unescape(template string) string { return unescape.Replace(template) }

// EscapeMarks is Escape for text in which cdktf must see no token. It has Terraform put each mark together.
func EscapeMarks(text string) string { return breakMarks.Replace(Escape(text)) }

// EscapeAround is Escape for text whose tokens are still to resolve. Dollar signs before one would escape the
// interpolation that it becomes, so in their place stands what interpolate gives for them.
func EscapeAround(text string, interpolate func(dollars string) string) string {
	if !HasMark(text) {
		return Escape(text)
	}
	var out strings.Builder
	done := 0
	for _, token := range anyTokens().FindAllStringIndex(text, -1) {
		before := text[done:token[0]]
		plain := strings.TrimRight(before, "$")
		out.WriteString(Escape(plain))
		if len(plain) < len(before) {
			out.WriteString(interpolate(before[len(plain):]))
		}
		out.WriteString(text[token[0]:token[1]])
		done = token[1]
	}
	return out.String() + Escape(text[done:])
}

// Interpolated gives an interpolation whose value is the text.
func Interpolated(text string) string { return "${" + Quote(text) + "}" }

// KeepByteOrderMark puts an empty interpolation before a template that starts with one, as Terraform would drop it.
func KeepByteOrderMark(template string) string {
	if strings.HasPrefix(template, "\ufeff") {
		return Interpolated("") + template
	}
	return template
}

// Quote writes text as a string of the native syntax.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, c := range []byte(Escape(text)) {
		switch i := strings.IndexByte("\\\"\n\r\t", c); {
		case i >= 0:
			out.WriteString(`\` + `\"nrt`[i:i+1])
		case c < ' ':
			fmt.Fprintf(&out, `\u%04x`, c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String() + `"`
}
