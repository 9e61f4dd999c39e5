// Package hive is the parent of one package for each kind of OpenShift Hive (hive.openshift.io/v1),
// named after the kind in lower case. A program compiles only the kinds that it imports.
package hive

//go:generate go run ../internal/cmd/kindsgen hive
