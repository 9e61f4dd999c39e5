package jsii

import (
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

// holdingMark is the address that f returns to in holding.
var holdingMark = func() uintptr {
	var frames [1]uintptr
	holding(func() { runtime.Callers(2, frames[:]) })
	return frames[0]
}()

func insideHolding() bool {
	var frames [32]uintptr
	for skip := 0; ; skip += len(frames) {
		n := runtime.Callers(skip, frames[:])
		if slices.Contains(frames[:n], holdingMark) {
			return true
		}
		if n < len(frames) {
			return false
		}
	}
}
