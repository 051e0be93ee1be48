//go:build unix

package detach

import "syscall"

// SysProcAttr gives a child a session of its own, which closing a terminal or pressing Ctrl+C in it does not end.
func SysProcAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
