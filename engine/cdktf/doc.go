// Package cdktf is fleetcdk's Go engine: the Go API of CDK for Terraform 0.21 in plain Go, with no Node and no jsii.
// Two replace lines put it, and the constructs module beside it, in the place of the upstream modules.
// The manual's page on engines has them, with what is left out and where the output differs.
//
// Arguments are copied on entry, and results of type any have JSON's shapes. Goroutines may build constructs
// side by side, and synthesize different Apps. A mistake panics with an error that starts with the user's file and line.
//
// Each New…_Override constructor takes a pointer to a struct that embeds the class's interface, and calls
// that struct's methods in the place of the class's own.
package cdktf

// version is that of the cdktf whose behaviour this is. The cdktf CLI compares it with its own.
const version = "0.21.0"
