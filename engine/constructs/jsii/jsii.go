// Package jsii stands where jsii's generated bindings load constructs into the kernel, which this engine does not have.
package jsii

import "github.com/aws/constructs-go/constructs/v10/kit"

// Initialize is the first thing that such bindings call. It panics with what to do.
func Initialize() { panic(kit.ErrBindings) }
