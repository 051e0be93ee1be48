package replay

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A Summary is what a list says of a duel.
type Summary struct {
	// Wizards has their names, and Facts when and how long it was.
	Wizards, Result narrate.Phrase
	Facts           []string
	// Player is the player's wizard, or Nobody. Portrait is the one who stands for the duel: the winner if there is one.
	Player, Portrait duel.ID
}

// Summary sums the duel up for the player with that name.
func (d *Duel) Summary(name string) Summary {
	var view duel.View
	for _, event := range slices.Concat(d.Frames(d.PlayerWizard(name))...) {
		_ = view.Apply(event) // a frame's events make sense
	}
	s := Summary{Result: narrate.Text("Unfinished."), Facts: []string{d.name}, Player: view.You, Portrait: max(1, view.You)}
	names := narrate.Narrator{View: &view, Label: func(id duel.ID) string { return view.Being(id).Name }}
	var all []duel.ID
	for _, w := range view.Wizards() {
		all = append(all, w.ID)
	}
	s.Wizards = names.List(all)
	if view.Over {
		s.Result = narrate.Narrator{View: &view}.Result(view.Winners)
	}
	if len(view.Winners) > 0 {
		s.Portrait = view.Winners[0]
	}
	if !d.Header.Began.IsZero() {
		s.Facts[0] = d.Header.Began.Local().Format("2 Jan 2006, 15:04")
	}
	turns := view.Now().Turn
	if !view.Over {
		turns = max(0, turns-1)
	}
	s.Facts = append(s.Facts, narrate.Count(turns, "turn"))
	if d.Header.Witnessed {
		s.Facts = append(s.Facts, "as you saw it")
	}
	if d.Header.Inherited > 0 && d.Header.Inherited < len(view.Turns) {
		s.Facts = append(s.Facts, "taken up at "+strings.ToLower(narrate.TurnName(view.Turns[d.Header.Inherited])))
	}
	return s
}
