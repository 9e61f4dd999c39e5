package binding

import (
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// metaArguments copies Terraform's meta-arguments from a Config, which starts with the fields of
// cdktf.TerraformMetaArguments. It gives nil when none is set, and reports those that the kernel would refuse.
func (e *Element) metaArguments(config any) *cdktf.TerraformMetaArguments {
	from := reflect.ValueOf(config).Elem()
	if !from.IsValid() || e.Definition.Schema().Mode == schema.ModeProvider {
		return nil
	}
	var meta cdktf.TerraformMetaArguments
	to := reflect.ValueOf(&meta).Elem()
	for i := range to.NumField() {
		if field := from.Field(i); !isNil(field) {
			to.Field(i).Set(field)
		}
	}
	if to.IsZero() {
		return nil
	}

	if _, ok := meta.Count.(cdktf.TerraformCount); !ok && !isNumber(indirect(reflect.ValueOf(meta.Count))) {
		meta.Count = e.among(meta.Count, "count", "a number or a cdktf.TerraformCount")
	}
	meta.Connection = e.among(meta.Connection, "connection", "a *cdktf.SSHProvisionerConnection or *cdktf.WinrmProvisionerConnection",
		reflect.TypeFor[cdktf.SSHProvisionerConnection](), reflect.TypeFor[cdktf.WinrmProvisionerConnection]())
	meta.DependsOn = keepElements(e, meta.DependsOn, "depends_on", "a construct", func(item cdktf.ITerraformDependable, _, _ string) bool { return true })
	meta.Provisioners = keepElements(e, meta.Provisioners, "provisioners", "a *cdktf.LocalExecProvisioner, *cdktf.RemoteExecProvisioner or *cdktf.FileProvisioner",
		func(item any, field, want string) bool {
			return e.among(item, field, want, reflect.TypeFor[cdktf.LocalExecProvisioner](),
				reflect.TypeFor[cdktf.RemoteExecProvisioner](), reflect.TypeFor[cdktf.FileProvisioner]()) != nil
		})
	return &meta
}

// among gives value if it has one of the types, or came from cdktf. Otherwise it reports it and gives nil.
func (e *Element) among(value any, field, want string, types ...reflect.Type) any {
	if value == nil || len(types) > 0 && jsii.IsProxy(value) {
		return value
	}
	v := indirect(reflect.ValueOf(value))
	for _, t := range types {
		if v.Type() == t {
			// jsii knows its structs only by pointer.
			pointer := reflect.New(t)
			pointer.Elem().Set(v)
			return pointer.Interface()
		}
	}
	e.refuse(ruleid.WrongType, field, fmt.Sprintf("got a value of type %T; want %s", value, want))
	return nil
}

func keepElements[T any](e *Element, list *[]T, field, want string, fits func(item T, field, want string) bool) *[]T {
	if list == nil {
		return nil
	}
	kept := []T{}
	for i, item := range *list {
		at := fmt.Sprintf("%s[%d]", field, i)
		if isNil(reflect.ValueOf(item)) {
			e.refuse(ruleid.NilElement, at, "the element is nil; want "+want)
		} else if fits(item, at, want) {
			kept = append(kept, item)
		}
	}
	return &kept
}

func (e *Element) refuse(rule, field, message string) {
	e.lasting = append(e.lasting, check.Finding{Rule: rule, Severity: check.Error, Field: field, Message: message})
}
