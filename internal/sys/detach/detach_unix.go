//go:build unix

package detach

import "syscall"

// SysProcAttr returns attributes that start a child process in a new session, so that the child survives if the
// parent's terminal is closed or Ctrl+C is pressed in it.
func SysProcAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
