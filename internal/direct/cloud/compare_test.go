package cloud

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func object(t *testing.T, text string) Object {
	t.Helper()
	o, err := Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestDrifted(t *testing.T) {
	for name, c := range map[string][4]string{ // applied, base, now, want
		"a default and a spelling": {`{"at":"West Europe"}`, `{"at":"westeurope","n":600}`, `{"at":"westeurope","n":600}`, `{"at":"West Europe"}`},
		"a changed default":        {`{"at":"West Europe"}`, `{"at":"westeurope","n":600}`, `{"at":"westeurope","n":5}`, `{"at":"West Europe","n":5}`},
		"added and removed keys":   {`{"m":{"a":1,"b":2}}`, `{"m":{"a":1,"b":2}}`, `{"m":{"a":1,"c":3}}`, `{"m":{"a":1,"c":3}}`},
		"a list":                   {`{"l":[1,2]}`, `{"l":[1,2]}`, `{"l":[2]}`, `{"l":[2]}`},
		"empty for absent":         {`{}`, `{"l":[]}`, `{"m":{}}`, `{}`},
		"a default that has gone":  {`{}`, `{"m":{"n":600}}`, `{"m":{}}`, `{}`},
	} {
		if diff := cmp.Diff(object(t, c[3]), Drifted(object(t, c[0]), object(t, c[1]), object(t, c[2]))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestMissing(t *testing.T) {
	want := object(t, `{"at":"West Europe","off":false,"on":true,"m":{"a":"x","b":1},"l":["a"],"short":[1,2]}`)
	got := Missing(want, object(t, `{"at":"westeurope","more":1,"m":{"a":"y","b":1},"l":["a"],"short":[1]}`))
	if !slices.Equal(got, []string{"m.a", "on", "short"}) {
		t.Errorf("got %q", got)
	}
}
