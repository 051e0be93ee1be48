package external

import (
	"os"

	"golang.org/x/sys/windows"
)

var ntSuspendProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtSuspendProcess")

// pauseProcess stops a process until resumeProcess is called. Both do nothing to a process that has ended.
func pauseProcess(process *os.Process) {
	_ = process.WithHandle(func(handle uintptr) { _, _, _ = ntSuspendProcess.Call(handle) })
}

func resumeProcess(process *os.Process) {
	_ = process.WithHandle(func(handle uintptr) { _, _, _ = ntResumeProcess.Call(handle) })
}
