// Package tf knows Terraform's text: it scans templates and the code in them, escapes text, and tells cdktf's
// tokens by their marks. Below it, tree holds values with tokens in them, and goname has cdktf's casing.
//
// The folder is a leaf: it imports nothing else of this module.
package tf
