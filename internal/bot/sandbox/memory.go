package sandbox

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/tetratelabs/wazero/experimental"
)

// memoryCheckInterval is how often a child process measures its memory.
const memoryCheckInterval = 20 * time.Millisecond

// limitMemory makes the process exit if it comes to hold over maxProcessMemory. wazero itself sets no useful limit on
// tables, or on what it allocates to decode and compile a module.
func limitMemory() {
	setSystemMemoryLimit()
	// Garbage is collected only before it would count against the module. A collection is costly, because the collector
	// spins while it waits for the module's machine code to call the host.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(maxProcessMemory * 3 / 4)
	go func() {
		samples := []metrics.Sample{
			{Name: "/memory/classes/total:bytes"},
			{Name: "/memory/classes/heap/released:bytes"},
		}
		for range time.Tick(memoryCheckInterval) {
			metrics.Read(samples)
			if samples[0].Value.Uint64()-samples[1].Value.Uint64() > maxProcessMemory {
				os.Exit(statusOutOfMemory)
			}
		}
	}()
}

// A linearMemory has room for a module's largest memory from the start, so that growing copies nothing.
// The system supplies a page only once the module touches it.
type linearMemory []byte

func allocateLinearMemory(_, maxSize uint64) experimental.LinearMemory {
	return make(linearMemory, maxSize)
}

func (m linearMemory) Reallocate(size uint64) []byte { return m[:size] }

// Free does nothing, since the process ends with its module.
func (linearMemory) Free() {}
