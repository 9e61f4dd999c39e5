package arm

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Tokens share one Object parameter, and secrets one SecureObject. A member may be null, where a parameter may not.
const (
	valuesParameter  = "values"
	secretsParameter = "secrets"
)

// parameters gathers what a template cannot hold.
type parameters struct {
	// objects holds the members of the values and secrets parameters.
	objects map[string]map[string]any
	// references holds Key Vault references. Each needs a parameter of its own.
	references map[string]any
}

func newParameters() *parameters {
	return &parameters{map[string]map[string]any{}, map[string]any{}}
}

// pass sends a field's value as a parameter, and gives the expression that reads it.
func (p *parameters) pass(field string, t *schema.Type, value any, secret bool) expression {
	name := valuesParameter
	if secret {
		name = secretsParameter
	}
	if p.objects[name] == nil {
		p.objects[name] = map[string]any{}
	}
	member := field
	for i := 2; p.objects[name][member] != nil; i++ {
		member = fmt.Sprint(field, i)
	}
	p.objects[name][member] = converted(t, value)
	return invoke("parameters", name) + expression("."+member)
}

// refer has Azure read a keyvault.Secret, and gives the expression for its value.
func (p *parameters) refer(secret map[string]any) expression {
	reference := map[string]any{"keyVault": map[string]any{"id": secret["vaultId"]}, "secretName": secret["name"]}
	if version := secret["version"]; version != nil {
		reference["secretVersion"] = version
	}
	name := fmt.Sprint("keyVault", len(p.references)+1)
	p.references[name] = reference
	return invoke("parameters", name)
}

func (p *parameters) declarations() map[string]any {
	types := map[string]string{valuesParameter: "Object", secretsParameter: "SecureObject"}
	declared := map[string]any{}
	for name := range p.objects {
		declared[name] = map[string]any{"type": types[name]}
	}
	for name := range p.references {
		declared[name] = map[string]any{"type": "SecureString"}
	}
	return declared
}

// content is "{}" when there are no parameters: left unset, the provider would send the last ones again.
func (p *parameters) content() any {
	arguments := map[string]any{}
	for name, members := range p.objects {
		arguments[name] = map[string]any{"value": members}
	}
	for name, reference := range p.references {
		arguments[name] = map[string]any{"reference": reference}
	}
	if p.objects[secretsParameter] != nil {
		return call("sensitive", call("jsonencode", arguments))
	}
	return tree.Encode(arguments)
}

// conversions give a token the type of its field, as Terraform does for a provider's own attributes.
var conversions = map[schema.Kind]string{schema.String: "tostring", schema.Integer: "tonumber", schema.Bool: "tobool"}

func converted(t *schema.Type, value any) any {
	if function := conversions[t.Kind]; function != "" && tree.IsComputed(value) {
		return call(function, value)
	}
	return value
}
