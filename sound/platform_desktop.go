//go:build !js

package sound

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gofrs/flock"

	"spellcast/internal/sys/detach"
)

// runProbe runs ProbeDevice in a child process, and returns an error if the probe fails. The child's output, such as
// the warnings of the system's audio libraries, is discarded.
func runProbe(ctx context.Context, executable string) error {
	if isVMGuest {
		return nil
	}
	probe := exec.CommandContext(ctx, executable, ProbeCommand)
	probe.SysProcAttr = detach.SysProcAttr()
	return probe.Run()
}

// A windowLock chooses one of the windows on this computer to play a sound that they all could play. That window is
// the one that holds an exclusive lock on a file.
type windowLock struct {
	dir, name string
	file      *flock.Flock // nil until tryAcquire is called for the current name
}

func newWindowLock(dir string) windowLock { return windowLock{dir: dir} }

// setName names the file to lock, and releases any other file. An empty name means that no other window competes.
func (l *windowLock) setName(name string) {
	if name != l.name {
		l.release()
		l.name = name
	}
}

// tryAcquire reports whether this window is the chosen one. It takes the lock if no other window holds it.
func (l *windowLock) tryAcquire() bool {
	if l.name == "" {
		return true
	}
	if l.file == nil {
		_ = os.MkdirAll(l.dir, 0o750) // a failure shows when the file is locked
		l.file = flock.New(filepath.Join(l.dir, l.name))
	}
	isHeld, err := l.file.TryLock()
	return isHeld || err != nil // if locking is impossible, it is better to hear a sound twice than never
}

// release lets another window take the lock.
func (l *windowLock) release() {
	if l.file != nil {
		_ = l.file.Close()
		l.file = nil
	}
}
