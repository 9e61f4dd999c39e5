// Package cmd holds the programs behind `go generate` and `make demo`.
//
// The folder may import anything, and nothing imports it.
package cmd
