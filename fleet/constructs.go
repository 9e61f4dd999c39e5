package fleet

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// maker makes the constructs of one member's Kubernetes objects.
type maker struct {
	*Member
	scopes map[string]constructs.Construct
	// made holds nil for an object that is begun.
	made map[*object]cdktf.TerraformResource
	// provided holds each Namespace by its key, and each CRD by the Kind.group that it defines.
	provided map[string]*object
}

func (m *Member) addObjects() {
	k := &maker{Member: m, made: make(map[*object]cdktf.TerraformResource, len(m.objects))}
	for _, o := range m.objects {
		if scope, _ := o.address(); k.scopes[scope] == nil {
			put(&k.scopes, scope, constructs.NewConstruct(m.Stack, &scope))
		}
		switch o.groupKind {
		case namespaceKind:
			put(&k.provided, o.key(), o)
		case crdKind:
			put(&k.provided, fmt.Sprint(kube.Get(o.tree, "spec", "names", "kind"), ".", kube.Get(o.tree, "spec", "group")), o)
		}
	}
	jsii.Batch(func() {
		for _, o := range m.objects {
			k.add(o)
		}
	})
	for _, o := range m.objects {
		if m.direct && m.keeps(o) {
			manifest.KeepOnDestroy(k.made[o])
		}
		if m.adopted != nil && m.adopted[o.key()] {
			id := objects.Identify(o.rendered())
			k.made[o].ImportFrom(new(direct.ImportID(id.APIVersion, id.Kind, id.Namespace, id.Name)), nil)
		}
	}
}

// keeps reports whether NoPrune holds an object back, because workloads would go with it.
func (m *Member) keeps(o *object) bool { return m.NoPrune && len(kube.LostByDeleting(o.tree)) > 0 }

// address gives the ids of the object's construct and of the one above it. They hold
// only what names the object, so that it stays as it is when it moves to another baseline.
func (o *object) address() (scope, id string) {
	for _, k := range kinds {
		if k.groupKind == o.groupKind {
			return k.scope, o.name
		}
	}
	return "objects", strings.ReplaceAll(o.key(), "/", "_")
}

func (k *maker) add(o *object) {
	if _, begun := k.made[o]; begun {
		return
	}
	k.made[o] = nil
	var after []cdktf.ITerraformDependable
	for _, needed := range k.needs(o) {
		// A role that is begun but not made gathers this one in turn, and Terraform takes no cycle.
		if k.add(needed); k.made[needed] != nil {
			after = append(after, k.made[needed])
		}
	}
	scope, id := o.address()
	config := k.configFor(o, after)
	o.site.Stand(func() {
		if o.kind != nil {
			k.made[o] = o.kind.create(k.Member, k.scopes[scope], id, config)
			return
		}
		construct := manifest.NewManifest(k.scopes[scope], &id, config.(*manifest.ManifestConfig))
		k.made[o] = construct
		put(&k.Objects, o.key(), construct)
	})
}

// needs gives what an object must follow. Our own provider puts objects after their Namespaces and CRDs by itself.
func (k *maker) needs(o *object) []*object {
	needed := o.role.gathers(k.objects)
	if !k.direct && k.provided != nil {
		needed = append(needed, k.provided[namespaceKind+"/"+o.namespace], k.provided[o.groupKind])
	}
	return slices.DeleteFunc(needed, func(o *object) bool { return o == nil })
}

// configFor gives a copy of the object's Config, which other clusters share, with what is this cluster's own.
func (k *maker) configFor(o *object, after []cdktf.ITerraformDependable) any {
	config := reflect.New(reflect.TypeOf(o.config).Elem())
	config.Elem().Set(reflect.ValueOf(o.config).Elem())
	field := func(name string) any { return config.Elem().FieldByName(name).Addr().Interface() }
	if own := field("DependsOn").(**[]cdktf.ITerraformDependable); len(after) > 0 {
		*own = new(slices.Concat(*cmp.Or(*own, new([]cdktf.ITerraformDependable)), after))
	}
	// A Direct fleet names its provider, so that a kubernetes provider which a Build function adds does not take these over.
	if own := field("Provider").(*cdktf.TerraformProvider); *own == nil && k.direct && (o.kind == roles || o.kind == bindings) {
		*own = k.FleetcdkProvider
	}
	if own := field("Lifecycle").(**cdktf.TerraformResourceLifecycle); !k.direct && k.keeps(o) {
		*own = new(*cmp.Or(*own, &cdktf.TerraformResourceLifecycle{}))
		(*own).PreventDestroy = new(true)
	}
	return config.Interface()
}
