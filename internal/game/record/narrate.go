package record

import (
	"fmt"
	"io"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
)

// Narrate writes the duel as text, turn by turn. An unfinished duel may yet be continued, so its secrets are left
// out: it is told as a spectator saw it. A witnessed copy is told as its owner saw it.
func (r *Record) Narrate(w io.Writer) error {
	transcript, err := r.transcript()
	if err != nil {
		return fmt.Errorf("the record makes no sense: %w", err)
	}
	lines := []string{r.Header.Title()}
	for _, line := range transcript.Lines() {
		lines = append(lines, sanitizeIndented(line))
	}
	if r.Header.Witnessed && r.Owner != duel.Nobody {
		lines = append(lines, "This is only what "+r.Header.Seats[r.Owner-1].Name+" saw.")
	} else if !r.Over() {
		lines = append(lines, "The duel is not over, so this is only what a spectator saw.")
	}
	_, err = io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// transcript returns a transcript of all the events of a finished duel, or of the public events of an unfinished one.
func (r *Record) transcript() (*narrate.Transcript, error) {
	isOver := r.Over()
	transcript := &narrate.Transcript{}
	for _, entry := range r.Entries {
		var event duel.Event
		if isOver {
			event = entry.Unredacted()
		} else {
			event = entry.SeenBy(duel.Nobody)
		}
		if event == nil {
			continue
		}
		if err := transcript.Add(event); err != nil {
			return nil, err
		}
	}
	return transcript, nil
}

// sanitizeIndented is like [safetext.Line], but keeps the line's leading spaces.
func sanitizeIndented(line string) string {
	text := strings.TrimLeft(line, " ")
	indent := line[:len(line)-len(text)]
	return indent + safetext.Line(text)
}
