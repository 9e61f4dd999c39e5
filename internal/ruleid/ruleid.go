// Package ruleid spells the ids of the rules that are named outside package check, which lists and describes
// them all. Every other id is spelt where its rule is defined. An id never changes.
//
// The folder is a leaf: it imports nothing else of this module.
package ruleid

// The rules that only constructs report.
const (
	AzureRetired      = "azure/retired"
	UnmatchedSelector = "fleet/unmatched-selector"
	BadSuppression    = "input/bad-suppression"
	DetachedSetter    = "input/detached-setter"
	InvalidValue      = "input/invalid-value"
	NilElement        = "input/nil-element"
	WrongType         = "input/wrong-type"
	BadOption         = "manifest/bad-option"
	NoKubeconfig      = "manifest/no-kubeconfig"
	NoNamespace       = "manifest/no-namespace"
	NotAnObject       = "manifest/not-an-object"
	NullElement       = "manifest/null-element"
	ProviderOrder     = "manifest/provider-order"
	Token             = "manifest/token"
	TooLarge          = "manifest/too-large"
	UndeclaredField   = "manifest/undeclared-field"
	ZeroIsDefault     = "manifest/zero-is-default"
)

// The rules that reading files reports.
const (
	DeletesWorkloads = "plan/deletes-workloads"
	NotBuilt         = "file/not-built"
	Unreadable       = "file/unreadable"
)

// The rules that both the checks and the ARM constructs report.
const (
	AzureConflict = "azure/conflict"
	Pattern       = "schema/pattern"
	Required      = "schema/required"
)

// HivePlatform is the rule that the tests of random objects switch off.
const HivePlatform = "hive/platform"
