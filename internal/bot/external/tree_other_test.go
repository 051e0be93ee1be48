//go:build !linux

package external_test

import "syscall"

func escaping() *syscall.SysProcAttr { return nil }
