package priority

import "golang.org/x/sys/windows"

func lower() {
	_ = windows.SetPriorityClass(windows.CurrentProcess(), windows.BELOW_NORMAL_PRIORITY_CLASS)
}

func lowerToIdle() { lower() }
