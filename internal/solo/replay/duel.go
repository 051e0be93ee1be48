// Package replay opens duels that have been played or written down, to be watched and reviewed.
package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
	"spellcast/internal/sys/fsutil"
)

// maxSets is the most sets of gestures that a duel may have, to be watched. No table allows so many.
const maxSets = 5000

// A Duel is a record, or a script that has been played. It never changes, and so is safe for concurrent use.
type Duel struct {
	*record.Record
	// name is that of its file, less the extension. script is nil for a record.
	name   string
	script *duelscript.Script
	seed   uint64
}

// Name returns the name of the duel's file, without its extension.
func (d *Duel) Name() string { return d.name }

// Decode reads the contents of the file at path, which is a record or a script. The seed is for the rolls that a
// script leaves open.
func Decode(path string, data []byte, seed uint64) (*Duel, error) {
	return decode(path, data, seed, func(int) error { return nil })
}

// DecodeToWatch is like Decode, but refuses a duel that the window cannot show.
func DecodeToWatch(path string, data []byte, seed uint64) (*Duel, error) {
	return decode(path, data, seed, watchable)
}

// watchable's error is the end of a sentence about the file.
func watchable(sets int) error {
	switch {
	case sets == 0:
		return errors.New("has no turn to show")
	case sets > maxSets:
		return fmt.Errorf("has %d sets of gestures, and a replay may have %d", sets, maxSets)
	default:
		return nil
	}
}

// decode checks the number of sets of gestures before it plays a script, which takes much longer than reading it.
func decode(path string, data []byte, seed uint64, check func(sets int) error) (*Duel, error) {
	var err error
	d := &Duel{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), seed: seed}
	if start := fsutil.DecodeText(data[:min(len(data), 256)]); strings.HasPrefix(strings.TrimSpace(start), "{") || HasRecordExtension(path) {
		if d.Record, err = record.Parse(data); err == nil {
			err = check(record.Count[duel.TurnBegan](d.Entries))
		}
	} else if d.script, err = duelscript.Read(path, bytes.NewReader(data)); err != nil {
		return nil, err
	} else if err = check(max(1, len(d.script.GestureLineNumbers()))); err == nil {
		d.Record, err = d.script.Record(seed)
		return d, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return d, nil
}

func HasRecordExtension(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jsonl") }

// Parse reads the record that a table has sent to a wizard, or to Nobody, to be watched.
func Parse(text []byte, owner duel.ID) (*Duel, error) {
	r, err := record.Parse(text)
	if err == nil && int(owner) > len(r.Header.Seats) {
		err = errors.New("is of another duel")
	} else if err == nil {
		r.Owner, err = owner, watchable(record.Count[duel.TurnBegan](r.Entries))
	}
	if err != nil {
		return nil, fmt.Errorf("the server's record %w", err)
	}
	return &Duel{Record: r, name: r.Header.FileNamePrefix()}, nil
}

// Narrate tells the duel turn by turn.
func (d *Duel) Narrate(w io.Writer) error {
	if d.script != nil {
		return duelscript.Narrate(w, d.script, d.seed)
	}
	return d.Record.Narrate(w)
}
