// Package released holds code as the command of commit 654ab35 generated it, from testdata/gates.yaml and for one
// resource of the kubernetes provider. Users have committed the like, so it must keep working. Never generate it again.
package released
