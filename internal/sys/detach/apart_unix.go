//go:build unix

package detach

import "syscall"

// Attributes gives a child a session of its own, which closing a terminal or pressing Ctrl+C in it does not end.
func Attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
