//go:build !linux || race

package sandbox

// setSystemMemoryLimit does nothing here, so the process relies on measuring its own memory. Linux's limit is not used
// with the race detector, because that maps several times the memory that the process holds.
func setSystemMemoryLimit() {}
