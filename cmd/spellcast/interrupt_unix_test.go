//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"spellcast/internal/testutil/process"
)

// The output is far larger than a pipe holds, and is read no further than its first line. So a command that ignored
// the signal would never end.
func TestCtrlCStopsACommandThatPrintsADuel(t *testing.T) {
	script := filepath.Join(t.TempDir(), "long.duel")
	writeFile(t, script, "wizards Ann Bob\nlimit 30000\n"+strings.Repeat("-- | --\n", 30000))
	for _, args := range []string{"referee", "referee --json", "replay --text", "replay --script"} {
		cmd := process.Command(t, append(strings.Fields(args), script)...)
		process.FirstLine(t, cmd)
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		watchdog := time.AfterFunc(process.Timeout, func() { _ = cmd.Process.Signal(syscall.SIGKILL) })
		_ = cmd.Wait() // The exit code tells of the failure.
		watchdog.Stop()
		said := cmd.Stderr.(*process.Log).String()
		if code := cmd.ProcessState.ExitCode(); code != 1 || said != "spellcast: interrupted\n" {
			t.Errorf("%s: exit %d, %q", args, code, said)
		}
	}
}
