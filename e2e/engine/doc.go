// Package engine holds the Go engine to the npm packages cdktf and constructs: their output, their API, and
// the library's JavaScript half on top of them. Its tests do not run on the jsii engine.
package engine
