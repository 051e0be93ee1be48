//go:build !race

package sandbox

import (
	"os"
	"syscall"
)

// maxMappedMemory is the most writable memory that the process may map. It exceeds maxProcessMemory, since Go keeps
// memory mapped after giving it back to the system.
const maxMappedMemory = 2 * maxProcessMemory

// setSystemMemoryLimit has the kernel refuse an allocation that could do harm before the process next measures its
// memory. It also makes the process the first to be killed if the whole machine runs short.
func setSystemMemoryLimit() {
	// Setting the limit fails only if the limit is lower already.
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: maxMappedMemory, Max: maxMappedMemory})
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) // A container may have no writable /proc.
}
