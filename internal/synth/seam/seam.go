// Package seam finds the Go engine, and declares the messages that the library sends it.
//
// The library must also compile against cdktf's own module, so it can name nothing of the engine's.
// The messages are therefore made of types that both have, and of structs without a name.
package seam

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// version goes up, here and in the engine, with any change to the messages.
const version = 2

type (
	// Tree is JSON values, and beside them what JSON cannot hold. jsii/attributes.js describes Extras.
	// The engine keeps Value, so whoever changes that must send an update.
	Tree = struct {
		Value  map[string]any
		Extras *string
		Live   []any
	}

	// Definition is a type of construct, as jsii/state.js describes it. Host answers the requests of jsii/validate.js,
	// each about the App that has kept a value.
	Definition = struct {
		JSON string
		Host func(kept any, request string) string
	}
)

// Messages are what the JavaScript half answers on the jsii engine.
type Messages interface {
	// Kept gives the one value that is kept with a construct's App, which the first call makes. JavaScript has no such message.
	Kept(c constructs.Construct, make func() any) any
	Create(self any, scope constructs.Construct, id string, of Definition, serial int, attributes Tree,
		meta *cdktf.TerraformMetaArguments, site func() (file string, line int))
	Update(self any, attributes Tree)
	Token(tree Tree) string
	// Reference takes the name of a function of cdktf's Token, the name of a class, or "".
	Reference(form string, root cdktf.IInterpolatingParent, attribute, before, after string) any
	Importable(scope constructs.Construct, id *string, terraformType string, importID *string, provider cdktf.TerraformProvider) cdktf.ImportableResource
}

// Engine is the Go engine, or nil on the jsii engine.
var Engine = find()

func find() Messages {
	if found, ok := any(cdktf.EncodingOptions{}).(interface{ FleetcdkEngine(version int) any }); ok {
		return found.FleetcdkEngine(version).(Messages)
	}
	return nil
}
