package provider

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/schema"
)

// decode gives a provider in which every resource, every data source and the provider itself have this block.
func decode(t *testing.T, block string) *Schemas {
	t.Helper()
	text := strings.ReplaceAll(`{"provider_schemas": {"registry.terraform.io/example/acme": {"provider": BLOCK,
		"resource_schemas": {"acme_dns_zone": BLOCK, "acme_function": BLOCK}, "data_source_schemas": {"acme_dns_zone": BLOCK}}}}`,
		"BLOCK", `{"block": `+block+`}`)
	schemas, err := Decode(schema.Provider{Name: "acme", Source: "example/acme", Version: "1.0.0"}, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return schemas
}

func read(t *testing.T, s *Schemas, mode schema.Mode, terraformType string) *schema.Resource {
	t.Helper()
	r, err := s.Read(mode, terraformType)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFields(t *testing.T) {
	text, empty := &schema.Type{Kind: schema.String}, &schema.Type{Kind: schema.Object}
	objectOf := func(f *schema.Field) *schema.Type {
		return &schema.Type{Kind: schema.Object, Fields: []*schema.Field{f}}
	}
	for block, want := range map[string]*schema.Field{
		`"attributes": {"a": {"type": "string", "required": true, "sensitive": true, "description": "Theirs."}}`: {Type: text, Required: true, Sensitive: true},
		`"attributes": {"a": {"type": "dynamic", "optional": true, "computed": true, "deprecated": true}}`: {
			Type: &schema.Type{Kind: schema.Any}, Optional: true, Computed: true, Deprecated: true},
		`"attributes": {"a": {"type": ["map", ["set", "number"]], "computed": true}}`: {
			Type: &schema.Type{Kind: schema.Map, Elem: &schema.Type{Kind: schema.Set, Elem: &schema.Type{Kind: schema.Number}}}, Computed: true},
		`"attributes": {"a": {"type": ["object", {"b": "string"}], "required": true}}`: {
			Type: objectOf(&schema.Field{Name: "b", Type: text, Optional: true}), Required: true},
		`"attributes": {"a": {"nested_type": {"nesting_mode": "map", "attributes": {"b": {"type": "string", "required": true}}}, "optional": true}}`: {
			Type: &schema.Type{Kind: schema.Map, Elem: objectOf(&schema.Field{Name: "b", Type: text, Required: true})}, Optional: true},
		`"block_types": {"a": {"nesting_mode": "single", "block": {}}}`:                               {Type: empty, Block: true, Optional: true},
		`"block_types": {"a": {"nesting_mode": "list", "min_items": 1, "max_items": 1, "block": {}}}`: {Type: empty, Block: true, Required: true, Indexed: true},
		`"block_types": {"a": {"nesting_mode": "set", "max_items": 3, "block": {}}}`: {
			Type: &schema.Type{Kind: schema.Set, Elem: empty, MaxSize: new(3)}, Block: true, Optional: true},
	} {
		want.Name = "a"
		if diff := cmp.Diff(objectOf(want), read(t, decode(t, "{"+block+"}"), schema.ModeResource, "acme_dns_zone").Root); diff != "" {
			t.Errorf("%s (-want +got):\n%s", block, diff)
		}
	}
}

func TestNamesAndOrderAreThoseOfCdktf(t *testing.T) {
	s := decode(t, `{"attributes": {"a_z": {"type": "bool", "optional": true}, "ab": {"type": "bool", "optional": true}, "z": {"type": "bool", "required": true}}}`)
	for want, r := range map[string]*schema.Resource{
		"DnsZone z ab a_z":            read(t, s, schema.ModeResource, "acme_dns_zone"),
		"FunctionResource z ab a_z":   read(t, s, schema.ModeResource, "acme_function"),
		"DataAcmeDnsZone z ab a_z":    read(t, s, schema.ModeData, "acme_dns_zone"),
		"AcmeProvider z ab alias a_z": read(t, s, schema.ModeProvider, "acme"),
	} {
		got := r.GoName
		for _, f := range r.Root.Fields {
			got += " " + f.Name
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestErrorsGiveThePath(t *testing.T) {
	for inner, want := range map[string]string{
		`"attributes": {"b": {"type": ["list", ["object", {"c": ["tuple", ["string"]]}]]}}`: "acme_dns_zone.a.b.c: type tuple is not supported",
		`"attributes": {"b": {"optional": true}}`:                                           "acme_dns_zone.a.b: the attribute has no type",
		`"block_types": {"b": {"nesting_mode": "heap", "block": {}}}`:                       `acme_dns_zone.a.b: nesting mode "heap" is not supported`,
	} {
		_, err := decode(t, `{"block_types": {"a": {"nesting_mode": "list", "block": {`+inner+`}}}}`).Read(schema.ModeResource, "acme_dns_zone")
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMissingTypeNamesNearOnes(t *testing.T) {
	if _, err := decode(t, "{}").Read(schema.ModeResource, "acme_zones"); err == nil || !strings.HasSuffix(err.Error(), "it has acme_dns_zone") {
		t.Errorf("got %v", err)
	}
}

func TestParse(t *testing.T) {
	got, err := Parse("example.com/Example/Acme@1.2.3")
	if want := (schema.Provider{Name: "acme", Source: "example.com/Example/Acme", Version: "1.2.3"}); got != want || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	for _, spec := range []string{"", "example/acme", "example/acme@", "@1.0.0", "example/acme@~> 1.0"} {
		if _, err := Parse(spec); err == nil {
			t.Errorf("%q is accepted", spec)
		}
	}
}
