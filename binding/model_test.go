package binding_test

import (
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

// ThingConfig stands for generated code.
type ThingConfig struct {
	Name *string
	Size *float64
}

func TestCodeThatDoesNotMatchItsModelIsReported(t *testing.T) {
	const (
		start = `"resources":[{"goName":"Thing","mode":"provider","type":"t","provider":{"name":"t"},"root":{"kind":"object","fields":[{"name":"name","optional":true}`
		size  = `,{"name":"size","optional":true,"type":{"kind":"number"}}`
		end   = `]}}]}`
	)
	for _, c := range []struct {
		model  string
		config ThingConfig
		want   string
	}{
		{"{" + start + size + end, ThingConfig{Size: new(1.0)}, ""},
		{"{" + start + end, ThingConfig{Name: new("a")}, ""},
		{"{" + start + end, ThingConfig{Size: new(0.0)}, "no input for binding_test.ThingConfig.Size"},
		{"{" + start + size + `,{"name":"colour","optional":true}` + end, ThingConfig{}, "has no field Colour"},
		{"{" + start + `,{"name":"size","optional":true}` + end, ThingConfig{}, "has no field Size that fits"},
		{"{" + strings.Replace(start, "Thing", "Other", 1) + end, ThingConfig{}, "model_test.go: the model has no construct that takes a ThingConfig"},
		{`{"version":2,` + start + size + end, ThingConfig{}, "model_test.go: the model has format version 2"},
	} {
		binding.Load(c.model).Define((*ThingConfig)(nil), nil)
		var got string
		failure := synthtest.Failure(func() {
			_, values := binding.Values(&c.config)
			for _, f := range binding.Problems(values) {
				got = f.Message
			}
		})
		if got += failure; !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s\ngives %q, want %q", c.model, got, c.want)
		}
	}
}
