package binding

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Holder is a construct or a wrapper: something that has fields.
type Holder interface{ place() Field }

// Field is a place in a construct: how to refer to it, and where its value is kept.
type Field struct {
	typ  *schema.Type
	unit *Unit

	// The reference is base, then attribute, then "tolist" if fromSet, then index. Either step may be nil.
	parent           cdktf.IInterpolatingParent
	base             path
	attribute, index Step
	fromSet          bool

	store *store
	keys  []string
	// outer is the subclass of a wrapper, which references to its fields go through.
	outer cdktf.IInterpolatingParent
}

// container refers to the attribute, before any index.
func (f Field) container() path {
	if f.attribute == nil {
		return f.base
	}
	return f.base.then(f.attribute)
}

func (f Field) path() path {
	p := f.container()
	if f.fromSet {
		p = p.then(Function("tolist"))
	}
	if f.index != nil {
		p = p.then(f.index)
	}
	return p
}

// whole refers to all of the place. A set is read as a list.
func (f Field) whole() path {
	if f.typ.Kind == schema.Set {
		return f.path().then(Function("tolist"))
	}
	return f.path()
}

// inside is the path that references to the place's own fields start from.
func (f Field) inside() path {
	if f.outer != nil {
		return path{root: f.outer}
	}
	return f.path()
}

// At gives a holder's field by its wire name.
func At(h Holder, name string) Field {
	above := h.place()
	declared := above.typ.Field(name)
	if declared == nil {
		above.unit.lacks("field " + strconv.Quote(name))
	}
	f := Field{
		typ: declared.Type, unit: above.unit, base: above.inside(), attribute: Attribute(name),
		store: above.store, keys: append(slices.Clip(above.keys), name),
	}
	f.parent, _ = h.(cdktf.IInterpolatingParent)
	if declared.Indexed {
		f.index = Index(0)
	}
	if !declared.Input() {
		f.store, f.keys = &store{}, nil
	}
	return f
}

// element gives a member of a collection. Like cdktf's, it is detached: it has values of its own.
func (f Field) element(index Step, fromSet bool) Field {
	if f.index != nil {
		f.base, f.attribute = f.path(), nil
	}
	f.typ, f.index, f.fromSet = f.typ.Elem, index, fromSet
	f.store, f.keys, f.outer = &store{}, nil, nil
	return f
}

// Detached gives a place for a wrapper that the user makes, on any parent. object names the struct
// at its heart, and collections are the kinds around that, outermost first.
func (u *Unit) Detached(parent cdktf.IInterpolatingParent, attribute *string, object string, collections ...schema.Kind) Field {
	if parent == nil || attribute == nil {
		panic("fleetcdk: a wrapper needs a parent and an attribute, but one is nil")
	}
	// jsii must know the assembly before it meets the wrapper, and no construct of ours may have loaded it.
	jsii.Exclusive(jsii.Load)
	f := Field{unit: u, parent: parent, base: path{root: parent}, attribute: Traversal(*attribute), store: &store{}}
	for _, r := range u.model().Resources {
		r.Root.Walk(func(t *schema.Type) {
			if t.Kind == schema.Object && t.GoName == object {
				f.typ = t
			}
		})
	}
	if f.typ == nil {
		u.lacks("struct " + object)
	}
	for _, kind := range slices.Backward(collections) {
		f.typ = &schema.Type{Kind: kind, Elem: f.typ}
	}
	return f
}

// Item gives the place as one element of a list or set.
func (f Field) Item(index *float64, fromSet *bool) Field {
	f.index, f.fromSet = Index(*index), *fromSet
	return f
}

// Entry gives the place as one entry of a map.
func (f Field) Entry(key *string) Field {
	f.index = Key(*key)
	return f
}

// Ref gives a reference to a field, as a token of type T.
func Ref[T any](h Holder, name string) T { return token[T](At(h, name).whole()) }

// Input gives a copy of the value that a field was given.
func Input[T any](h Holder, name string) T { return stored[T](At(h, name)) }

// Value gives a copy of a wrapper's own value.
func Value[T any](h Holder) T { return stored[T](h.place()) }

func stored[T any](f Field) (value T) {
	jsii.Exclusive(func() { f.unit.decode(f.typ, f.store.get(f.keys), reflect.ValueOf(&value).Elem()) })
	return value
}

// Set gives a field a copy of value. Nil resets it.
func Set(h Holder, name string, value any) { At(h, name).set(value) }

// SetValue gives a wrapper a copy of value.
func SetValue(h Holder, value any) { h.place().set(value) }

func (f Field) set(value any) {
	site := Here()
	jsii.Exclusive(func() {
		f.store.set(f.keys, encoder{site: site}.encode(f.typ, reflect.ValueOf(&value).Elem()))
		if f.store.element != nil {
			f.store.element.push()
		} else if owner := f.base.element; owner != nil {
			file, line := site.Position()
			owner.Report(check.Finding{
				Rule: ruleid.DetachedSetter, Severity: check.Warning, Field: f.path().String(), File: file, Line: line,
				Message: "this setter changes nothing, because an output or an element from Get is only a reference; to change a list, Put all of it",
			})
		}
	})
}

// String gives the path for a message.
func (p path) String() string {
	var steps kube.Path
	for _, step := range p.steps {
		switch s := step.(type) {
		case Index:
			if IsToken(float64(s)) {
				steps = append(steps, kube.Verbatim("*"))
			} else {
				steps = append(steps, int(s))
			}
		case Traversal:
			steps = append(steps, kube.Verbatim(s))
		case Attribute, Key:
			steps = append(steps, fmt.Sprint(s))
		}
	}
	return steps.String()
}
