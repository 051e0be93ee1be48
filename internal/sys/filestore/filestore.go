// Package filestore keeps small JSON files in a directory, each locked by one process at a time.
package filestore

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"spellcast/internal/sys/fsutil"

	"github.com/gofrs/flock"
)

const (
	folderFormat = 1
	nameTime     = "20060102-150405.000-"
	// claimTime outlasts the moment for which Held takes a lock to try it.
	claimTime = 200 * time.Millisecond
)

// errHeld is the error for a file that a running process is in charge of.
var errHeld = errors.New("it is open in another Spellcast")

// A Store is the path of one that keeps structs as small JSON files, each in
// the charge of one process at a time. The system ends that charge if the process dies.
type Store[T any] string

// UniqueName returns a name that no file has, and that sorts after those made before it.
func UniqueName() string {
	return time.Now().UTC().Format(nameTime) + strings.ToLower(rand.Text()[:8])
}

// TimeOfName returns when NewName made a name, or the zero time if it did not.
func TimeOfName(name string) time.Time {
	made, _ := time.Parse(nameTime, name[:min(len(name), len(nameTime))])
	return made.Local()
}

func (f Store[T]) path(name string) string {
	return filepath.Join(string(f), filepath.Base(name)+".json")
}

// Names lists the files, oldest first.
func (f Store[T]) Names() (names []string) {
	entries, _ := os.ReadDir(string(f)) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".json"); ok && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names
}

// Read reads a file, whoever is in charge of it.
func (f Store[T]) Read(name string) (v T, err error) {
	var head struct {
		Format int `json:"format"`
	}
	data, err := fsutil.ReadLimited(f.path(name), 64<<10)
	if err == nil {
		data = []byte(fsutil.DecodeText(data))
		err = json.Unmarshal(data, &head)
	}
	if err == nil && head.Format > folderFormat {
		err = errors.New("it is from a newer Spellcast")
	} else if err == nil {
		err = json.Unmarshal(data, &v)
	}
	if err != nil {
		return v, fmt.Errorf("%s cannot be read: %w", f.path(name), err)
	}
	return v, nil
}

// IsLocked reports whether some process is in charge of a file.
func (f Store[T]) IsLocked(name string) bool {
	lock := flock.New(f.path(name)+".lock", flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Close()
	return !free && err == nil
}

// A LockedFile is the charge of one file. The nil Claim keeps nothing.
type LockedFile[T any] struct {
	path string
	lock *flock.Flock
}

// Lock takes charge of a file, which need not exist yet. Its only error is
// errHeld: a disk that cannot keep a lock must not stop a duel.
func (f Store[T]) Lock(name string) (*LockedFile[T], error) {
	c := &LockedFile[T]{f.path(name), flock.New(f.path(name) + ".lock")}
	_ = os.MkdirAll(string(f), 0o750)
	ctx, cancel := context.WithTimeout(context.Background(), claimTime)
	defer cancel()
	if _, err := c.lock.TryLockContext(ctx, claimTime/20); errors.Is(err, context.DeadlineExceeded) && f.IsLocked(name) {
		return nil, errHeld
	}
	return c, nil
}

// Write replaces the file.
func (c *LockedFile[T]) Write(v T) error {
	if c == nil {
		return nil
	}
	fields, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return fsutil.WriteAtomic(c.path, fmt.Appendf(nil, "{\"format\":%d,%s\n", folderFormat, fields[1:]), false)
}

// Unlock gives up the charge, and leaves the file for whoever comes next.
func (c *LockedFile[T]) Unlock() {
	if c != nil {
		_ = c.lock.Close()
	}
}

// Remove deletes the file, and gives up the charge.
func (c *LockedFile[T]) Remove() {
	if c != nil {
		_ = fsutil.Remove(c.path)
		c.Unlock()
		_ = os.Remove(c.lock.Path()) // only now, since Windows removes no open file
	}
}
