package compat

import (
	"reflect"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

type trial struct {
	stack     cdktf.TerraformStack
	accessors bool
}

// exercise makes a construct from a config with every field set. For its accessors it makes two:
// one is changed through its setters and referred to, and the other is reset.
func exercise[Config, Construct any](t trial, id string, construct func(constructs.Construct, *string, *Config) Construct) {
	name := strings.TrimSuffix(reflect.TypeFor[Config]().Name(), "Config")
	made := func(id string) reflect.Value {
		config := new(Config)
		filler("a").fields(reflect.ValueOf(config).Elem(), name)
		return reflect.ValueOf(new(construct(t.stack, &id, config))).Elem()
	}
	full := made(id)
	if !t.accessors {
		return
	}
	filler("new").change(full, name)
	if _, isProvider := full.Interface().(cdktf.TerraformProvider); !isProvider {
		output(t.stack, id+"_references", everyReference(full))
		record(t.stack, id+"_inputs", everyInput(full))
	}
	resetAll(made(id + "_reset"))
}

// leftOut is not filled. The first entry is where this library differs on purpose: it marks the values as sensitive.
var leftOut = []string{"ConfigurationProtectedSettings", "Connection", "Count", "DependsOn", "ForEach", "Lifecycle", "Provider", "Provisioners"}

// filler makes values that tell which field they are in, and which filler made them.
type filler string

func (f filler) fields(v reflect.Value, owner string) {
	_, isConfig := v.Type().FieldByName("ForEach")
	for field := range v.Type().Fields() {
		if !isConfig || !slices.Contains(leftOut, field.Name) {
			v.FieldByIndex(field.Index).Set(f.value(field.Type, owner, field.Name))
		}
	}
}

func (f filler) value(t reflect.Type, owner, field string) reflect.Value {
	v := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(f.value(t.Elem(), owner, field).Addr())
	case reflect.String:
		v.SetString(string(f) + "-" + field)
	case reflect.Float64:
		v.SetFloat(float64(len(f) + len(field)))
	case reflect.Slice:
		v.Set(reflect.Append(v, f.value(t.Elem(), owner, field)))
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(reflect.ValueOf("key"), f.value(t.Elem(), owner, field))
	case reflect.Struct:
		f.fields(v, t.Name())
	case reflect.Interface:
		v.Set(reflect.ValueOf(f != "new"))
		for _, block := range cloudBlocks {
			if t := reflect.TypeOf(block); t.Name() == owner+field {
				v.Set(f.value(reflect.SliceOf(reflect.PointerTo(t)), owner, field))
			}
		}
	}
	return v
}

// change sets each input anew. It goes into single blocks, whose setters write through.
func (f filler) change(holder reflect.Value, owner string) {
	for _, field := range inputs(holder) {
		if block, ok := singleBlock(holder, field); ok {
			f.change(block, owner+field)
			continue
		}
		setter := holder.MethodByName("Put" + field)
		if !setter.IsValid() {
			setter = holder.MethodByName("Set" + field)
		}
		switch {
		case field == leftOut[0]:
		case strings.HasSuffix(field, "CustomEndpoint"): // There are hundreds, all alike.
			holder.MethodByName("Reset" + field).Call(nil)
		default:
			setter.Call([]reflect.Value{f.value(setter.Type().In(0), owner, field)})
		}
	}
}

// resetAll leaves each single block with only what it requires.
func resetAll(holder reflect.Value) {
	for _, field := range inputs(holder) {
		if block, ok := singleBlock(holder, field); ok {
			resetAll(block)
		} else if reset := holder.MethodByName("Reset" + field); reset.IsValid() {
			reset.Call(nil)
		}
	}
}

// everyInput reads back the values of the fields outside repeated blocks.
func everyInput(holder reflect.Value) (values []any) {
	for _, field := range inputs(holder) {
		if block, ok := singleBlock(holder, field); ok {
			values = append(values, everyInput(block))
		} else if _, repeated := call(holder, field).(cdktf.ComplexList); !repeated {
			values = append(values, call(holder, field+"Input"))
		}
	}
	return values
}

func inputs(holder reflect.Value) (fields []string) {
	for method := range holder.Type().Methods() {
		if field, ok := strings.CutSuffix(method.Name, "Input"); ok {
			fields = append(fields, field)
		}
	}
	return fields
}

func singleBlock(holder reflect.Value, field string) (reflect.Value, bool) {
	getter := holder.MethodByName(field)
	if !strings.HasSuffix(getter.Type().Out(0).Name(), "OutputReference") {
		return reflect.Value{}, false
	}
	return getter.Call(nil)[0], true
}

// everyReference calls every getter that the construct or wrapper has beyond cdktf's own, to any depth.
func everyReference(holder reflect.Value) (references []any) {
	base, inSet := reflect.TypeFor[cdktf.TerraformResource](), false
	if wrapper, ok := holder.Interface().(cdktf.ComplexObject); ok {
		base, inSet = reflect.TypeFor[cdktf.ComplexObject](), *wrapper.ComplexObjectIsFromSet()
	}
	for method := range holder.Type().Methods() {
		_, inherited := base.MethodByName(method.Name)
		if inherited || !method.IsExported() || method.Type.NumIn() > 0 || method.Type.NumOut() != 1 ||
			method.Name == "InternalValue" || strings.HasSuffix(method.Name, "Input") {
			continue
		}
		// The reference reads a block in an element of a set as .1["post_build[0].substitute"], which Terraform refuses.
		if name := method.Type.Out(0).Name(); inSet && (strings.HasSuffix(name, "OutputReference") || strings.HasSuffix(name, "List")) {
			continue
		}
		got := holder.MethodByName(method.Name).Call(nil)[0]
		switch value := got.Interface().(type) {
		case cdktf.ComplexObject:
			references = append(references, everyReference(got)...)
		case cdktf.ComplexList:
			references = append(references, value.Fqn())
			references = append(references, everyReference(got.MethodByName("Get").Call([]reflect.Value{reflect.ValueOf(new(1.0))})[0])...)
		case cdktf.StringMap:
			references = append(references, value.Fqn(), value.Lookup(new("key")))
		default:
			references = append(references, value)
		}
	}
	return references
}
