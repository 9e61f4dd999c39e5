//go:build !linux

package testcluster

import "os/exec"

// endWithParent needs Linux.
func endWithParent(*exec.Cmd) {}
