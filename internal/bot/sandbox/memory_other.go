//go:build !linux

package sandbox

// setSystemMemoryLimit does nothing on this system, where the process relies on measuring its own memory.
func setSystemMemoryLimit() {}
