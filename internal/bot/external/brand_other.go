//go:build unix && !linux

package external

import "os/exec"

// brand does nothing here, so a child that leaves the program's group is not found.
func brand(*exec.Cmd) (killStrays func()) { return func() {} }
