//go:build !js

package sound

import (
	"context"
	"crypto/sha256"
	"fmt"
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

// A duelLock chooses, among the windows on this computer that show one duel, the window that plays the shared cues.
// That window is the one that holds an exclusive lock on a file.
type duelLock struct {
	dir     string
	duelKey string
	file    *flock.Flock // nil until tryAcquire is called for the current duel
}

func newDuelLock(dir string) duelLock { return duelLock{dir: dir} }

// setDuel says which duel the window shows, and releases the lock of any other duel.
func (l *duelLock) setDuel(key string) {
	if key != l.duelKey {
		l.release()
		l.duelKey = key
	}
}

// tryAcquire reports whether this window is to play the shared cues. It takes the lock if no other window holds it.
func (l *duelLock) tryAcquire() bool {
	if l.duelKey == "" {
		return true
	}
	if l.file == nil {
		_ = os.MkdirAll(l.dir, 0o750) // a failure shows when the file is locked
		// All duels share 256 lock files, so that the files never need to be removed.
		hash := sha256.Sum256([]byte(l.duelKey))
		l.file = flock.New(filepath.Join(l.dir, fmt.Sprintf("sound-%02x.lock", hash[0])))
	}
	isHeld, err := l.file.TryLock()
	return isHeld || err != nil // if locking is impossible, it is better to hear a cue twice than never
}

// release lets another window take the lock.
func (l *duelLock) release() {
	if l.file != nil {
		_ = l.file.Close()
		l.file = nil
	}
}
