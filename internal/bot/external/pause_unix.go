//go:build unix

package external

import (
	"os"
	"syscall"
)

// pauseProcess stops a process until resumeProcess is called. Both do nothing to a process that has ended.
func pauseProcess(process *os.Process) { _ = process.Signal(syscall.SIGSTOP) }

func resumeProcess(process *os.Process) { _ = process.Signal(syscall.SIGCONT) }
