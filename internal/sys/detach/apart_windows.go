package detach

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// SysProcAttr gives a child a console of its own that is never shown, which closing ours or pressing Ctrl+C in it does not end.
func SysProcAttr() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
