package direct

import (
	"encoding/json"
	"reflect"
	"testing"
)

func parse(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestSplitSecrets(t *testing.T) {
	const secret = `"apiVersion": "v1", "kind": "Secret"`
	for _, c := range []struct{ object, manifest, secrets string }{
		{`{` + secret + `, "type": "t", "data": {"a": "b"}, "stringData": {"c": "d"}}`, `{` + secret + `, "type": "t"}`, `{"/data": {"a": "b"}, "/stringData": {"c": "d"}}`},
		{`{"a/b~": [1, {` + secret + `, "data": {"a": "b"}}], "data": 1}`, `{"a/b~": [1, {` + secret + `}], "data": 1}`, `{"/a~1b~0/1/data": {"a": "b"}}`},
		{`{"apiVersion": "example.com/v1", "kind": "Secret", "data": {}}`, `{"apiVersion": "example.com/v1", "kind": "Secret", "data": {}}`, `{}`},
	} {
		object := parse(t, c.object)
		manifest, secrets := SplitSecrets(object)
		joined := JoinSecrets(manifest, secrets)
		if !reflect.DeepEqual([]any{object, manifest, secrets, joined}, []any{parse(t, c.object), parse(t, c.manifest), parse(t, c.secrets), parse(t, c.object)}) {
			t.Errorf("%s is now %v, splits into %v and %v, and joins to %v", c.object, object, manifest, secrets, joined)
		}
	}
}

// A pointer is a user's text. It leads to one place or to none, and the manifest is not changed.
func FuzzJoinSecrets(f *testing.F) {
	for _, seed := range []string{"", "/", "data", "/list/0/data", "/list/-1/data", "/list/9", "/text/data", "/missing/data", "/~"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pointer string) {
		const text = `{"list": [{"a": 1}], "text": "t"}`
		manifest := parse(t, text)
		joined := JoinSecrets(manifest, map[string]any{pointer: "value"})
		if !reflect.DeepEqual(manifest, parse(t, text)) || len(joined) < 2 || len(joined) > 3 {
			t.Errorf("%q makes %v of %v", pointer, joined, manifest)
		}
	})
}
