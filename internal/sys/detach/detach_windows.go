package detach

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// SysProcAttr returns attributes that start a child process with a hidden console of its own, so that the child
// survives if the parent's console is closed or Ctrl+C is pressed in it.
func SysProcAttr() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
