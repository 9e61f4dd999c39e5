// Package testing holds what tests share: helpers, generators of random input, a real API server, and tests
// and programs that belong to no one package.
//
// The folder may import anything but internal/cmd. Only tests and those programs import it.
package testing
