package broker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"spellcast/internal/club/fight"
	"spellcast/internal/sys/fsutil"
)

const (
	// maxCacheSize is how many bytes of modules a worker keeps on disk.
	maxCacheSize = 512 << 20
	// minCacheTime is how long a module is kept after its use, in any case, so that the fight has time to load it.
	minCacheTime = time.Minute
)

// moduleFilePattern matches the name of a module's file. The cache touches no other file in its folder.
var moduleFilePattern = regexp.MustCompile(`^[0-9a-f]{64}\.wasm$`)

// A moduleCache is a folder of the modules that have been used most lately. A file's time is that of its latest use.
type moduleCache struct {
	dir     string
	maxSize int64
	// fetchMu keeps two fights from fetching the same module.
	fetchMu sync.Mutex
}

// path returns the file of the module that has a digest. It calls fetch if the file is missing or damaged.
func (c *moduleCache) path(digest string, fetch func() ([]byte, error)) (string, error) {
	name := digest + ".wasm"
	if !moduleFilePattern.MatchString(name) {
		return "", fmt.Errorf("%.80q is not a digest", digest)
	}
	path := filepath.Join(c.dir, name)
	if markUsed(path, digest) {
		return path, nil
	}
	c.fetchMu.Lock()
	defer c.fetchMu.Unlock()
	if markUsed(path, digest) {
		return path, nil
	}
	module, err := fetch()
	if err != nil {
		return "", err
	}
	if fight.Digest(module) != digest {
		return "", errors.New("what has arrived has another digest")
	}
	if err := c.makeRoom(int64(len(module))); err != nil {
		return "", err
	}
	return path, fsutil.WriteAtomic(path, module, false)
}

// markUsed sets the time of a file to now, and reports whether the file holds the module that has a digest.
func markUsed(path, digest string) bool {
	now := time.Now()
	if err := os.Chtimes(path, now, now); err != nil {
		return false
	}
	module, err := os.ReadFile(path)
	return err == nil && fight.Digest(module) == digest
}

// makeRoom removes the modules that have been unused for longest, until a module of a size fits in the cache.
func (c *moduleCache) makeRoom(size int64) error {
	entries, err := os.ReadDir(c.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		file, err := entry.Info() // This fails if another worker has just removed the file.
		if err == nil && moduleFilePattern.MatchString(file.Name()) {
			files = append(files, file)
			size += file.Size()
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files {
		if size <= c.maxSize || time.Since(file.ModTime()) < minCacheTime {
			break
		}
		if err := fsutil.Remove(filepath.Join(c.dir, file.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		size -= file.Size()
	}
	return nil
}
