package record

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/safetext"
)

// Narrate tells the duel turn by turn. One that is unfinished may yet be
// continued, so it is told only as a spectator saw it, or its owner.
func (r *Record) Narrate(w io.Writer) error {
	out := bufio.NewWriter(w)
	say := func(line string) { _, _ = out.WriteString(line + "\n") } // Flush reports any error
	say(r.Header.Title())

	finished, see := r.Over(), rules.Entry.Unredacted
	if !finished {
		see = func(e rules.Entry) duel.Event { return e.SeenBy(duel.Nobody) }
	}
	var account narrate.Transcript
	for _, entry := range r.Entries {
		if event := see(entry); event != nil {
			if err := account.Add(event); err != nil {
				return fmt.Errorf("the record makes no sense: %w", err)
			}
		}
	}
	for _, line := range account.Lines() {
		text := strings.TrimLeft(line, " ")
		say(line[:len(line)-len(text)] + safetext.Line(text))
	}
	if r.Header.Witnessed && r.Owner != duel.Nobody {
		say("This is only what " + r.Header.Seats[r.Owner-1].Name + " saw.")
	} else if !finished {
		say("The duel is not over, so this is only what a spectator saw.")
	}
	return out.Flush()
}
