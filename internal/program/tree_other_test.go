//go:build !linux

package program_test

import "syscall"

func escaping() *syscall.SysProcAttr { return nil }
