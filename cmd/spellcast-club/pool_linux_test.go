package main

import (
	"net/http"
	"net/url"
	"slices"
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
	// The worker gets the ordinary policy back if it may, so that other tests cannot keep it from exiting.
	for _, id := range workers() {
		_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: unix.SCHED_NORMAL}, 0)
	}
	process.Kill(cmd)
	process.Eventually(t, "the worker to end", func() bool { return len(workers()) == 0 })
}
