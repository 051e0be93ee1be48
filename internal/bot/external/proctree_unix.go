//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startProcessTree starts a program in a process group of its own.
// It returns a function that kills the program and its descendants.
func startProcessTree(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	killStrays := trackStrays(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // The group may be empty already.
		killStrays()
	}, nil
}
