// Package replayfile opens, lists and exports the files of past duels on this machine.
package replayfile

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/fsutil"
)

// Open reads a record or a script, whichever the file holds. The seed is for the rolls that a script leaves open.
func Open(path string, seed uint64) (*replay.Duel, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return replay.Decode(path, data, seed)
}

// OpenToWatch is like Open, but refuses a duel that the window cannot show.
func OpenToWatch(path string, seed uint64) (*replay.Duel, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return replay.DecodeToWatch(path, data, seed)
}

func read(path string) ([]byte, error) {
	data, err := fsutil.ReadLimited(path, record.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return data, nil
}

// IsDuel reports whether a file is named as a record or a script is.
func IsDuel(path string) bool {
	return replay.HasRecordExtension(path) || strings.EqualFold(filepath.Ext(path), ".duel")
}

// List returns the paths of the duels that are kept in a home, the last played first.
func List(home string) (paths []string) {
	folder, played := record.Dir(home), map[string]time.Time{}
	entries, _ := os.ReadDir(folder) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if !IsDuel(path) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths, played[path] = append(paths, path), info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(played[b].Compare(played[a]), cmp.Compare(b, a)) })
	return paths
}

// Export writes the duel's script in a home, over no other, and returns the path.
func Export(d *replay.Duel, home string) (string, error) {
	text, err := d.Script()
	if err != nil {
		return "", err
	}
	path := filepath.Join(home, "scripts", d.Name()+".duel")
	for n := 2; ; n++ {
		if old, _ := fsutil.ReadLimited(path, duelscript.MaxSize); bytes.Equal(old, text) || !exists(path) {
			break
		}
		path = filepath.Join(home, "scripts", fmt.Sprint(d.Name(), "-", n, ".duel"))
	}
	if err := fsutil.WriteAtomic(path, text, false); err != nil {
		return "", fmt.Errorf("%s cannot be written: %w", path, fsutil.UnwrapPath(err))
	}
	return path, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
