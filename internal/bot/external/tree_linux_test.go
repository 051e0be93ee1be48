package external_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"spellcast/internal/testutil/process"
)

// escaping has a child leave its parent's process group, as a daemon does.
func escaping() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func TestNoProcessOutlivesTheDuel(t *testing.T) {
	for _, end := range []string{"sleep", "crash"} {
		tr := begin(t, "spawn", end)
		if tr.expect(t, "SW"); end == "crash" {
			if _, err := tr.ask(t.Context()); err == nil {
				t.Error("a child that holds the output open hides the crash")
			}
		}
		tr.Close()
		for _, pid := range strings.Fields(tr.stderr.String())[:2] {
			process.Eventually(t, "the end of process "+pid, func() bool {
				arguments, _ := os.ReadFile("/proc/" + pid + "/cmdline")
				return len(arguments) == 0
			})
		}
	}
}
