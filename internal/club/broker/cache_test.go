package broker

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spellcast/internal/club/fight"
	"spellcast/internal/sys/fsutil"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// use asks a cache for a module. It returns the module's file, and whether the module had to be fetched.
func use(t *testing.T, cache *moduleCache, module string) (path string, wasFetched bool) {
	t.Helper()
	path, err := cache.path(fight.Digest([]byte(module)), func() ([]byte, error) {
		wasFetched = true
		return []byte(module), nil
	})
	must(t, err)
	if stored, err := os.ReadFile(path); err != nil || string(stored) != module {
		t.Fatalf("the file of %q holds %q: %v", module, stored, err)
	}
	return path, wasFetched
}

func TestAModuleIsFetchedOnlyIfItsFileIsMissingOrDamaged(t *testing.T) {
	cache := &moduleCache{dir: t.TempDir(), maxSize: 100}
	path, _ := use(t, cache, "module")
	if _, wasFetched := use(t, cache, "module"); wasFetched {
		t.Error("the module was fetched twice")
	}
	must(t, os.WriteFile(path, []byte("mod"), 0o600))
	if _, wasFetched := use(t, cache, "module"); !wasFetched {
		t.Error("the damaged module was not fetched")
	}
}

func TestTheCacheRefusesAModuleThatDoesNotMatchItsDigest(t *testing.T) {
	cache := &moduleCache{dir: t.TempDir(), maxSize: 100}
	for digest, want := range map[string]string{
		fight.Digest([]byte("this")): "another digest",
		"../this":                    "not a digest",
	} {
		_, err := cache.path(digest, func() ([]byte, error) { return []byte("that"), nil })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v", digest, err)
		}
	}
	if files, _ := os.ReadDir(cache.dir); len(files) > 0 {
		t.Errorf("the cache holds %v", files)
	}
}

func TestAFullCacheRemovesTheModuleThatWasUsedLongestAgo(t *testing.T) {
	cache := &moduleCache{dir: t.TempDir(), maxSize: 12}
	notes := filepath.Join(cache.dir, "notes.wasm")
	must(t, os.WriteFile(notes, []byte("This file is not the cache's."), 0o600))
	first, _ := use(t, cache, "1111")
	second, _ := use(t, cache, "2222")
	third, _ := use(t, cache, "3333")
	for i, path := range []string{notes, first, second, third} {
		used := time.Now().Add(time.Duration(i-9) * time.Hour)
		must(t, os.Chtimes(path, used, used))
	}
	use(t, cache, "1111")
	use(t, cache, "4444")
	for path, want := range map[string]bool{notes: true, first: true, second: false, third: true} {
		if fsutil.Exists(path) != want {
			t.Errorf("%s should exist: %v", path, want)
		}
	}
}
