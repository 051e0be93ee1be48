package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// MaxSize is the most bytes that a record may have.
const MaxSize = 64 << 20

// Read reads a record's file, and never changes it. A torn last line is dropped.
func Read(path string) (*Record, error) {
	data, err := fsutil.ReadLimited(path, MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	r, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return r, nil
}

// Parse reads a record's bytes. An error is the end of a sentence about the file.
func Parse(data []byte) (*Record, error) {
	r, n := &Record{}, 0
	// The view proves that the events make sense, so that whoever shows them need not.
	var view duel.View
	for text := range strings.Lines(fsutil.DecodeText(wholeCharacters(data))) {
		n++
		body, whole := strings.CutSuffix(text, "\n")
		if !whole && r.Header.Format != 0 && !json.Valid([]byte(body)) {
			break
		}
		err := r.add([]byte(body), &view)
		switch {
		case r.Header.Format > Format:
			return nil, fmt.Errorf("is of format %d, from a newer Spellcast; this one reads format %d", r.Header.Format, Format)
		case errors.Is(err, errNoHeader):
			return nil, err
		case err != nil:
			return nil, fmt.Errorf("is damaged in line %d: %w", n, err)
		}
		r.text = append(append(r.text, body...), '\n')
	}
	if r.Header.Format == 0 {
		return nil, errNoHeader
	}
	for r.intact < min(len(data), len(r.text)) && data[r.intact] == r.text[r.intact] {
		r.intact++
	}
	return r, nil
}

// wholeCharacters drops a last character that was torn, lest it make all the rest pass for Latin-1.
func wholeCharacters(data []byte) []byte {
	for cut := range min(utf8.UTFMax, len(data)) {
		if rest := data[:len(data)-cut]; utf8.Valid(rest) {
			return rest
		}
	}
	return data
}

var errNoHeader = errors.New("is not the record of a duel: it does not begin with a line of type \"duel\"")

func (r *Record) add(text []byte, view *duel.View) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	var head struct {
		Kind   Kind `json:"type"`
		Format int  `json:"format"`
	}
	err := json.Unmarshal(text, &head)
	switch {
	case r.Header.Format == 0 && (head.Kind != header || err == nil && head.Format < 1):
		return errNoHeader
	case err != nil:
		return err
	case r.Header.Format == 0:
		r.Header.Format = head.Format
		return r.addHeader(text)
	}
	switch head.Kind {
	case header:
		return errors.New("a second duel begins")
	case event:
		return r.addEntry(text, view)
	case Answer, TakeBack, Forfeit, owner:
		var move Move
		if err = json.Unmarshal(text, &move); err == nil && (move.Wizard < 1 || int(move.Wizard) > len(r.Header.Seats)) {
			err = fmt.Errorf("%v has no seat", move.Wizard)
		}
		if head.Kind == owner {
			r.Owner = move.Wizard
		} else {
			r.Moves = append(r.Moves, move)
		}
		return err
	case "":
		return errors.New(`it has no "type"`)
	default:
		return nil // it is from a later version
	}
}

func (r *Record) addHeader(text []byte) error {
	if err := json.Unmarshal(text, &r.Header); err != nil {
		return err
	}
	for _, seat := range r.Header.Seats {
		if _, err := safetext.Name(seat.Name); err != nil || safetext.Line(seat.Name) != seat.Name {
			return fmt.Errorf("%.40q cannot be a name", seat.Name)
		}
	}
	_, err := rules.New(r.Header.Setup())
	return err
}

func (r *Record) addEntry(text []byte, view *duel.View) error {
	var l entryLine
	if err := json.Unmarshal(text, &l); err != nil {
		return err
	}
	entry, err := l.entry()
	if err != nil || entry.Event == nil {
		return err
	}
	if r.Entries = append(r.Entries, entry); entry.Unredacted() == nil {
		return nil
	}
	return view.Apply(entry.Event)
}
