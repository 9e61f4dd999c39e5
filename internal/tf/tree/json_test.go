package tree

import (
	"testing"
)

func TestEncodeLeavesToTerraformOnlyWhatItMust(t *testing.T) {
	for text, computed := range map[string]bool{
		"plain": false, "$": false, "$${escaped}": false, "%%{escaped}": false,
		"${var.x}": true, "%{ if x }": true, "$${a}${b}": true, "${TfToken[TOKEN.1]}": true,
	} {
		for _, tree := range []any{[]any{text, "other"}, map[string]any{text: 1.0}, map[string]any{"key": []any{text}}} {
			if _, called := Encode(tree).(Call); called != computed {
				t.Errorf("%v gives %v", tree, Encode(tree))
			}
		}
	}
}
