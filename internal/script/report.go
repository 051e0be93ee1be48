package script

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"spellcast/duel"
	"spellcast/internal/plain"
	"spellcast/internal/telling"
)

// Summarise plays a script and writes one line with its result.
func Summarise(w io.Writer, s *Script, seed uint64) error {
	end, err := s.Play(seed, nil)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "ok   %s: %s, winner=%s\n", plain.Line(s.file), telling.Count(end.Turn, "turn"), s.Result(end.Winners))
	return err
}

// Narrate plays a script and tells it turn by turn.
func Narrate(w io.Writer, s *Script, seed uint64) error {
	out := bufio.NewWriter(w)
	say := func(line string) { _, _ = out.WriteString(line + "\n") } // Flush reports any error
	var view duel.View
	teller := telling.Teller{View: &view, Label: func(id duel.ID) string {
		if id.IsWizard() {
			return s.Name(id)
		}
		return fmt.Sprintf("%v %v", telling.Words(telling.KindName(view.Being(id).Kind)).Capital(), id)
	}}

	var viewErr error
	end, err := s.Play(seed, func(o Outcome) {
		say(s.heading(o))
		for _, entry := range o.Entries {
			event := entry.Whole()
			if event == nil {
				continue
			}
			if sentence := teller.Tell(event); sentence != nil {
				say("  " + sentence.String())
			}
			if _, last := event.(duel.TurnEnded); last && o.Phase != duel.HasteTurn {
				say("  " + s.health(o))
			}
			viewErr = cmp.Or(viewErr, view.Apply(event))
		}
	})
	if err == nil && end.Winners == nil {
		say("The duel is not over.")
	}
	return cmp.Or(out.Flush(), err, viewErr)
}

func (s *Script) heading(o Outcome) string {
	var hands []string
	for _, entry := range o.Entries {
		if made, ok := entry.Whole().(duel.Gestured); ok {
			hands = append(hands, s.Name(made.Wizard)+" "+Letters(made.Gestures))
		}
	}
	heading := fmt.Sprintf("Turn %d", o.Turn)
	if o.Phase != duel.NormalTurn {
		heading += fmt.Sprintf(" (%v)", o.Phase)
	}
	return strings.TrimSpace(heading + ": " + strings.Join(hands, ", "))
}

func (s *Script) health(o Outcome) string {
	var living []string
	for _, b := range o.Beings {
		if b.State == duel.Alive {
			living = append(living, fmt.Sprintf("%s %d", s.Name(b.ID), b.HP))
		}
	}
	return "Hit points: " + cmp.Or(strings.Join(living, ", "), "nobody is left")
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
				shown.Gestures = Letters(b.Last)
			} else {
				shown.Master = s.Name(b.Master)
			}
			line.Beings[s.Name(b.ID)] = shown
		}
		writeErr = cmp.Or(writeErr, encoder.Encode(line))
	})
	return cmp.Or(err, writeErr)
}
