package jsii

import (
	"reflect"
	"slices"
	"strings"

	"github.com/aws/jsii-runtime-go/runtime"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

// Class is one of the assembly's construct classes.
type Class runtime.FQN

// The classes.
const (
	Resource   Class = "fleetcdk.Resource"
	DataSource Class = "fleetcdk.DataSource"
	Provider   Class = "fleetcdk.Provider"
)

// Host answers the JavaScript half's callbacks. Requests and answers are JSON.
type Host interface {
	Call(request *string) *string
}

// NotPlain gives a Go value's counterpart a constructor other than JavaScript's Object. cdktf copies a plain
// object among any resource's attributes member by member, after which it no longer resolves.
type NotPlain interface {
	JavaScriptConstructor()
}

// jsii wants a Go interface of its own for each class.
type (
	resource   interface{ cdktf.TerraformResource }
	dataSource interface{ cdktf.TerraformDataSource }
	provider   interface{ cdktf.TerraformProvider }
)

// properties are the members of cdktf's classes that Go shows as methods, but that JavaScript reads as values.
var properties = strings.Fields(`Alias CdktfStack Connection ConstructNodeMetadata Count DependsOn ForEach Fqn
	FriendlyUniqueId Lifecycle MetaAttributes Node Provider Provisioners RawOverrides TerraformGeneratorMetadata
	TerraformMetaArguments TerraformProviderSource TerraformResourceType`)

func init() {
	if seam.Engine != nil {
		return
	}
	register(Resource, reflect.TypeFor[resource](), nextArriving)
	register(DataSource, reflect.TypeFor[dataSource](), madeInGo)
	register(Provider, reflect.TypeFor[provider](), madeInGo)
	runtime.RegisterInterface("fleetcdk.IHost", reflect.TypeFor[Host](),
		[]runtime.Member{runtime.MemberMethod{JsiiMethod: "call", GoMethod: "Call"}}, madeInGo)
	runtime.RegisterInterface("fleetcdk.ILedger", reflect.TypeFor[Ledger](),
		[]runtime.Member{runtime.MemberMethod{JsiiMethod: "take", GoMethod: "Take"}}, madeInGo)
	runtime.RegisterInterface("fleetcdk.INotPlain", reflect.TypeFor[NotPlain](),
		[]runtime.Member{runtime.MemberMethod{JsiiMethod: "constructor", GoMethod: "JavaScriptConstructor"}}, madeInGo)
}

// register tells jsii which methods a Go subclass may override.
func register(class Class, methods reflect.Type, maker func() any) {
	var members []runtime.Member
	for method := range methods.Methods() {
		name := strings.ToLower(method.Name[:1]) + method.Name[1:]
		switch {
		case slices.Contains(properties, method.Name):
			members = append(members, runtime.MemberProperty{JsiiProperty: name, GoGetter: method.Name})
		case !strings.HasPrefix(method.Name, "Set"):
			members = append(members, runtime.MemberMethod{JsiiMethod: name, GoMethod: method.Name})
		}
	}
	runtime.RegisterClass(runtime.FQN(class), methods, members, maker)
}

// RegisterBase tells jsii that a subclass which embeds this interface inherits its methods from JavaScript.
func RegisterBase(base reflect.Type) {
	if seam.Engine != nil {
		return
	}
	runtime.RegisterClass(runtime.FQN("fleetcdk.go."+base.PkgPath()+"."+base.Name()), base, nil, madeInGo)
}

// InitProxy fills the interface from which a construct inherits cdktf's methods. The Go engine does that in Create.
func InitProxy(embedded any) {
	if seam.Engine == nil {
		runtime.InitJsiiProxy(embedded)
	}
}

// IsProxy reports whether a value is an object of JavaScript's that has no type in Go.
func IsProxy(value any) bool { return seam.Engine == nil && runtime.IsAnonymousProxy(value) }

// madeInGo stands where jsii wants a way to make a proxy for an object that Go has not seen.
func madeInGo() any {
	panic("fleetcdk: a construct was used before its constructor returned, or as a type that it does not have")
}
