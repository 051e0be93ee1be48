//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startTree starts a program in a process group of its own, and returns what kills it and its children.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	killStrays := brand(cmd)
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // there may be none left
		killStrays()
	}, cmd.Start()
}
