package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestTrimmingRemovesOnlyTheLeastRecentlyUsedEntries(t *testing.T) {
	dir := t.TempDir()
	for age, name := range []string{"b.compiled", "c.compiled", "a.compiled", "photographs"} {
		entry := filepath.Join(dir, name)
		if err := os.Mkdir(entry, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(entry, "code"), make([]byte, 100_000), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(entry, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	trimCache(dir, 250_000)
	var left []string
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		left = append(left, file.Name())
	}
	if want := []string{"b.compiled", "c.compiled", "photographs"}; !slices.Equal(left, want) {
		t.Errorf("the cache holds %v, not %v", left, want)
	}
}
