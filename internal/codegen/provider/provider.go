// Package provider reads Terraform provider schemas into the schema model.
package provider

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Schemas is one provider's schema. A type's own schema is decoded only when it is read.
type Schemas struct {
	Provider schema.Provider
	// Descriptions carries the provider's own descriptions into the model.
	Descriptions bool

	byMode map[schema.Mode]map[string]json.RawMessage
}

// Decode reads the output of `terraform providers schema -json` for a configuration with one provider.
func Decode(p schema.Provider, data []byte) (*Schemas, error) {
	var all struct {
		Providers map[string]struct {
			Provider  json.RawMessage            `json:"provider"`
			Resources map[string]json.RawMessage `json:"resource_schemas"`
			Data      map[string]json.RawMessage `json:"data_source_schemas"`
		} `json:"provider_schemas"`
	}
	if err := json.Unmarshal(data, &all); err != nil {
		return nil, fmt.Errorf("the schema of %s: %w", p.Source, err)
	}
	for _, one := range all.Providers {
		return &Schemas{Provider: p, byMode: map[schema.Mode]map[string]json.RawMessage{
			schema.ModeProvider: {p.Name: one.Provider}, schema.ModeResource: one.Resources, schema.ModeData: one.Data,
		}}, nil
	}
	return nil, fmt.Errorf("there is no schema for %s", p.Source)
}

// Types lists the provider's resources or data sources.
func (s *Schemas) Types(mode schema.Mode) []string { return slices.Sorted(maps.Keys(s.byMode[mode])) }

// Read gives a resource, a data source, or the provider's own block under the provider's name.
// Its GoName is the one that `cdktf get` gives it.
func (s *Schemas) Read(mode schema.Mode, terraformType string) (*schema.Resource, error) {
	raw, ok := s.byMode[mode][terraformType]
	if !ok {
		return nil, fmt.Errorf("%s %s has no %s %s%s", s.Provider.Source, s.Provider.Version, mode, terraformType, s.near(mode, terraformType))
	}
	var source tfjson.Schema
	if err := json.Unmarshal(raw, &source); err != nil {
		return nil, fmt.Errorf("%s: %w", terraformType, err)
	}
	root, err := converter{s.Descriptions}.block(terraformType, source.Block)
	if err != nil {
		return nil, err
	}
	r := &schema.Resource{Mode: mode, Type: terraformType, Provider: s.Provider, Root: root}
	switch mode {
	case schema.ModeProvider:
		r.GoName = goname.Pascal(terraformType) + "Provider"
		if root.Field("alias") == nil {
			root.Fields = append(root.Fields, &schema.Field{Name: "alias", Type: &schema.Type{Kind: schema.String}, Optional: true})
		}
	case schema.ModeData:
		r.GoName = "Data" + goname.Pascal(terraformType)
	default:
		r.GoName = goname.Pascal(strings.TrimPrefix(terraformType, s.Provider.Name+"_"))
		if slices.Contains(reservedByCdktf, strings.ToLower(r.GoName)) {
			r.GoName += "Resource"
		}
	}
	root.Walk(func(t *schema.Type) { slices.SortStableFunc(t.Fields, inStructOrder) })
	return r, nil
}

// inStructOrder puts required fields first, as `cdktf get` does.
func inStructOrder(a, b *schema.Field) int {
	switch {
	case a.Required == b.Required:
		return strings.Compare(strings.ReplaceAll(a.Name, "_", ""), strings.ReplaceAll(b.Name, "_", ""))
	case a.Required:
		return -1
	}
	return 1
}

var reservedByCdktf = strings.Fields(`string object function implements interface let package private
	protected public static yield await license version provider`)

// near names a few types that hold all the words of a missing one.
func (s *Schemas) near(mode schema.Mode, missing string) string {
	words := strings.Split(missing, "_")
	near := slices.DeleteFunc(s.Types(mode), func(name string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, strings.TrimSuffix(word, "s")) })
	})
	if len(near) == 0 {
		return ""
	}
	return "; it has " + strings.Join(near[:min(len(near), 5)], ", ")
}
