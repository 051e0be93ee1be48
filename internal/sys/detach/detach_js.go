package detach

import "syscall"

// SysProcAttr returns no attributes, because a browser starts no process.
func SysProcAttr() *syscall.SysProcAttr { return nil }
