package filelock

import (
	"context"
	"sync"
	"syscall/js"
	"time"

	"spellcast/internal/sys/jsutil"
)

// A Lock is a lock that the page's storage.js keeps. Its methods are those of the desktop's lock that the game uses.
type Lock struct {
	path string

	// mu guards isHeld.
	mu     sync.Mutex
	isHeld bool
}

// New returns the lock with that path.
func New(path string) *Lock { return &Lock{path: path} }

// IsHeld reports whether any tab, including this one, holds the lock at path.
func IsHeld(path string) bool {
	isHeld, _ := callStorage("isLocked", path)
	return isHeld
}

// callStorage calls one of the functions for locks in storage.js, and waits for its answer.
func callStorage(function, path string) (bool, error) {
	answer, err := jsutil.Await(js.Global().Get("spellcastStorage").Call(function, path))
	return answer.Truthy(), err
}

// Path returns the path that names the lock.
func (l *Lock) Path() string { return l.path }

// TryLock takes the lock if it is free, and reports whether l now holds it.
func (l *Lock) TryLock() (bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.isHeld {
		return true, nil
	}
	var err error
	l.isHeld, err = callStorage("tryLock", l.path)
	return l.isHeld, err
}

// TryLockContext repeats TryLock at an interval, until it succeeds or fails, or the context ends.
func (l *Lock) TryLockContext(ctx context.Context, interval time.Duration) (bool, error) {
	for {
		if isHeld, err := l.TryLock(); isHeld || err != nil {
			return isHeld, err
		}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-time.After(interval):
		}
	}
}

// Close releases the lock, if l holds it.
func (l *Lock) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.isHeld {
		return nil
	}
	l.isHeld = false
	_, err := callStorage("unlock", l.path)
	return err
}
