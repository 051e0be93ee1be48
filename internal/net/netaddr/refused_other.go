//go:build !windows

package netaddr

import "syscall"

// errConnectionRefused is the error from dialling an address on which nothing listens.
const errConnectionRefused = syscall.ECONNREFUSED
