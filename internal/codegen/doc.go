// Package codegen holds what reads schemas and writes Go. openapi and provider read schemas into the model, kinds
// describes a kind's constructs, emit writes their code, and generate their files. catalog finds the library's
// own models, importer turns YAML into Go, and scaffold starts a project.
//
// Of this module, the folder may import check, schema, the leaves and the embedded models. It imports no engine.
package codegen
