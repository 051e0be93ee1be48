//go:build !linux

package external_test

import "syscall"

// leaveProcessGroup returns nil, since only the Linux test has a child leave its process group.
func leaveProcessGroup() *syscall.SysProcAttr { return nil }
