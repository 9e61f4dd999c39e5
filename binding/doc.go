// Package binding is the runtime of generated constructs. Generated code imports it; programs rarely do.
//
// A construct's values live in Go, as a tree: map[string]any and []any over string, float64, bool and nil,
// keyed by wire names, with [Live] and [Call] for what JSON cannot hold. Strings are Terraform templates
// and may hold cdktf's tokens. One message to the engine makes the construct, and one more follows each
// change. References are paths, and reach the engine only to become tokens.
//
// A [Carrier] lets a typed construct stand on a generic Terraform resource.
package binding
