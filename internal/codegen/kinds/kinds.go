// Package kinds describes the constructs that a Kubernetes kind gets: the object itself, a patch,
// and lookups of one and of many. The emitter adds the list. Package manifest carries them all.
package kinds

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/codegen/openapi"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

const manifestPackage = "github.com/fleetcdk/fleetcdk/manifest"

var kubernetesProvider = schema.Provider{Name: "kubernetes", Source: "hashicorp/kubernetes", Version: "3.1.0"}

// Unit gives the constructs of a kind, under a Go name. It takes k over.
// Without descriptions, the source's own are left out of the comments.
func Unit(k *openapi.Kind, name string, descriptions bool) (*schema.Unit, error) {
	if !descriptions {
		k.Type.Walk(func(t *schema.Type) {
			for _, f := range t.Fields {
				f.Doc = ""
			}
		})
	}
	if k.Type.Kind == schema.Any { // The CRD has no schema.
		k.Type = object(optional("spec", &schema.Type{Kind: schema.Any}), optional("status", &schema.Type{Kind: schema.Any}))
		k.Type.Open = true
	}
	if strings.HasPrefix(k.APIVersion, kube.FlowGroup+"/") {
		if err := addFlowControlFacts(k); err != nil {
			return nil, err
		}
	}
	undeclared, err := declareAll(k.Type, k.Kind)
	if err != nil {
		return nil, err
	}

	body := []*schema.Field{required("metadata", metadata(k))}
	for _, f := range k.Type.Fields {
		switch f.Name {
		case "apiVersion", "kind", "metadata":
		case "status":
			f.Type.Walk(func(t *schema.Type) { t.Fields, t.Rules = outputs(t.Fields), nil })
			body = append(body, outputs([]*schema.Field{f})...)
		default:
			body = append(body, f)
		}
	}
	s := shape{name: name, kubernetes: &k.Kubernetes, noun: k.Kind + " of " + k.APIVersion}
	managed := s.managed(copies(body), undeclared)
	managed.Root.Rules, managed.Root.Open = k.Type.Rules, k.Type.Open

	partial := copies(body)
	for _, f := range partial[1:] {
		f.Required, f.Optional = false, f.Input()
	}
	patch := s.patch(partial)
	patch.Root.Open = k.Type.Open

	item := object(outputs(body)...)
	item.GoName = name + "ListItem"
	return &schema.Unit{Resources: []*schema.Resource{
		managed, patch, s.lookup(outputs(body)), s.listLookup(output("items", list(item))),
	}}, nil
}

// TopNames lists the Go names that the constructs of a kind take in their package, whatever its fields.
func TopNames(name string) []string {
	var names []string
	for _, suffix := range []string{"", "Config", "List", "ListConfig", "ListItem", "Patch", "PatchConfig", "Lookup", "ListLookup"} {
		names = append(names, name+suffix)
	}
	return names
}

// declareAll gives a field to whatever an object may hold and does not declare. It reports whether
// any such field is required, which the provider cannot send.
func declareAll(t *schema.Type, path string) (undeclared bool, err error) {
	t = t.Innermost()
	var failures []error
	for _, f := range t.Fields {
		if f.Option() {
			failures = append(failures, fmt.Errorf("%s.%s: a field's name cannot start with @", path, f.Name))
		}
		if path := path + "." + f.Name; !strings.HasSuffix(path, ".status") || strings.Count(path, ".") > 1 {
			inner, err := declareAll(f.Type, path)
			undeclared, failures = undeclared || inner, append(failures, err)
		}
	}
	for _, name := range t.Demands {
		if !t.Open {
			failures = append(failures, fmt.Errorf("%s.%s: is required but not among the properties, so no object can be valid", path, name))
		}
		// The server drops a null only from a field that is declared.
		t.Fields, undeclared = append(t.Fields, required(name, &schema.Type{Kind: schema.Any, Nullable: true})), true
	}
	t.Demands = nil
	if t.Kind == schema.Object && t.Open {
		t.Fields = append(t.Fields, option("other", "AdditionalProperties", &schema.Type{Kind: schema.Map, Elem: &schema.Type{Kind: schema.Any}},
			"Fields that the schema allows without declaring them. kubernetes_manifest cannot send these; the fleetcdk provider, a patch and YAML can."))
	}
	return undeclared, errors.Join(failures...)
}

func metadata(k *openapi.Kind) *schema.Type {
	name := text()
	if given := k.Type.Field("metadata"); given != nil && given.Type.Field("name") != nil {
		name = given.Type.Field("name").Type
	}
	texts := func() *schema.Type { return &schema.Type{Kind: schema.Map, Elem: text()} }
	t := object(
		optional("annotations", texts()),
		output("creationTimestamp", text()),
		optional("finalizers", list(text())),
		output("generation", &schema.Type{Kind: schema.Integer}),
		optional("labels", texts()),
		required("name", name),
		optional("namespace", text()),
		optional("ownerReferences", list(object(
			required("apiVersion", text()), optional("blockOwnerDeletion", boolean()), optional("controller", boolean()),
			required("kind", text()), required("name", text()), required("uid", text())))),
		output("resourceVersion", text()),
		output("uid", text()))
	t.Field("namespace").Doc = "It is needed to deploy, and may be left out of rendered YAML."
	if !k.Namespaced {
		t.Fields = slices.DeleteFunc(t.Fields, func(f *schema.Field) bool { return f.Name == "namespace" })
	}
	return t
}
