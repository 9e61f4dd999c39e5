package basiccel

import (
	"github.com/fleetcdk/fleetcdk/schema"
)

// Full, if set, is Broken for the rules that this package does not know. Importing package check/cel sets it.
// That is the one call upward in the library: generated code asks for a full evaluator by that import alone,
// and a program that needs none must not compile one.
var Full func(expression string, self any, t *schema.Type) bool
