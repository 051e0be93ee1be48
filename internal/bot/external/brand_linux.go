package external

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// brand has a program die with us, and marks its environment. By that mark, the
// function that it returns finds and kills those of its children who have left its group.
func brand(cmd *exec.Cmd) (killStrays func()) {
	mark := "SPELLCAST_BOT=" + rand.Text()
	cmd.Env, cmd.SysProcAttr.Pdeathsig = append(cmd.Environ(), mark), syscall.SIGKILL
	return func() {
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil {
				if environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environment, []byte(mark)) {
					_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended already
				}
			}
		}
	}
}
