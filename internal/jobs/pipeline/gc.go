package pipeline

import "runtime"

// RelaxGC has the collector wait for more garbage, until restore is called. A
// capture is megabytes that die at once, so a small heap would be collected for
// each one. The ballast is never touched and so takes no real memory.
func RelaxGC() (restore func()) {
	ballast := make([]byte, 48<<20)
	return func() { runtime.KeepAlive(ballast) }
}
