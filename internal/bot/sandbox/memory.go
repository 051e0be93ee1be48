package sandbox

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// memoryCheckInterval is how often a child process measures its memory.
const memoryCheckInterval = 20 * time.Millisecond

// limitMemory makes the process exit if it comes to hold over maxProcessMemory. wazero itself sets no useful limit on
// tables, or on what it allocates to decode and compile a module.
func limitMemory() {
	setSystemMemoryLimit()
	debug.SetMemoryLimit(maxProcessMemory * 3 / 4) // Garbage is collected before it can count against the module.
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for range time.Tick(memoryCheckInterval) {
			metrics.Read(samples)
			if samples[0].Value.Uint64()-samples[1].Value.Uint64() > maxProcessMemory {
				os.Exit(statusOutOfMemory)
			}
		}
	}()
}
