package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

// countOpenFiles returns how many of this process's descriptors are for files under a directory.
func countOpenFiles(dir string) int {
	dir, _ = filepath.EvalSymlinks(dir)
	links, _ := filepath.Glob("/proc/self/fd/*")
	count := 0
	for _, link := range links {
		if target, _ := os.Readlink(link); strings.HasPrefix(target, dir) {
			count++
		}
	}
	return count
}

func TestAPausedTableHoldsNoDescriptor(t *testing.T) {
	config := newSavingConfig(t, 0)
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann, _ := pauseInTurnTwo(t, addr)
	process.Eventually(t, "the closing of the files", func() bool { return countOpenFiles(config.Home) == 0 })
	stop()

	addr = serve(t, config)
	if n := countOpenFiles(config.Home); n != 0 {
		t.Errorf("a restarted server has %d files open", n)
	}
	ann.resume(addr)
	if countOpenFiles(config.Home) == 0 {
		t.Error("a table that is being played has no file open either")
	}
}
