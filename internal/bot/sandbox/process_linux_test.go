package sandbox_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/wasmtest"
)

// findProcess returns the id of the process that runs the module in a file, or 0 if there is none.
func findProcess(module string) int {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if words, _ := os.ReadFile(path); strings.Contains(string(words), module) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			return pid
		}
	}
	return 0
}

func TestAModuleIsStoppedBetweenQuestionsAndGoneAfterItsDuel(t *testing.T) {
	path := wasmtest.File(t, wasmtest.Spinner())
	b := start(t, path, "")
	b.expectAnswer(t)
	pid := findProcess(path)
	process.Eventually(t, "the module to be stopped", func() bool {
		status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
		return strings.Contains(string(status), "T (stopped)")
	})
	b.Close()
	if findProcess(path) != 0 {
		t.Error("the module has outlived its duel")
	}
}

func TestAModuleDoesNotForfeitByTheSignalThatStopsAService(t *testing.T) {
	path := wasmtest.File(t, wasmtest.Player())
	b := start(t, path, "")
	b.expectAnswer(t)
	pid := findProcess(path)
	if pid == 0 {
		t.Fatal("the module has no process")
	}
	if err := syscall.Kill(pid, syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	b.expectAnswer(t)
	b.expectGoodConduct(t)
}
