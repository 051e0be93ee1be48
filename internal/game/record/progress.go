package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/sys/fsutil"
)

// tailSize is how many bytes at the end of a record are searched for its latest set of gestures.
const tailSize = 8 << 10

var errNoRecentSet = errors.New("no set of gestures begins near the end of the record")

// Progress says how far a duel has come.
type Progress struct {
	Turn int
	Over bool
	// Wizards holds each wizard's part, in the order of the seats.
	Wizards []WizardProgress
}

// WizardProgress is one wizard's part of a [Progress].
type WizardProgress struct {
	// Pending is true if the wizard has yet to give any answer towards the gestures of the latest set.
	Pending   bool
	Forfeited bool
	fallen    bool
}

// ReadProgress returns the progress of the duel in a record that a server has written for that many wizards. It is much
// faster than [Read], because it decodes few lines and checks none. If it fails, the record may still be readable.
func ReadProgress(path string, wizards int) (Progress, error) {
	// A duel of two ends with the set in which a wizard falls, so its earlier sets do not matter.
	size := int64(MaxSize)
	if wizards == 2 {
		size = tailSize
	}
	text, err := readEnd(path, size)
	if err != nil {
		return Progress{}, err
	}
	latestSet := bytes.LastIndex(text, []byte(`{"type":"event","event":{"type":"turn-began"`))
	if latestSet < 0 {
		return Progress{}, errNoRecentSet
	}
	p := Progress{Wizards: make([]WizardProgress, wizards)}
	for line := range bytes.Lines(text[:latestSet]) {
		if wizards > 2 && changesWhoPlays(line) {
			err = errors.Join(err, p.applyLine(line))
		}
	}
	for line := range bytes.Lines(text[latestSet:]) {
		err = errors.Join(err, p.applyLine(line))
	}
	return p, err
}

// readEnd returns the last size bytes of a file, or the whole file if it is shorter.
func readEnd(path string, size int64) ([]byte, error) {
	file, err := fsutil.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	text := make([]byte, min(size, info.Size()))
	_, err = file.ReadAt(text, info.Size()-int64(len(text)))
	return text, err
}

// changesWhoPlays reports whether a line holds a Fell, a Rose or a Forfeited, without decoding the line.
func changesWhoPlays(line []byte) bool {
	rest, isEvent := bytes.CutPrefix(line, []byte(`{"type":"event","event":{"type":"`))
	kind, _, _ := bytes.Cut(rest, []byte(`"`))
	return isEvent && (string(kind) == "fell" || string(kind) == "rose" || string(kind) == "forfeited")
}

// applyLine updates the progress with an input or an event.
func (p *Progress) applyLine(line []byte) error {
	var input Input
	if err := json.Unmarshal(line, &input); err != nil {
		return err
	}
	switch input.Kind {
	case Answer, TakeBack:
		p.wizard(input.Wizard).Pending = input.Kind == TakeBack
	case kindEvent:
		entry, err := decodeEntry(line)
		if err != nil {
			return err
		}
		p.applyEvent(entry.Event)
	default: // A forfeit is followed by its event.
	}
	return nil
}

func (p *Progress) applyEvent(event duel.Event) {
	switch e := event.(type) {
	case duel.TurnBegan:
		p.Turn = e.Turn
		for i := range p.Wizards {
			w := &p.Wizards[i]
			takesPart := e.Phase == duel.NormalTurn || slices.Contains(e.Actors, duel.ID(i+1))
			w.Pending = takesPart && !w.fallen && !w.Forfeited
		}
	case duel.Forfeited:
		p.wizard(e.Wizard).Forfeited = true
		p.wizard(e.Wizard).Pending = false
	case duel.Fell:
		p.wizard(e.Being).fallen = true
	case duel.Rose:
		p.wizard(e.Being).fallen = false
	case duel.Ended:
		p.Over = true
	}
}

// wizard returns a wizard's part of the progress. For any other being it returns a value that nothing reads.
func (p *Progress) wizard(id duel.ID) *WizardProgress {
	if id < 1 || int(id) > len(p.Wizards) {
		return &WizardProgress{}
	}
	return &p.Wizards[id-1]
}
