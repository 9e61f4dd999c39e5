package fleet

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/schema"
)

// given is a Kubernetes object as a baseline was given it.
type given struct {
	// config is a pointer to the Config of the kind or, where that is nil, a *manifest.ManifestConfig with a tree of its own.
	config any
	kind   *kind
	site   binding.Site
}

func addTyped[C any](b *Baseline, k *kind, configs []*C) *Baseline {
	site := binding.Here()
	for _, config := range configs {
		b.objects = append(b.objects, given{config, k, site})
	}
	return b
}

// gather takes all that manifest.YAML takes.
func gather(site binding.Site, values []any) (all []given, _ error) {
	singles, err := objects.Flatten(values)
	failures := []error{err}
	for _, value := range singles {
		if v := reflect.ValueOf(value); v.Kind() == reflect.Struct && kindOfConfig(reflect.PointerTo(v.Type())) != nil {
			pointer := reflect.New(v.Type())
			pointer.Elem().Set(v)
			value = pointer.Interface()
		}
		if k := kindOfConfig(reflect.TypeOf(value)); k != nil {
			all = append(all, given{value, k, site})
			continue
		}
		config := optionsOf(value)
		tree, err := treeOf(value)
		if r := schemaOf(value); r != nil && r.Carrier == schema.CarrierPatch {
			err = errors.New("a patch is no object, and the fleet would create and delete what it names; add it in Build")
		}
		if config.Manifest, failures = tree, append(failures, err); err == nil {
			all = append(all, given{config, nil, site})
		}
	}
	return all, errors.Join(failures...)
}

// schemaOf gives the model of a construct or a Config, and nil for any other value.
func schemaOf(value any) *schema.Resource {
	if construct, ok := value.(binding.Construct); ok {
		return binding.ElementOf(construct).Definition.Schema()
	}
	if source, ok := binding.SourceOf(value); ok {
		return source.Resource()
	}
	return nil
}

// treeOf gives a copy of the one object that a value describes.
func treeOf(value any) (map[string]any, error) {
	if v := reflect.ValueOf(value); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, errors.New("an object is nil")
	}
	source, _ := binding.SourceOf(&manifest.ManifestConfig{Manifest: value})
	problems := binding.Problems(source.Values)
	built, more := source.Object()
	tree, _ := built.(map[string]any)
	if len(problems) == 0 {
		problems = more
	}
	var failures []error
	for _, f := range problems {
		parts := []string{objects.Identify(tree).String(), strings.TrimPrefix(strings.TrimPrefix(f.Field, "manifest"), "."), f.Message}
		failures = append(failures, errors.New(strings.Join(nonEmpty(parts), ": ")))
	}
	return tree, errors.Join(failures...)
}

func nonEmpty(texts []string) (kept []string) {
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

// optionsOf gives what a Config says beside its object, such as DependsOn and Wait. Any other value has none.
func optionsOf(value any) *manifest.ManifestConfig {
	options := &manifest.ManifestConfig{}
	if _, isConstruct := value.(binding.Construct); isConstruct || schemaOf(value) == nil {
		return options
	}
	from := reflect.Indirect(reflect.ValueOf(value))
	for field, to := range reflect.ValueOf(options).Elem().Fields() {
		if own, ok := from.Type().FieldByName(field.Name); ok && own.Type == field.Type && field.Name != "Manifest" {
			to.Set(from.FieldByIndex(own.Index))
		}
	}
	return options
}

// object is a Kubernetes object that has been read, once for all its clusters.
type object struct {
	given
	// groupKind is Kind.group, or the kind alone in the core group. name is empty unless it is known before the deploy.
	groupKind, namespace, name string
	// isNamespaced is set only for a built-in kind.
	isNamespaced bool
	// tree is nil for a typed Config, until rendered is called.
	tree map[string]any
	// role is empty for other kinds.
	role roleView
}

func (g given) read() *object {
	o := &object{given: g}
	if g.kind == nil {
		o.tree, _ = g.config.(*manifest.ManifestConfig).Manifest.(map[string]any)
		if id := objects.Identify(o.tree); id.Known() && !binding.IsToken(id.APIVersion) {
			o.groupKind, o.namespace, o.name = groupKindOf(id), id.Namespace, id.Name
		}
		// kubectl passes over the namespace of a kind that has none, and charts often write one.
		group, _, namespaced, builtIn := check.ResolveResource(strings.ToLower(o.groupKind))
		builtIn = builtIn && group == objects.Identify(o.tree).Group()
		if o.isNamespaced = builtIn && namespaced; builtIn && !namespaced && o.namespace != "" {
			delete(objects.Member(o.tree, "metadata"), "namespace")
			o.namespace = ""
		}
		if o.groupKind == roles.groupKind {
			o.role = viewRole(o.tree, func(name string) string { return name })
		}
		return o
	}
	_, values := binding.Values(g.config)
	if name, _ := kube.Get(values, "metadata", "name").(string); !binding.IsToken(name) {
		o.name = name
	}
	if o.groupKind = g.kind.groupKind; g.kind == roles {
		o.role = viewRole(values, kube.ProviderName)
	}
	return o
}

// rendered gives nil for a typed Config that only Terraform can turn into an object.
func (o *object) rendered() map[string]any {
	if o.tree == nil {
		if tree, err := treeOf(o.config); err == nil {
			o.tree = tree
		}
	}
	return o.tree
}

func groupKindOf(id objects.Identity) string { return strings.TrimSuffix(id.Kind+"."+id.Group(), ".") }

// key is the same for two definitions of one object.
func (o *object) key() string {
	return strings.Join(nonEmpty([]string{o.groupKind, o.namespace, o.name}), "/")
}

func (o *object) String() string {
	kind, _, _ := strings.Cut(o.groupKind, ".")
	return fmt.Sprintf("%s %q", check.Quoted(kind), strings.TrimPrefix(o.namespace+"/"+o.name, "/"))
}

// equals reports whether two definitions deploy alike.
func (o *object) equals(other *object) bool {
	return o.config == other.config ||
		o.rendered() != nil && reflect.DeepEqual(o.tree, other.rendered()) && reflect.DeepEqual(optionsOf(o.config), optionsOf(other.config))
}
