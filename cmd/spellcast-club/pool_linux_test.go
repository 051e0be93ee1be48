package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"

	"spellcast/internal/testutil/process"
)

func TestAWorkerUsesOnlyIdleTimeAndEndsWithItsClub(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	address, cmd := process.ServeClub(t, data)
	response, err := http.PostForm(address+"ladder/fights", url.Values{"first": {"1"}, "second": {"2"}})
	must(t, err)
	must(t, response.Body.Close())

	workers := func() []int { return process.WithArguments("--fight-worker", data+"/") }
	process.Eventually(t, "a worker with the idle policy", func() bool {
		return slices.ContainsFunc(workers(), func(id int) bool {
			attributes, err := unix.SchedGetAttr(id, 0)
			return err == nil && attributes.Policy == unix.SCHED_IDLE
		})
	})
	// The worker's threads get the ordinary policy back if they may, so that other tests cannot keep it from exiting.
	for _, id := range workers() {
		threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", id))
		for _, thread := range threads {
			threadID, _ := strconv.Atoi(thread.Name())
			_ = unix.SchedSetAttr(threadID, &unix.SchedAttr{Policy: unix.SCHED_NORMAL}, 0)
		}
	}
	must(t, cmd.Process.Kill())
	process.Eventually(t, "the worker to end", func() bool { return len(workers()) == 0 })
}
