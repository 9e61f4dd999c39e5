package check

import (
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
)

// constructRules are reported by constructs as they are built, and so only at synth.
var constructRules = []Rule{
	{ID: ruleid.AzureRetired, Severity: Warning, Summary: "Azure no longer creates this type of resource."},
	{ID: ruleid.UnmatchedSelector, Severity: Warning, Summary: "A baseline's or a wave's selector matches no cluster of the fleet."},
	{ID: ruleid.BadSuppression, Severity: Error, Summary: "A suppression names no known rule, or gives no reason."},
	{ID: ruleid.DetachedSetter, Severity: Warning, Summary: "A setter was called on an element got from a list, where it has no effect."},
	{ID: ruleid.InvalidValue, Severity: Error, Summary: "A Go value cannot be written as Terraform JSON."},
	{ID: ruleid.NilElement, Severity: Error, Summary: "A list or map holds nil."},
	{ID: ruleid.WrongType, Severity: Error, Summary: "An `interface{}` field holds a Go type that it does not take."},
	{ID: ruleid.BadOption, Severity: Error, Summary: "An option of a manifest or a lookup is missing or malformed, or cannot go with `Count` or `ForEach`."},
	{ID: ruleid.NoKubeconfig, Severity: Error, Summary: "A construct that runs kubectl cannot tell which cluster it is for."},
	{ID: ruleid.NoNamespace, Severity: Warning, Summary: "An object of a namespaced kind has no namespace. It is an error where kubectl applies the object."},
	{ID: ruleid.NotAnObject, Severity: Error, Summary: "What should be one Kubernetes object is not, or lacks its `apiVersion`, `kind` or name."},
	{ID: ruleid.NullElement, Severity: Error, Summary: "A list holds a null, which the provider cannot deploy."},
	{ID: ruleid.ProviderOrder, Severity: Error, Summary: "A construct is made before a provider that decides which one deploys it."},
	{ID: ruleid.Token, Severity: Error, Summary: "A token stands where the value must be known at synth."},
	{ID: ruleid.TooLarge, Severity: Error, Summary: "An object is too large to pass to kubectl."},
	{ID: ruleid.UndeclaredField, Severity: Error, Summary: "A field is one that the CRD does not declare, so the provider cannot send it."},
	{ID: ruleid.ZeroIsDefault, Severity: Error, Summary: "A field is 0 where the server would store its default instead."},
}
