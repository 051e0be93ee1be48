// Package replay prepares past duels, from records or scripts, to be watched, summarised, exported and reviewed.
// It works on bytes: package replayfile reads and writes the files.
package replay

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
	"spellcast/internal/sys/fsutil"
)

const (
	// maxSets is the most sets of gestures that the window will replay. No table allows a duel so long.
	maxSets = 5000
	// sniffLength is how many bytes of a file are examined to tell a record from a script.
	sniffLength = 256
)

// A Duel is a past duel: a record, or a script that has been played into a record.
// It is immutable, and so safe for concurrent use.
type Duel struct {
	*record.Record
	name string
	// script is nil if the duel came from a record.
	script *duelscript.Script
	// seed is the seed with which the script was played.
	seed uint64
}

// Name returns the name of the duel's file, without its extension.
// For a duel from [Parse], which has no file, it returns [record.Header.FileNamePrefix].
func (d *Duel) Name() string { return d.name }

// Narrate writes the duel as text, turn by turn.
func (d *Duel) Narrate(w io.Writer) error {
	if d.script != nil {
		return duelscript.Narrate(w, d.script, d.seed)
	}
	return d.Record.Narrate(w)
}

// Decode parses data, which is the contents of the file at path, as a record or a script.
// The seed supplies the rolls that a script does not write.
func Decode(path string, data []byte, seed uint64) (*Duel, error) {
	return decode(path, data, seed, acceptAnyLength)
}

// DecodeToWatch is like [Decode], but refuses a duel that is too short or too long for the window to replay.
func DecodeToWatch(path string, data []byte, seed uint64) (*Duel, error) {
	return decode(path, data, seed, checkWatchableLength)
}

// A lengthCheck returns an error if a duel with that many sets of gestures is unacceptable.
// The error refers to the duel by the given name.
type lengthCheck func(name string, sets int) error

func acceptAnyLength(string, int) error { return nil }

// checkWatchableLength is the lengthCheck for a duel that the window is to replay.
func checkWatchableLength(name string, sets int) error {
	switch {
	case sets == 0:
		return fmt.Errorf("%s has no turn to show", name)
	case sets > maxSets:
		return fmt.Errorf("%s has %d sets of gestures, and a replay may have %d", name, sets, maxSets)
	default:
		return nil
	}
}

func decode(path string, data []byte, seed uint64, checkLength lengthCheck) (*Duel, error) {
	if HasRecordExtension(path) || beginsLikeJSON(data) {
		return decodeRecord(path, data, checkLength)
	}
	return decodeScript(path, data, seed, checkLength)
}

// decodeRecord parses a record and checks its length.
func decodeRecord(path string, data []byte, checkLength lengthCheck) (*Duel, error) {
	r, err := record.ParseNamed(path, data)
	if err != nil {
		return nil, err
	}
	if err := checkLength(path, record.CountEvents[duel.TurnBegan](r.Entries)); err != nil {
		return nil, err
	}
	return &Duel{Record: r, name: baseName(path)}, nil
}

// decodeScript parses and plays a script. It checks the length first, since playing takes far longer than parsing.
func decodeScript(path string, data []byte, seed uint64, checkLength lengthCheck) (*Duel, error) {
	script, err := duelscript.Read(path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// Even a script with no gestures has the beginning of its first turn to show.
	if err := checkLength(path, max(1, len(script.GestureLineNumbers()))); err != nil {
		return nil, err
	}
	r, err := script.Record(seed)
	if err != nil {
		return nil, err
	}
	return &Duel{Record: r, name: baseName(path), script: script, seed: seed}, nil
}

// Parse parses the record that a server has sent at the end of a duel, so that it can be watched.
// The owner is the wizard to whom it was sent, or Nobody for a spectator.
func Parse(text []byte, owner duel.ID) (*Duel, error) {
	const name = "the server's record"
	r, err := record.ParseNamed(name, text)
	if err != nil {
		return nil, err
	}
	if int(owner) > len(r.Header.Seats) {
		return nil, fmt.Errorf("%s is of another duel", name)
	}
	if err := checkWatchableLength(name, record.CountEvents[duel.TurnBegan](r.Entries)); err != nil {
		return nil, err
	}
	r.Owner = owner
	return &Duel{Record: r, name: r.Header.FileNamePrefix()}, nil
}

// HasRecordExtension reports whether a path ends in ".jsonl", in any letter case.
func HasRecordExtension(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jsonl") }

func beginsLikeJSON(data []byte) bool {
	start := fsutil.DecodeText(data[:min(len(data), sniffLength)])
	return strings.HasPrefix(strings.TrimSpace(start), "{")
}

// baseName returns the last element of a path, without its extension.
func baseName(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
