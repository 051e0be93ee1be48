// Package past opens duels that have been played or written down, to be watched and reviewed.
package past

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/files"
	"spellcast/internal/plain"
	"spellcast/internal/record"
	"spellcast/internal/script"
)

// MaxSets is the most sets of gestures that a duel may have, to be watched. No table allows so many.
const MaxSets = 5000

// A Duel is a record, or a script that has been played. It never changes, and so is safe for concurrent use.
type Duel struct {
	*record.Record
	// name is that of its file, less the extension. script is nil for a record.
	name   string
	script *script.Script
	seed   uint64
}

// Open reads a record or a script, whichever the file holds. The seed is for the rolls that a script leaves open.
func Open(path string, seed uint64) (*Duel, error) {
	data, err := files.Read(path, record.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	d := &Duel{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), seed: seed}
	if start := files.Text(data[:min(len(data), 256)]); strings.HasPrefix(strings.TrimSpace(start), "{") || isRecord(path) {
		if d.Record, err = record.Parse(data); err != nil {
			return nil, fmt.Errorf("%s %w", path, err)
		}
		return d, nil
	}
	if d.script, err = script.Read(path, bytes.NewReader(data)); err == nil {
		d.Record, err = d.script.Record(seed)
	}
	return d, err
}

func isRecord(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jsonl") }

// IsDuel reports whether a file is named as a record or a script is.
func IsDuel(path string) bool {
	return isRecord(path) || strings.EqualFold(filepath.Ext(path), ".duel")
}

// Parse reads the record that a table has sent to a wizard, or to Nobody.
func Parse(text []byte, owner duel.ID) (*Duel, error) {
	r, err := record.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the server's record %w", err)
	}
	if int(owner) <= len(r.Header.Seats) {
		r.Owner = owner
	}
	return &Duel{Record: r, name: r.Header.Stem()}, nil
}

// Narrate tells the duel turn by turn.
func (d *Duel) Narrate(w io.Writer) error {
	if d.script != nil {
		return script.Narrate(w, d.script, d.seed)
	}
	return d.Record.Narrate(w)
}

func (d *Duel) people() (people []duel.ID) {
	for i, seat := range d.Header.Seats {
		if seat.Bot == "" {
			people = append(people, duel.ID(i+1))
		}
	}
	return people
}

// Own returns the wizard of the player with that name, or Nobody if he was none of them.
func (d *Duel) Own(name string) duel.ID {
	people := d.people()
	switch i := slices.IndexFunc(people, func(id duel.ID) bool { return plain.SameName(d.Header.Seats[id-1].Name, name) }); {
	case d.Owner != duel.Nobody:
		return d.Owner
	case len(people) == 1:
		return people[0]
	case i >= 0 && d.told():
		return people[i]
	default:
		return duel.Nobody
	}
}

// told reports whether all its secrets are out.
func (d *Duel) told() bool { return !d.Header.Witnessed && (d.Over() || d.script != nil) }

// Everything stands for a viewer from whom nothing is hidden.
const Everything duel.ID = -1

// Viewers lists those through whose eyes the duel may be seen, where Nobody is a spectator.
// One that is unfinished may yet be continued, and so keeps its secrets.
func (d *Duel) Viewers() []duel.ID {
	if !d.told() {
		return []duel.ID{d.Own("")}
	}
	viewers := []duel.ID{Everything}
	for i := range d.Header.Seats {
		viewers = append(viewers, duel.ID(i+1))
	}
	return viewers
}

// Sealed says why the duel cannot be played on or exported, or returns nil if it can. The error can follow "as".
func (d *Duel) Sealed() error {
	switch {
	case d.Header.Witnessed:
		return errors.New("it holds only what one wizard saw")
	case !d.told() && len(d.people()) > 1:
		return errors.New("it is not over, and that would give away its secrets")
	default:
		return nil
	}
}

// Reviewable reports whether the archmage may go through the duel. In one that people are still playing, that would be a hint.
func (d *Duel) Reviewable() bool { return d.Over() || d.Sealed() == nil }

// Script returns the duel in the .duel notation.
func (d *Duel) Script() (text []byte, err error) {
	if err = d.Sealed(); err == nil {
		text, err = script.Export(d.Record)
	}
	if err != nil {
		return nil, fmt.Errorf("the duel cannot be exported, as %w", err)
	}
	return text, nil
}

// Export writes the duel's script in a home, over no other, and returns the path.
func (d *Duel) Export(home string) (string, error) {
	text, err := d.Script()
	if err != nil {
		return "", err
	}
	path := filepath.Join(home, "scripts", d.name+".duel")
	for n := 2; ; n++ {
		if old, err := files.Read(path, script.MaxSize); bytes.Equal(old, text) || err != nil && !errors.Is(err, files.ErrTooBig) {
			break
		}
		path = filepath.Join(home, "scripts", fmt.Sprint(d.name, "-", n, ".duel"))
	}
	if err := files.Replace(path, text, false); err != nil {
		return "", fmt.Errorf("%s cannot be written: %w", path, files.Cause(err))
	}
	return path, nil
}

// Watchable says why the duel cannot be shown in the window, or returns nil if it can.
func (d *Duel) Watchable() error {
	switch n := record.Count[duel.TurnBegan](d.Entries); {
	case n == 0:
		return errors.New("the duel has no turn to show")
	case n > MaxSets:
		return fmt.Errorf("the duel has %d sets of gestures, and a replay may have %d", n, MaxSets)
	default:
		return nil
	}
}

// Frames returns what a viewer sees, as the events that lead up to each set of gestures and then those of the last.
// So after frame n, that many sets are finished. Each viewer has as many frames.
func (d *Duel) Frames(viewer duel.ID) [][]duel.Event {
	start := duel.Started{You: max(viewer, duel.Nobody), Seats: d.Header.Setup().Seats, Limit: d.Header.Limit}
	frames := [][]duel.Event{{start}}
	var view duel.View
	_ = view.Apply(start) // the header has been checked
	for _, entry := range d.Entries {
		event := entry.Whole()
		if _, began := event.(duel.TurnBegan); !began && viewer != Everything {
			event = entry.SeenBy(viewer)
		}
		// Reading a record proves only that the whole of it makes sense, and not each viewer's share.
		if event == nil || record.Is[duel.Started](entry) || view.Apply(event) != nil {
			continue
		}
		if frames[len(frames)-1] = append(frames[len(frames)-1], event); record.Is[duel.TurnBegan](entry) {
			frames = append(frames, nil)
		}
	}
	if !view.Over && len(frames) > 1 {
		frames = frames[:len(frames)-1] // that set was never finished
	}
	return frames
}
