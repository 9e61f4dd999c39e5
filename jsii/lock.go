package jsii

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
)

var kernel sync.Mutex

// Exclusive runs f while no other goroutine uses the jsii kernel through this library. Calls may nest.
//
// The kernel serves one caller at a time and has no lock. This library's constructors and typed accessors
// take this one themselves. cdktf's own functions, and the methods that constructs inherit from cdktf,
// do not: where goroutines build constructs side by side, call those inside Exclusive.
// The Go engine has locks of its own, and does not need that.
func Exclusive(f func()) {
	if !kernel.TryLock() {
		if insideHolding() {
			f()
			return
		}
		kernel.Lock()
	}
	defer kernel.Unlock()
	holding(f)
}

// holding marks the stack of the goroutine that has the lock. The kernel calls back into Go on that
// goroutine, and the callback may call the kernel again.
//
//go:noinline
func holding(f func()) { f() }

func insideHolding() bool {
	entry := reflect.ValueOf(holding).Pointer()
	var frames [32]uintptr
	for skip := 0; ; skip += len(frames) {
		n := runtime.Callers(skip, frames[:])
		if slices.ContainsFunc(frames[:n], func(pc uintptr) bool { return runtime.FuncForPC(pc-1).Entry() == entry }) {
			return true
		}
		if n < len(frames) {
			return false
		}
	}
}
