package compat

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/provider"
)

// accessors calls every typed method of every construct. Each is made twice: one is filled
// through its setters, and the other filled and then reset.
func accessors(app cdktf.App) {
	stack := newStack(app, "main")
	for _, mode := range []string{"set", "reset"} {
		w := walker{stack, mode == "reset", map[string]any{}}
		id := func(name string) *string { return new(name + "-" + mode) }

		w.lists["Rule"] = []*clusterrole.ClusterRoleRule{filled[clusterrole.ClusterRoleRule]()}
		w.lists["MatchExpressions"] = []*clusterrole.ClusterRoleAggregationRuleClusterRoleSelectorsMatchExpressions{
			filled[clusterrole.ClusterRoleAggregationRuleClusterRoleSelectorsMatchExpressions]()}
		w.lists["ClusterRoleSelectors"] = []*clusterrole.ClusterRoleAggregationRuleClusterRoleSelectors{
			{MatchLabels: stringMap("a", "b"), MatchExpressions: w.lists["MatchExpressions"]}}
		w.walk(*id("role"), clusterrole.NewClusterRole(stack, id("role"), &clusterrole.ClusterRoleConfig{Metadata: &clusterrole.ClusterRoleMetadata{}}))

		w.lists["Rule"] = &[]*clusterrole.ClusterRoleV1Rule{filled[clusterrole.ClusterRoleV1Rule]()}
		w.lists["MatchExpressions"] = []*clusterrole.ClusterRoleV1AggregationRuleClusterRoleSelectorsMatchExpressions{
			filled[clusterrole.ClusterRoleV1AggregationRuleClusterRoleSelectorsMatchExpressions]()}
		w.lists["ClusterRoleSelectors"] = []*clusterrole.ClusterRoleV1AggregationRuleClusterRoleSelectors{{MatchExpressions: w.lists["MatchExpressions"]}}
		w.walk(*id("role1"), clusterrole.NewClusterRoleV1(stack, id("role1"), &clusterrole.ClusterRoleV1Config{Metadata: &clusterrole.ClusterRoleV1Metadata{}}))

		w.lists["Subject"] = []*clusterrole.ClusterRoleBindingSubject{filled[clusterrole.ClusterRoleBindingSubject]()}
		w.walk(*id("binding"), clusterrole.NewClusterRoleBinding(stack, id("binding"), &clusterrole.ClusterRoleBindingConfig{
			Metadata: &clusterrole.ClusterRoleBindingMetadata{}, RoleRef: filled[clusterrole.ClusterRoleBindingRoleRef](), Subject: w.lists["Subject"]}))

		w.lists["Subject"] = []*clusterrole.ClusterRoleBindingV1Subject{filled[clusterrole.ClusterRoleBindingV1Subject]()}
		w.walk(*id("binding1"), clusterrole.NewClusterRoleBindingV1(stack, id("binding1"), &clusterrole.ClusterRoleBindingV1Config{
			Metadata: &clusterrole.ClusterRoleBindingV1Metadata{}, RoleRef: filled[clusterrole.ClusterRoleBindingV1RoleRef](), Subject: w.lists["Subject"]}))

		w.lists["Insecure"] = jsii.Bool(true)
		w.lists["Exec"] = []*provider.KubernetesProviderExec{filled[provider.KubernetesProviderExec]()}
		w.lists["Experiments"] = []*provider.KubernetesProviderExperiments{{ManifestResource: true}}
		w.walk(*id("provider"), provider.NewKubernetesProvider(stack, id("provider"), nil))
	}
}

// walker finds a construct's fields by their XInput methods, and its outputs by their types.
type walker struct {
	stack cdktf.TerraformStack
	reset bool
	// lists holds the values of interface{} fields, by Go name.
	lists map[string]any
}

func (w walker) walk(at string, holder any) {
	v := reflect.ValueOf(holder)
	for method := range v.Type().Methods() {
		name, isInput := strings.CutSuffix(method.Name, "Input")
		if !isInput {
			if name == "Uid" || name == "Generation" || name == "ResourceVersion" {
				output(w.stack, at+"_"+name, call(v, name))
			}
			continue
		}
		setter := v.MethodByName("Put" + name)
		if !setter.IsValid() {
			setter = v.MethodByName("Set" + name)
		}
		value := reflect.ValueOf(w.lists[name])
		if parameter := setter.Type().In(0); parameter.Kind() != reflect.Interface {
			value = sample(parameter, name)
		}
		setter.Call([]reflect.Value{value})

		switch got := call(v, name).(type) {
		case cdktf.ComplexObject:
			w.walk(at+"_"+name, got)
		case cdktf.ComplexList:
			w.walk(at+"_"+name, reflect.ValueOf(got).MethodByName("Get").Call([]reflect.Value{reflect.ValueOf(jsii.Number(1))})[0].Interface())
		default:
			if _, isProvider := holder.(cdktf.TerraformProvider); isProvider {
				record(w.stack, at+"_"+name, got)
			} else if !w.reset {
				output(w.stack, at+"_"+name, got)
			}
		}
		if reset := v.MethodByName("Reset" + name); w.reset && reset.IsValid() {
			reset.Call(nil)
		}
		input := call(v, method.Name)
		record(w.stack, at+"_"+method.Name, []any{strings.Count(fmt.Sprintf("%T", input), "[]"), input})
	}
}

func call(v reflect.Value, method string) any { return v.MethodByName(method).Call(nil)[0].Interface() }

func filled[T any]() *T { return sample(reflect.TypeFor[*T](), "").Interface().(*T) }

// sample fills every typed field with the field's own name.
func sample(t reflect.Type, name string) reflect.Value {
	v := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(sample(t.Elem(), name).Addr())
	case reflect.String:
		v.SetString(strings.ToLower(name))
	case reflect.Slice:
		v.Set(reflect.Append(v, sample(t.Elem(), name), sample(t.Elem(), name+"2")))
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(reflect.ValueOf("key"), sample(t.Elem(), name))
	case reflect.Struct:
		for field := range t.Fields() {
			v.FieldByIndex(field.Index).Set(sample(field.Type, field.Name))
		}
	}
	return v
}

// mutations covers what is copied, what writes through, and when an empty block stays.
func mutations(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), nil)

	config := roleConfig("copied")
	copied := clusterrole.NewClusterRoleV1(stack, new("copied"), config)
	*config.Metadata.Name = "changed-after"
	*copied.MetadataInput().Name = "changed-through-input"
	copied.Rule().Get(jsii.Number(0)).SetVerbs(jsii.Strings("detached"))

	kept := newRole(stack, "kept-empty")
	kept.PutAggregationRule(&clusterrole.ClusterRoleV1AggregationRule{})
	selectors := []*clusterrole.ClusterRoleV1AggregationRuleClusterRoleSelectors{{}}
	kept.AggregationRule().PutClusterRoleSelectors(selectors)
	kept.AggregationRule().ResetClusterRoleSelectors()

	gone := newRole(stack, "gone")
	gone.AggregationRule().PutClusterRoleSelectors(selectors)
	gone.AggregationRule().ResetClusterRoleSelectors()

	internal := newRole(stack, "internal")
	internal.Metadata().SetInternalValue(&clusterrole.ClusterRoleV1Metadata{GenerateName: new("a-"), Labels: stringMap()})
	internal.Rule().SetInternalValue([]*clusterrole.ClusterRoleV1Rule{{Verbs: jsii.Strings("get"), ApiGroups: jsii.Strings(), Resources: jsii.Strings("1", "no")}})
	record(stack, "internal_values", []any{internal.Metadata().InternalValue(), internal.Rule().InternalValue()})

	newRole(stack, "no-rules").PutRule([]*clusterrole.ClusterRoleV1Rule{})
}

func roleConfig(name string) *clusterrole.ClusterRoleV1Config {
	return &clusterrole.ClusterRoleV1Config{
		Metadata: &clusterrole.ClusterRoleV1Metadata{Name: &name, Labels: stringMap("example.com/team", "web")},
		Rule:     []*clusterrole.ClusterRoleV1Rule{{ApiGroups: jsii.Strings(""), Resources: jsii.Strings("pods"), Verbs: jsii.Strings("get")}},
	}
}

func newRole(stack cdktf.TerraformStack, name string) clusterrole.ClusterRoleV1 {
	return clusterrole.NewClusterRoleV1(stack, &name, roleConfig(name))
}
