package sandbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
)

const (
	// CacheVariable is the environment variable that names the folder in which compiled modules are kept.
	CacheVariable = "SPELLCAST_CACHE"
	// maxCacheSize is the most bytes that are kept in that folder.
	maxCacheSize = 1 << 30
	// entryExtension ends the name of each module's own folder in the cache. Nothing else is ever removed.
	entryExtension = ".compiled"
)

// CacheDir returns the folder in which compiled modules are kept.
func CacheDir() (string, error) {
	if dir := os.Getenv(CacheVariable); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "spellcast"), err
}

// compileWithCache compiles a module through the cache on disk. Processes share the cache with no lock: wazero writes
// each file atomically, and a file that vanishes is only compiled again.
func compileWithCache(ctx context.Context, module []byte) (program, error) {
	dir, err := CacheDir()
	if err != nil {
		return program{}, err
	}
	entry := filepath.Join(dir, fmt.Sprintf("%x%s", sha256.Sum256(module), entryExtension))
	sizeBefore := totalSize(entry)
	cache, err := wazero.NewCompilationCacheWithDir(entry)
	if err != nil {
		return program{}, err
	}
	p, err := compile(ctx, module, cache)
	if err != nil {
		_ = os.RemoveAll(entry) // The entry may be damaged.
		return program{}, err
	}
	_ = os.Chtimes(entry, time.Time{}, time.Now()) // The time decides only which entries are removed first.
	if totalSize(entry) > sizeBefore {
		trimCache(dir, maxCacheSize)
	}
	return p, nil
}

// trimCache removes the least recently used entries of the cache in dir, until the others fit in maxSize bytes.
func trimCache(dir string, maxSize int64) {
	var entries []fs.FileInfo
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && filepath.Ext(file.Name()) == entryExtension {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		size += totalSize(path)
		if size > maxSize {
			_ = os.RemoveAll(path) // The next process that adds an entry tries again.
		}
	}
}

// totalSize returns the bytes in a folder and everything beneath it, or 0 if there is no such folder.
func totalSize(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size
}
