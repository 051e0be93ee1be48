package record

import (
	"bytes"
	"unicode/utf8"
)

// These are the beginnings of lines, exactly as a [Writer] writes them.
var (
	anyLinePrefix   = []byte(`{"type":"`)
	eventLinePrefix = []byte(`{"type":"event","event":{"type":"`)
	answerPrefix    = []byte(`{"type":"answer"`)
	turnBeganPrefix = []byte(`turn-began"`)
	endedPrefix     = []byte(`ended"`)
)

// Skim returns an abridged record, which has the header and the owner, no answers, and only these entries: the latest
// TurnBegan (or all of them, if the duel inherited any sets) and the Ended. It is far faster than [Parse], because it
// decodes only those lines. So it can accept a record in which Parse finds damage. It reports false if the data is not
// laid out as a [Writer] lays it out, and then only Parse can tell whether the data is a record.
func Skim(data []byte) (*Record, bool) {
	if !utf8.Valid(data) {
		return nil, false
	}
	p := parser{record: &Record{}}
	var eventLines [][]byte
	for line := range bytes.Lines(data) {
		if !bytes.HasPrefix(line, anyLinePrefix) || !bytes.HasSuffix(line, []byte("}\n")) {
			return nil, false
		}
		event, isEvent := bytes.CutPrefix(line, eventLinePrefix)
		switch {
		case !p.hasHeader() || !isEvent && !bytes.HasPrefix(line, answerPrefix):
			if p.parseLine(line) != nil {
				return nil, false
			}
		case bytes.HasPrefix(event, turnBeganPrefix) && p.record.Header.Inherited == 0:
			eventLines = append(eventLines[:0], line)
		case bytes.HasPrefix(event, turnBeganPrefix), bytes.HasPrefix(event, endedPrefix):
			eventLines = append(eventLines, line)
		}
	}
	for _, line := range eventLines {
		entry, err := decodeEntry(line)
		if err != nil {
			return nil, false
		}
		p.record.Entries = append(p.record.Entries, entry)
	}
	return p.record, len(eventLines) > 0
}
