package priority

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

func lower() {
	forEachThread(func(id int) { _ = unix.Setpriority(unix.PRIO_PROCESS, id, niceness) })
}

func lowerToIdle() {
	idle := unix.SchedAttr{Policy: unix.SCHED_IDLE, Nice: niceness}
	forEachThread(func(id int) { _ = unix.SchedSetAttr(id, &idle, 0) })
}

// forEachThread changes every thread, because on Linux each has a priority of its own. A new thread inherits its
// creator's, so the second pass finds any that a thread created during the first, before it was changed itself.
func forEachThread(change func(id int)) {
	for range 2 {
		threads, _ := os.ReadDir("/proc/self/task")
		for _, thread := range threads {
			if id, err := strconv.Atoi(thread.Name()); err == nil {
				change(id)
			}
		}
	}
}
