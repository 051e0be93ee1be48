package storage_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"spellcast/internal/sys/storage"
	"spellcast/internal/testutil/process"
)

// numberFile returns a file in dir that holds a number.
func numberFile(dir string) *storage.File[int] {
	decode := func(data []byte) (int, error) { return strconv.Atoi(string(data)) }
	return &storage.File[int]{Path: filepath.Join(dir, "number"), MaxSize: 8, Decode: decode}
}

// blockedFile returns a file that cannot be written until unblock is called, because its directory is a file.
func blockedFile(t *testing.T) (file *storage.File[int], unblock func()) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "dir")
	if err := os.WriteFile(dir, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return numberFile(dir), func() { _ = os.Remove(dir) }
}

func TestAnUnreadableFileIsNamedAndNeitherReplacedNorRemoved(t *testing.T) {
	for _, text := range []string{"", "seven", "123456789"} {
		file := numberFile(t.TempDir())
		if err := errors.Join(file.Write([]byte("7")), os.WriteFile(file.Path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
		err := file.Write([]byte("8"))
		if !storage.IsUnreadable(err) || !strings.Contains(err.Error(), file.Path) {
			t.Errorf("%q: Write returned %v", text, err)
		}
		file.Remove()
		aside, err := file.SetAside("bad")
		if kept, _ := os.ReadFile(aside); err != nil || string(kept) != text {
			t.Errorf("%q: %s holds %q: %v", text, aside, kept, err)
		}
		if err := file.Write([]byte("8")); err != nil {
			t.Errorf("%q: once it was set aside, Write returned %v", text, err)
		}
	}
}

func TestTheLatestFailedWriteIsRepeatedUnasked(t *testing.T) {
	file, unblock := blockedFile(t)
	var backlog storage.Backlog
	for _, text := range []string{"1", "2"} {
		if backlog.Write(file.Path, func() error { return file.Write([]byte(text)) }) == nil {
			t.Fatal("the write did not fail")
		}
	}
	unblock()
	process.Eventually(t, "the write", func() bool {
		data, _ := os.ReadFile(file.Path)
		return string(data) == "2"
	})
}

func TestClosingMakesALastAttemptAndNamesWhatIsLeft(t *testing.T) {
	var backlog storage.Backlog
	var followed []string
	add := func(file *storage.File[int]) {
		_ = backlog.Write(file.Path, func() error { return file.Write([]byte("1")) })
		backlog.After(file.Path, func() { followed = append(followed, file.Path) })
	}
	freed, unblockFreed := blockedFile(t)
	dropped, unblockDropped := blockedFile(t)
	stuck, _ := blockedFile(t)
	add(freed)
	add(dropped)
	add(stuck)
	backlog.Drop(dropped.Path)
	unblockFreed()
	unblockDropped()

	if err := backlog.Close(); err == nil || !strings.HasPrefix(err.Error(), stuck.Path) {
		t.Errorf("Close returned %v", err)
	}
	if !slices.Equal(followed, []string{freed.Path}) {
		t.Errorf("the writes that were followed up are %v", followed)
	}
	if _, err := dropped.Read(); err == nil {
		t.Error("a dropped write was repeated")
	}
}
