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
