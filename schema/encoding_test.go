package schema

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
)

const model = `{"resources":[{"goName":"A","mode":"resource","type":"a","provider":{"name":"p"},"root":{"kind":"object","fields":[
{"name":"b","optional":true,"type":{"kind":"list","elem":{"goName":"B"}}}]}}],"objects":[{"kind":"object","goName":"B","fields":[{"name":"c"}]}]}`

func TestAModelWithoutAVersionIsSavedWithOne(t *testing.T) {
	unit, err := Unmarshal([]byte(model))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := unit.Marshal(); err != nil || !bytes.HasPrefix(data, []byte(`{"version":1,"resources":[`)) {
		t.Errorf("got %s: %v", data, err)
	}
}

var refused = map[string]string{
	`{"version":2,` + model[1:]:                                   "format version 2, and this library reads up to version 1; upgrade",
	`{"resources":{"other":"shape"},"version":3}`:                 "format version 3",
	strings.Replace(model, `"optional"`, `"maybe"`, 1):            `unknown field "maybe"`,
	strings.Replace(model, `"list"`, `"tuple"`, 1):                `kind "tuple" cannot be read`,
	strings.Replace(model, `{"goName":"B"}`, `{"goName":"C"}`, 1): "C is used before it is defined",
	strings.Replace(model, `{"goName":"B"}`, `null`, 1):           "missing",
	`{"resources":[null]}`:                                        "missing",
	model[:50]:                                                    "generate the code again",
}

func TestWhatCannotBeReadInFullIsRefused(t *testing.T) {
	for text, want := range refused {
		if _, err := Unmarshal([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", text, err, want)
		}
	}
}

// A model that is read can be saved, and that can be read.
func FuzzUnmarshal(f *testing.F) {
	f.Add(model)
	for _, text := range slices.Sorted(maps.Keys(refused)) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		unit, err := Unmarshal([]byte(text))
		if err != nil {
			return
		}
		data, err := unit.Marshal()
		if err == nil {
			_, err = Unmarshal(data)
		}
		if err != nil {
			t.Errorf("saved as %s: %v", data, err)
		}
	})
}
