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

// Open reads a record or a script, whichever the file holds. The seed is for the rolls that a script leaves open.
func Open(path string, seed uint64) (*Duel, error) {
	return open(path, seed, func(int) error { return nil })
}

// OpenToWatch is Open, for a duel that the window can show.
func OpenToWatch(path string, seed uint64) (*Duel, error) { return open(path, seed, watchable) }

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

// open checks the number of sets of gestures before it plays a script, which takes much longer than reading it.
func open(path string, seed uint64, check func(sets int) error) (*Duel, error) {
	data, err := fsutil.ReadLimited(path, record.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	d := &Duel{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), seed: seed}
	if start := fsutil.DecodeText(data[:min(len(data), 256)]); strings.HasPrefix(strings.TrimSpace(start), "{") || isRecord(path) {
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

func isRecord(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jsonl") }

// IsDuel reports whether a file is named as a record or a script is.
func IsDuel(path string) bool {
	return isRecord(path) || strings.EqualFold(filepath.Ext(path), ".duel")
}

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
