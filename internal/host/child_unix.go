//go:build unix

package host

import "syscall"

// apart gives a child a session of its own, which closing a terminal or pressing Ctrl+C in it does not end.
func apart() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
