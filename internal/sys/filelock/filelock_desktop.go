//go:build !js

package filelock

import (
	"os"

	"github.com/gofrs/flock"
)

// A Lock is the operating system's lock on a file.
type Lock = flock.Flock

// New returns the lock on the file at path, which is created when the lock is first tried.
func New(path string) *Lock { return flock.New(path) }

// IsHeld reports whether any process, including this one, holds the lock at path. It takes a free lock for a moment.
func IsHeld(path string) bool {
	probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
	acquired, err := probe.TryRLock()
	_ = probe.Close()
	return err == nil && !acquired
}
