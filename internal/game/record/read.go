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
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// MaxSize is the maximum size of a record, in bytes.
const MaxSize = 64 << 20

var (
	errNoHeader     = errors.New(`it does not begin with a line of type "duel"`)
	errNewerFormat  = errors.New("the format is too new")
	errUnknownRules = errors.New("its rules are not known")
)

// Read parses the record in the file at path, as [Parse] does. It never modifies the file.
func Read(path string) (*Record, error) {
	data, err := fsutil.ReadLimited(path, MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return ParseNamed(path, data)
}

// Parse parses a record, and checks that its events make sense in the order given. It ignores lines and events of
// unknown types, and drops a last line that a crash has truncated.
func Parse(data []byte) (*Record, error) { return ParseNamed("the record", data) }

// ParseNamed is like [Parse], but its errors refer to the record by the given name, such as the path of its file.
func ParseNamed(name string, data []byte) (*Record, error) {
	p := parser{record: &Record{}}
	err := p.parse(data)
	switch {
	case err == nil:
		return p.record, nil
	case errors.Is(err, errNoHeader):
		return nil, fmt.Errorf("%s is not the record of a duel: %w", name, err)
	case errors.Is(err, errNewerFormat):
		return nil, fmt.Errorf("%s is of format %d, from a newer Spellcast; this one reads format %d",
			name, p.record.Header.Format, Format)
	case errors.Is(err, errUnknownRules):
		return nil, fmt.Errorf("%s may be from a newer Spellcast, as %w", name, err)
	default:
		return nil, fmt.Errorf("%s is damaged in line %d: %w", name, p.lineNumber, err)
	}
}

// A parser builds a Record line by line.
type parser struct {
	record *Record
	// lineNumber is the number of the line being parsed, counted from 1.
	lineNumber int
	// view has every event so far applied to it. That proves that the events make sense, so that the code which
	// shows them need not check.
	view duel.View
}

func (p *parser) hasHeader() bool { return p.record.Header.Format != 0 }

// parse fills in p.record from the whole contents of a file.
func (p *parser) parse(data []byte) error {
	r := p.record
	for line := range strings.Lines(fsutil.DecodeText(trimPartialRune(data))) {
		p.lineNumber++
		body, hasNewline := strings.CutSuffix(line, "\n")
		if !hasNewline && p.hasHeader() && !json.Valid([]byte(body)) {
			break // The last line is truncated.
		}
		if err := p.parseLine([]byte(body)); err != nil {
			return err
		}
		r.text = append(r.text, body...)
		r.text = append(r.text, '\n')
	}
	if !p.hasHeader() {
		return errNoHeader
	}
	r.onDisk = commonPrefixLength(data, r.text)
	return nil
}

// parseLine adds one line to the record.
func (p *parser) parseLine(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	var envelope struct {
		Kind   Kind `json:"type"`
		Format int  `json:"format"`
	}
	err := json.Unmarshal(text, &envelope)
	if !p.hasHeader() && envelope.Kind != kindHeader {
		return errNoHeader
	}
	if err != nil {
		return err
	}
	if !p.hasHeader() {
		return p.parseHeader(text, envelope.Format)
	}

	switch envelope.Kind {
	case kindHeader:
		return errors.New("a second duel begins")
	case kindEvent:
		return p.parseEntry(text)
	case Answer, TakeBack, Forfeit, kindOwner:
		return p.parseInput(text)
	case "":
		return errors.New(`it has no "type"`)
	default:
		return nil // The line is of a kind from a later version.
	}
}

// parseHeader parses and validates the first line, whose "format" field has already been read.
func (p *parser) parseHeader(text []byte, format int) error {
	if format < 1 {
		return errNoHeader
	}
	header := &p.record.Header
	header.Format = format
	if format > Format {
		return errNewerFormat
	}
	if err := json.Unmarshal(text, header); err != nil {
		return err
	}
	for i, seat := range header.Seats {
		header.Seats[i].Figure = safetext.ID(seat.Figure)
		if _, err := safetext.Name(seat.Name); err != nil || safetext.Line(seat.Name) != seat.Name {
			return fmt.Errorf("%.40q cannot be a name", seat.Name)
		}
	}
	if err := rulesets.CheckName(header.Ruleset); err != nil {
		return fmt.Errorf("%w: %w", errUnknownRules, err)
	}
	_, err := rules.New(header.Setup())
	return err
}

// parseInput parses an input, or the line that names the record's owner, which has the same fields.
func (p *parser) parseInput(text []byte) error {
	var input Input
	if err := json.Unmarshal(text, &input); err != nil {
		return err
	}
	if input.Wizard < 1 || int(input.Wizard) > len(p.record.Header.Seats) {
		return fmt.Errorf("%v has no seat", input.Wizard)
	}
	if input.Kind == kindOwner {
		p.record.Owner = input.Wizard
	} else {
		p.record.Inputs = append(p.record.Inputs, input)
	}
	return nil
}

// parseEntry parses an event's line, and checks that the event makes sense after those before it.
func (p *parser) parseEntry(text []byte) error {
	entry, err := decodeEntry(text)
	if err != nil {
		return err
	}
	if entry.Event == nil {
		return nil // The event is of a type from a later version.
	}
	if started, ok := entry.Event.(duel.Started); ok && started.Rules != p.record.Header.Ruleset {
		return errors.New("the duel starts by other rules than the first line gives")
	}
	p.record.Entries = append(p.record.Entries, entry)
	if entry.Unredacted() == nil {
		return nil // This is one wizard's early copy of an event that the record holds again later.
	}
	return p.view.Apply(entry.Event)
}

// trimPartialRune drops an incomplete UTF-8 sequence from the end of data. Left in place, it would make the whole
// file invalid as UTF-8, and so have it decoded as Latin-1.
func trimPartialRune(data []byte) []byte {
	for cut := range min(utf8.UTFMax, len(data)) {
		if rest := data[:len(data)-cut]; utf8.Valid(rest) {
			return rest
		}
	}
	return data
}

func commonPrefixLength(a, b []byte) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
