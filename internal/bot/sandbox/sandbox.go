// Package sandbox runs a WebAssembly module that nobody vouches for, as a WASI program with no files, network or
// environment. docs/sandbox.md lists its limits.
//
// Each module runs in a child process of the current executable. wazero's compiler can be neither interrupted nor held
// to a memory limit, and the checks that would let compiled code be interrupted make that code several times slower.
// A process can be limited, paused and killed at no such cost.
//
// The child's first line of output is blank if the module has been compiled, and otherwise says why it cannot be run.
// From then on, the child's standard streams are the module's.
package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
)

const (
	// MaxModuleSize is the most bytes in a module.
	MaxModuleSize = 16 << 20
	// maxLinearMemory is the most bytes to which a module's memory can grow.
	maxLinearMemory = 256 << 20
	// maxProcessMemory is the most bytes that the child process may hold, which includes the compiler's memory and the
	// module's memory, tables and call stack.
	maxProcessMemory = 768 << 20
)

// childFlag is the first argument of a child process.
const childFlag = "--sandbox-child"

// These are the exit statuses of a child process.
const (
	statusExited = 0
	// statusOutOfMemory is also the status with which the Go runtime exits if the system refuses it memory.
	statusOutOfMemory = 2
	statusRefused     = 3
	statusFailed      = 4
	statusTrapped     = 5
)

// ChildCommand returns the program and arguments of a child process that runs the module in a file.
// The current executable must call [RunIfChild].
func ChildCommand(path string, args []string) ([]string, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return append([]string{executable, childFlag, path}, args...), nil
}

// StartError returns the error that a child's first line reports, or nil if the module is ready.
func StartError(firstLine []byte) error {
	if reason := bytes.TrimSpace(firstLine); len(reason) > 0 {
		return errors.New(string(reason))
	}
	return nil
}

// ExitError says why a child process has ended. The details are on the child's standard error.
func ExitError(state *os.ProcessState) error {
	switch state.ExitCode() {
	case statusExited:
		return errors.New("the module exited in mid-duel")
	case statusFailed:
		return errors.New("the module exited with an error in mid-duel")
	case statusTrapped:
		return errors.New("the module trapped")
	case statusOutOfMemory:
		return fmt.Errorf("the module needed over %d MiB of memory", maxProcessMemory>>20)
	default:
		return fmt.Errorf("the module's process ended (%v)", state)
	}
}
