//go:build unix && !linux

package external

import "os/exec"

// trackStrays does nothing on this system, so a descendant that leaves the program's process group is not killed.
func trackStrays(*exec.Cmd) (killStrays func()) { return func() {} }
