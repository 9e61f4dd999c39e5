package randomobject

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"github.com/fleetcdk/fleetcdk/schema"
)

var awkward = []string{
	"", "plain", "no", "Yes", "y", "off", "null", "~", "true", "0644", "0x1F", "0o7", "1_000", "1e3", "12", "-1.5", ".inf", "12:30:45",
	"2026-01-02", "=", "<<", "---", "- item", "a: b", "a #b", "*star", "&anchor", "!tag", "@at", "[x]", "{y}", "|", " padded ",
	"${name}", "$${name}", "%{ if x }", "%%{", "$", "$$", "%", "${", "}", "{{ .Values.x }}", "$(echo hi)", "`echo hi`", "it's", `say "hi"`,
	`back\slash`, `\n`, "two\nlines", "ends\n", "\n  indented\n\n", "crlf\r\nline", "tab\there", "EOF", "é ü 日本 🙂", "<a&b>", "\u2028", "\x1b[0m",
}

// Text returns a string that some format on its way would like to read as something else.
func (s *Source) Text() string {
	if s.chance(0.2) {
		return pick(s, awkward...) + pick(s, awkward...)
	}
	return pick(s, awkward...)
}

// Key returns an awkward key for a map.
func (s *Source) Key() string {
	return pick(s, "plain", "camelCase", "UPPER_CASE", "a.b/c", "with space", "no", "0644", "1", "null", "<<", "//", "${key}", "%{key}",
		`quo"te`, "for", "value", "dynamic", "constructor", "日本")
}

func (s *Source) string(t *schema.Type) string {
	for range 1000 {
		text := s.candidate(t)
		size := utf8.RuneCountInString(text)
		if (t.MinSize == nil || size >= *t.MinSize) && (t.MaxSize == nil || size <= *t.MaxSize) && regexp.MustCompile(t.Pattern).MatchString(text) {
			return text
		}
	}
	panic(fmt.Sprintf("randomobject: found no string of format %q for the pattern %q", t.Format, t.Pattern))
}

func (s *Source) candidate(t *schema.Type) string {
	switch t.Format {
	case "":
	case "date-time":
		return fmt.Sprintf("20%02d-01-02T03:04:05Z", s.rand.IntN(100))
	case "duration":
		return pick(s, "90m", "1h30m", "10s", "1.5h")
	case "byte":
		return base64.StdEncoding.EncodeToString([]byte("x" + s.Text()))
	case "ip", "ipv4":
		return fmt.Sprintf("192.0.2.%d", s.rand.IntN(256))
	case "ipv6":
		return fmt.Sprintf("2001:db8::%x", s.rand.IntN(1<<16))
	case "uri":
		return "https://example.com/" + s.name()
	default:
		panic("randomobject: unknown format " + t.Format)
	}
	if t.Pattern == "" {
		return s.Text()
	}
	pattern, err := syntax.Parse(t.Pattern, syntax.Perl)
	if err != nil {
		panic(err)
	}
	var text strings.Builder
	s.match(&text, pattern.Simplify())
	return text.String()
}

// match writes a string that the expression matches.
func (s *Source) match(text *strings.Builder, re *syntax.Regexp) {
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		text.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		i := 2 * s.rand.IntN(len(re.Rune)/2)
		text.WriteRune(re.Rune[i] + s.rand.Int32N(min(re.Rune[i+1]-re.Rune[i], 60)+1))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		text.WriteString(pick(s, "a", "Z", "7", " ", "$", "{", `"`))
	case syntax.OpAlternate:
		s.match(text, pick(s, re.Sub...))
		return
	case syntax.OpQuest:
		times = s.rand.IntN(2)
	case syntax.OpStar:
		times = s.rand.IntN(3)
	case syntax.OpPlus:
		times = 1 + s.rand.IntN(2)
	}
	for range times {
		for _, sub := range re.Sub {
			s.match(text, sub)
		}
	}
}

// Labels returns one or two labels that are valid, and still awkward for YAML.
func (s *Source) Labels() map[string]any {
	return map[string]any{s.labelKey(): s.labelValue(), s.labelKey(): s.labelValue()}
}

func (s *Source) labelKey() string {
	return pick(s, "app", "example.com/tier", "camelCase", "no", "1", "null", "for", "dynamic", "constructor")
}

func (s *Source) labelValue() any { return pick(s, "", "no", "0644", "1e3", "a.b", "null") }

// Requirement returns one of a label selector's matchExpressions.
func (s *Source) Requirement() map[string]any {
	return map[string]any{"key": s.labelKey(), "operator": "In", "values": []any{s.labelValue(), s.labelValue()}}
}
