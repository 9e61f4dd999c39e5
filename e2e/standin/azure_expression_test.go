package standin

import (
	"strings"
	"testing"
)

// Text in quotes comes back as it was, and any other expression gives a value or an error that quotes it.
func FuzzExpression(f *testing.F) {
	for _, seed := range []string{"concat('a', 'it''s')", "parameters('a').b", "union(", "'", "createObject('a')", "resourceId()"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var d deployment
		if got, err := d.evaluateString("['" + strings.ReplaceAll(text, "'", "''") + "']"); got != text {
			t.Errorf("got %q: %v", got, err)
		}
		if _, err := d.evaluateString("[" + text + "]"); err != nil && !strings.Contains(err.Error(), text) {
			t.Errorf("the error is %v", err)
		}
	})
}
