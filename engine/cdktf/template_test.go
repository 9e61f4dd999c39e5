package cdktf

import "testing"

func TestNativeStrings(t *testing.T) {
	for template, want := range map[string]string{
		`${a["}"]}`:                  `a["}"]`,
		`${f("${"\""}", {})}`:        `f("${"\""}", {})`,
		`${a}${b}`:                   `"${a}${b}"`,
		`${~ a}`:                     `"${~ a}"`,
		"a\"\\\n\x01":                `"a\"\\\n\u0001"`,
		`$${"} %%{"} ${f("")}`:       `"$${\"} %%{\"} ${f("")}"`,
		`%{ if a == "" }"%{ endif }`: `"%{ if a == "" }\"%{ endif }"`,
		`${"`:                        `"${\""`,
	} {
		if got := nativeString(template); got != want {
			t.Errorf("%s: got %s, want %s", template, got, want)
		}
	}
}

// Scanning a template ends at a brace, and neither quoting it nor looking for its tokens loses text.
func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{`${a["}"]}b`, `${"\`, "$${a}%{ if b }", "a" + *Token_AsString(1, nil) + "${TfToken[", "-8.1e+298"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, template string) {
		if n := sequenceLength(template); n > len(template) || n > 0 && template[n-1] != '}' {
			t.Errorf("the first sequence is %d bytes long", n)
		}
		if quoted := quoteTemplate(template); len(quoted) < len(template)+2 {
			t.Errorf("it is quoted as %s", quoted)
		}
		if pieces := split(template); firstToken(template) < 0 && len(pieces) > 0 && pieces[0].text != template {
			t.Errorf("it has no token, and is split into %v", pieces)
		}
	})
}
