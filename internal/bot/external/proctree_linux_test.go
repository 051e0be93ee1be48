package external_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"spellcast/internal/testutil/process"
)

// leaveProcessGroup returns attributes that make a child leave its parent's process group, as a daemon does.
func leaveProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func TestNoProcessOutlivesTheDuel(t *testing.T) {
	for _, lastAction := range []string{"sleep", "crash"} {
		b := newFakeBot(t, "spawn", lastAction)
		b.expect(t, "SW")
		if lastAction == "crash" {
			if _, err := b.ask(t.Context()); err == nil {
				t.Error("a child that holds the output open hides the crash")
			}
		}
		b.Close()
		for _, pid := range strings.Fields(b.stderr.String())[:2] {
			process.Eventually(t, "the end of process "+pid, func() bool {
				arguments, _ := os.ReadFile("/proc/" + pid + "/cmdline")
				return len(arguments) == 0
			})
		}
	}
}
