package objects

import (
	"errors"
	"reflect"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// Flatten opens the values that stand for several objects: YAML text, slices, and package manifest's lists.
func Flatten(values []any) (singles []any, _ error) {
	var failures []error
	for _, value := range values {
		members, isGroup, err := membersOf(value)
		if !isGroup {
			singles = append(singles, value)
			continue
		}
		more, inner := Flatten(members)
		singles, failures = append(singles, more...), append(failures, err, inner)
	}
	return singles, errors.Join(failures...)
}

func membersOf(value any) (members []any, isGroup bool, err error) {
	switch v := value.(type) {
	case interface {
		Dependables() *[]cdktf.ITerraformDependable
	}:
		return membersOf(v.Dependables())
	case *string:
		if v != nil {
			return membersOf(*v)
		}
	case []byte:
		return membersOf(string(v))
	case string:
		if tf.IsLoneToken(v) {
			return nil, false, nil
		}
		documents, err := ReadNamed("YAML text", []byte(v))
		for _, document := range documents {
			members = append(members, document.Value)
		}
		return members, true, err
	}
	list := reflect.Indirect(reflect.ValueOf(value))
	if list.Kind() != reflect.Slice {
		return nil, false, nil
	}
	for i := range list.Len() {
		members = append(members, list.Index(i).Interface())
	}
	return members, true, nil
}
