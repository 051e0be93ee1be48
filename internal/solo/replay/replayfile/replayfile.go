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

const scriptExtension = ".duel"

// Open reads a record or a script, whichever the file holds. The seed supplies the rolls that a script does not write.
func Open(path string, seed uint64) (*replay.Duel, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return replay.Decode(path, data, seed)
}

// OpenToWatch is like [Open], but refuses a duel that is too short or too long for the window to replay.
func OpenToWatch(path string, seed uint64) (*replay.Duel, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return replay.DecodeToWatch(path, data, seed)
}

// Summarise reads a record or a script, and sums it up for the player with that name.
func Summarise(path, playerName string) replay.Summary {
	data, err := readFile(path)
	if err != nil {
		return replay.UnreadableSummary(path, err)
	}
	return replay.Summarise(path, data, playerName)
}

func readFile(path string) ([]byte, error) {
	data, err := fsutil.ReadLimited(path, record.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return data, nil
}

// IsDuel reports whether a path has the extension of a record or a script.
func IsDuel(path string) bool {
	return replay.HasRecordExtension(path) || strings.EqualFold(filepath.Ext(path), scriptExtension)
}

// List returns the paths of the duels that are saved in a home directory, the most recently modified first.
// A directory that cannot be read counts as empty.
func List(home string) []string {
	dir := record.Dir(home)
	dirEntries, _ := os.ReadDir(dir)
	var paths []string
	modified := map[string]time.Time{}
	for _, dirEntry := range dirEntries {
		path := filepath.Join(dir, dirEntry.Name())
		if !IsDuel(path) || strings.HasPrefix(dirEntry.Name(), ".") {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
			modified[path] = info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(modified[b].Compare(modified[a]), cmp.Compare(b, a))
	})
	return paths
}

// Export saves a duel as a script under "scripts" in a home directory, and returns the path. It never overwrites a
// different file: it adds "-2", "-3" and so on to the name instead.
func Export(d *replay.Duel, home string) (string, error) {
	text, err := d.ExportScript()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, "scripts")
	path := filepath.Join(dir, d.Name()+scriptExtension)
	for n := 2; fsutil.Exists(path) && !hasContents(path, text); n++ {
		path = filepath.Join(dir, fmt.Sprintf("%s-%d%s", d.Name(), n, scriptExtension))
	}
	if err := fsutil.WriteAtomic(path, text, false); err != nil {
		return "", fmt.Errorf("%s cannot be written: %w", path, fsutil.UnwrapPath(err))
	}
	return path, nil
}

// hasContents reports whether the file at path holds exactly that script.
func hasContents(path string, script []byte) bool {
	data, err := fsutil.ReadLimited(path, duelscript.MaxSize)
	return err == nil && bytes.Equal(data, script)
}
