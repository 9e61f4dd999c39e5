package manifest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// ListConfig describes several objects. C is the Config of one.
type ListConfig[C any] struct {
	Items []*C
	// DependsOn is added to each item's.
	DependsOn *[]cdktf.ITerraformDependable
	// Provider serves the items that name none.
	Provider cdktf.TerraformProvider
}

// List is several objects as one construct. Each is a child of type T, whose id comes from the object's name,
// so that adding, removing and reordering items leaves the others' Terraform addresses alone.
// An item whose name is a token has its position for an id. A Namespace among the items is made before those in it.
type List[T cdktf.TerraformResource] struct {
	constructs.Construct
	items []T
}

// NewList is what a kind's New…List calls, with the constructor of one item.
func NewList[C any, T cdktf.TerraformResource](scope constructs.Construct, id *string, config *ListConfig[C], create func(constructs.Construct, *string, *C) T) *List[T] {
	list := &List[T]{}
	jsii.Exclusive(func() { constructs.NewConstruct_Override(list, scope, id) })
	if config == nil {
		return list
	}
	items, ids := make([]*C, len(config.Items)), make([]objects.Identity, len(config.Items))
	for i, given := range config.Items {
		items[i] = new(*cmp.Or(given, new(C)))
		ids[i] = identityOf(items[i])
		shareMetaArguments(items[i], config.DependsOn, config.Provider)
	}
	list.items = make([]T, len(items))
	taken, namespaces := map[string]bool{}, map[string]T{}
	for _, namespacesFirst := range []bool{true, false} {
		for i, id := range ids {
			if isNamespace := id.APIVersion == "v1" && id.Kind == "Namespace"; isNamespace != namespacesFirst {
				continue
			}
			if namespace, ok := namespaces[id.Namespace]; ok && id.Namespace != "" {
				shareMetaArguments(items[i], &[]cdktf.ITerraformDependable{namespace}, nil)
			}
			name := id.Join("_")
			if !id.Known() || taken[name] { // The checks report two items of one name.
				name = fmt.Sprintf("item %d", i)
			}
			taken[name], list.items[i] = true, create(list, &name, items[i])
			if namespacesFirst {
				namespaces[id.Name] = list.items[i]
			}
		}
	}
	return list
}

func shareMetaArguments(config any, dependsOn *[]cdktf.ITerraformDependable, provider cdktf.TerraformProvider) {
	item := reflect.ValueOf(config).Elem()
	if own := item.FieldByName("Provider").Addr().Interface().(*cdktf.TerraformProvider); *own == nil {
		*own = provider
	}
	if own := item.FieldByName("DependsOn").Addr().Interface().(**[]cdktf.ITerraformDependable); *own == nil {
		*own = dependsOn
	} else if dependsOn != nil {
		*own = new(slices.Concat(**own, *dependsOn))
	}
}

func identityOf(config any) objects.Identity {
	definition, values := binding.Values(config)
	var b objects.Builder
	return objects.Identify(b.Build(definition.Schema(), values))
}

// Items gives the objects' constructs, in the order of their configs.
func (l *List[T]) Items() []T { return slices.Clone(l.items) }

// Dependables gives the items in the form that another construct's DependsOn takes.
func (l *List[T]) Dependables() *[]cdktf.ITerraformDependable {
	all := make([]cdktf.ITerraformDependable, len(l.items))
	for i, item := range l.items {
		all[i] = item
	}
	return &all
}
