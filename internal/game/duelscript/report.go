package duelscript

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
)

// Summarise plays a script and writes one line with its result.
func Summarise(w io.Writer, s *Script, seed uint64) error {
	end, err := s.Play(seed, nil)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "ok   %s: %s, winner=%s\n", safetext.Line(s.file), narrate.Count(end.Turn, "turn"), s.result(end.Winners))
	return err
}

// Narrate plays a script and tells it turn by turn.
func Narrate(w io.Writer, s *Script, seed uint64) error {
	var account narrate.Transcript
	var viewErr error
	end, err := s.Play(seed, func(o Outcome) {
		for _, entry := range o.Entries {
			if event := entry.Unredacted(); event != nil {
				viewErr = cmp.Or(viewErr, account.Add(event))
			}
		}
	})
	lines := account.Lines()
	if err == nil && end.Winners == nil {
		lines = append(lines, "The duel is not over.")
	}
	_, writeErr := io.WriteString(w, strings.Join(append(lines, ""), "\n"))
	return cmp.Or(writeErr, err, viewErr)
}

// WriteJSON plays a script and writes one JSON object for each line of gestures.
func WriteJSON(w io.Writer, s *Script, seed uint64) error {
	type being struct {
		Kind     duel.Kind  `json:"kind"`
		State    duel.State `json:"state"`
		HP       int        `json:"hp"`
		Gestures string     `json:"gestures,omitzero"`
		Master   string     `json:"master,omitzero"`
	}
	type object struct {
		File    string           `json:"file"`
		Turn    int              `json:"turn"`
		Phase   duel.Phase       `json:"phase"`
		Winners []string         `json:"winners"`
		Beings  map[string]being `json:"beings"`
	}
	encoder := json.NewEncoder(w)
	var writeErr error
	_, err := s.Play(seed, func(o Outcome) {
		line := object{File: s.file, Turn: o.Turn, Phase: o.Phase, Beings: map[string]being{}}
		if o.Winners != nil {
			line.Winners = s.names(o.Winners)
		}
		for _, b := range o.Beings {
			shown := being{Kind: b.Kind, State: b.State, HP: b.HP}
			if b.Kind == duel.Wizard {
				shown.Gestures = letters(b.Last)
			} else {
				shown.Master = s.name(b.Master)
			}
			line.Beings[s.name(b.ID)] = shown
		}
		writeErr = cmp.Or(writeErr, encoder.Encode(line))
	})
	return cmp.Or(err, writeErr)
}
