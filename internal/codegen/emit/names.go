package emit

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Methods that a construct or a wrapper has from cdktf, and that a field's accessors must not take.
var (
	sharedMethods = strings.Fields(`Fqn ToString InterpolationForAttribute GetAnyMapAttribute GetBooleanAttribute
		GetBooleanMapAttribute GetListAttribute GetNumberAttribute GetNumberListAttribute GetNumberMapAttribute
		GetStringAttribute GetStringMapAttribute`)
	constructMethods = append(strings.Fields(`AddMoveTarget AddOverride CdktfStack Connection SetConnection
		ConstructNodeMetadata Count SetCount DependsOn SetDependsOn ForEach SetForEach FriendlyUniqueId HasResourceMove
		ImportFrom Lifecycle SetLifecycle MetaAttributes MoveFromId MoveTo MoveToId Node OverrideLogicalId Provider
		SetProvider Provisioners SetProvisioners RawOverrides ResetOverrideLogicalId SynthesizeAttributes
		SynthesizeHclAttributes TerraformGeneratorMetadata TerraformMetaArguments TerraformProviderSource
		TerraformResourceType ToHclTerraform ToMetadata ToTerraform With`), sharedMethods...)
	wrapperMethods = append(strings.Fields(`ComplexObjectIndex SetComplexObjectIndex ComplexObjectIsFromSet
		SetComplexObjectIsFromSet ComputeFqn CreationStack InternalValue SetInternalValue InterpolationAsList Resolve
		TerraformAttribute SetTerraformAttribute TerraformResource SetTerraformResource`), sharedMethods...)
)

// names is a scope of Go names.
type names map[string]bool

func newNames(taken []string) names {
	n := names{}
	for _, name := range taken {
		n[name] = true
	}
	return n
}

// claim takes the first candidate that is free, or else the last one with as many "A"s after it as it needs.
// A name is free if it is not taken, alone or with any of the suffixes.
func (n names) claim(suffixes []string, candidates ...string) string {
	for i, name := 0, ""; ; i++ {
		if i < len(candidates) {
			name = candidates[i]
		} else {
			name += "A"
		}
		if !n[name] && !slices.ContainsFunc(suffixes, func(s string) bool { return n[name+s] }) {
			n[name] = true
			for _, s := range suffixes {
				n[name+s] = true
			}
			return name
		}
	}
}

var (
	wrapperSuffixes = []string{"OutputReference", "List", "Map"}
	getterLike      = regexp.MustCompile(`^Get[A-Z]`)
)

// cdktfName renames a field as `cdktf get` does, for the sake of the other languages that it serves.
func cdktfName(name string) string {
	switch name {
	case "Self", "Build", "Node", "System", "Software", "TfResourceType":
		return name + "Attribute"
	case "Equals":
		return "EqualTo"
	}
	if getterLike.MatchString(name) {
		return "Fetch" + name[len("Get"):]
	}
	return name
}

// nameFields names an object's fields and all below them. prefix is the object's path as a Go name.
func (p *Package) nameFields(r *schema.Resource, t *schema.Type, prefix string, methods []string) {
	taken := newNames(methods)
	for _, f := range t.Fields {
		taken[f.GoName] = true
	}
	for _, f := range t.Fields {
		if f.GoName == "" {
			name := goname.Pascal(f.Name)
			if r.Carrier == "" {
				name = cdktfName(name)
			}
			f.GoName = taken.claim(nil, name, name+"Attribute")
		}
		p.nameType(r, f.Type.Innermost(), prefix+goname.Pascal(f.Name))
	}
}

func (p *Package) nameType(r *schema.Resource, t *schema.Type, path string) {
	if p.named[t] {
		return
	}
	p.named[t] = true
	if t.Kind != schema.Object {
		if t.GoName == "" && len(t.Enum) > 0 {
			t.GoName = path
		}
		return
	}
	switch {
	case t.GoName != "":
		path = t.GoName
	case strings.HasSuffix(strings.ToLower(path), "list"):
		t.GoName = p.names.claim(wrapperSuffixes, path+"Struct")
	default:
		t.GoName = p.names.claim(wrapperSuffixes, path)
	}
	p.nameFields(r, t, path, wrapperMethods)
}

// accessors are the names of a field's methods, besides its getter.
type accessors struct{ set, reset, input string }

func accessorsOf(t *schema.Type, methods []string, verb func(*schema.Field) string) map[*schema.Field]accessors {
	taken := newNames(methods)
	for _, f := range t.Fields {
		taken[f.GoName] = true
	}
	all := map[*schema.Field]accessors{}
	for _, f := range t.Fields {
		all[f] = accessors{
			set:   taken.claim(nil, verb(f)+f.GoName, verb(f)+"Tf"+f.GoName),
			reset: taken.claim(nil, "Reset"+f.GoName, "ResetTf"+f.GoName),
			input: taken.claim(nil, f.GoName+"Input", f.GoName+"TfInput"),
		}
	}
	return all
}

// wrapperStruct names the unexported struct behind an object's OutputReference. The name stands
// on every method, so a long one is shortened.
func wrapperStruct(t *schema.Type) string {
	if len(t.GoName) <= 32 {
		return "refTo" + t.GoName
	}
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(t.GoName)) // A hash never fails to write.
	return fmt.Sprintf("ref%010x", sum.Sum64()>>24)
}
