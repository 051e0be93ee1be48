package duelscript

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
)

// Summarise plays a script and writes one line with its result. It writes nothing if the script fails.
func Summarise(w io.Writer, s *Script, seed uint64) error {
	last, err := s.Play(seed, nil)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "ok   %s: %s, winner=%s\n",
		safetext.Line(s.file), narrate.Count(last.Turn, "turn"), s.seats.formatWinners(last.Winners))
	return err
}

// Narrate plays a script and writes it as text, turn by turn, with nothing hidden.
// If the script fails, Narrate writes the turns that were completed and then returns the error.
func Narrate(w io.Writer, s *Script, seed uint64) error {
	var transcript narrate.Transcript
	var transcriptErr error
	last, playErr := s.Play(seed, func(outcome Outcome) {
		for _, entry := range outcome.Entries {
			event := entry.Unredacted()
			if event == nil {
				continue
			}
			if err := transcript.Add(event); err != nil && transcriptErr == nil {
				transcriptErr = err
			}
		}
	})

	var text strings.Builder
	for _, line := range transcript.Lines() {
		text.WriteString(line + "\n")
	}
	if playErr == nil && last.Winners == nil {
		text.WriteString("The duel is not over.\n")
	}
	if _, err := io.WriteString(w, text.String()); err != nil {
		return err
	}
	if playErr != nil {
		return playErr
	}
	return transcriptErr
}

// WriteJSON plays a script and writes one JSON object, on a line of its own, for each line of gestures.
func WriteJSON(w io.Writer, s *Script, seed uint64) error {
	encoder := json.NewEncoder(w)
	var writeErr error
	_, err := s.Play(seed, func(outcome Outcome) {
		if writeErr == nil {
			writeErr = encoder.Encode(newOutcomeJSON(s, outcome))
		}
	})
	if err != nil {
		return err
	}
	return writeErr
}

// outcomeJSON is the JSON form of an Outcome.
type outcomeJSON struct {
	File  string     `json:"file"`
	Turn  int        `json:"turn"`
	Phase duel.Phase `json:"phase"`
	// Winners is null while the duel goes on, and [] for a draw.
	Winners []string `json:"winners"`
	// Beings is keyed by the beings' names in the script.
	Beings map[string]beingJSON `json:"beings"`
}

// beingJSON is the JSON form of a being's status. Only a wizard has Gestures, and only a monster has a Master.
type beingJSON struct {
	Kind     duel.Kind  `json:"kind"`
	State    duel.State `json:"state"`
	HP       int        `json:"hp"`
	Gestures string     `json:"gestures,omitzero"`
	Master   string     `json:"master,omitzero"`
}

// newOutcomeJSON converts an outcome to its JSON form, with the names that the script uses.
func newOutcomeJSON(s *Script, outcome Outcome) outcomeJSON {
	object := outcomeJSON{File: s.file, Turn: outcome.Turn, Phase: outcome.Phase, Beings: map[string]beingJSON{}}
	if outcome.Winners != nil {
		object.Winners = s.seats.names(outcome.Winners)
	}
	for _, status := range outcome.Beings {
		being := beingJSON{Kind: status.Kind, State: status.State, HP: status.HP}
		if status.Kind == duel.Wizard {
			being.Gestures = formatGestures(status.Last)
		} else {
			being.Master = s.seats.name(status.Master)
		}
		object.Beings[s.seats.name(status.ID)] = being
	}
	return object
}
