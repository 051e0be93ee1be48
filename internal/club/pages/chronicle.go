package pages

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
)

// A chronicle tells a finished duel turn by turn.
type chronicle struct {
	// Outcome says who beat whom and in how many turns, and Ending says how.
	Outcome, Ending narrate.Phrase
	Turns           []turn
}

// A turn is one set of gestures, and what followed from it.
type turn struct {
	Name      string
	Wizards   [2]wizardTurn
	Sentences []narrate.Phrase
}

// A wizardTurn is one wizard's part in a turn.
type wizardTurn struct {
	Name string
	Seat int
	// Gestures holds the left hand's and the right hand's. It is empty if the wizard made none.
	Gestures []gestureTile
	// HP is the hit points at the end of the turn, and FullHP is the length of the bar that shows them.
	HP, FullHP int
}

// A gestureTile shows what one hand did.
type gestureTile struct {
	Picture, Letter, Label string
}

// newChronicle tells the duel in a finished record of two wizards, with none of its secrets hidden. The name stands for
// the record in an error.
func newChronicle(name string, data []byte) (*chronicle, error) {
	played, err := record.ParseNamed(name, data)
	if err != nil {
		return nil, err
	}
	var (
		c      chronicle
		view   duel.View
		ledger damage.Ledger
	)
	narrator := narrate.Narrator{View: &view}
	late := lateWizards(played)
	for _, entry := range played.Entries {
		event := entry.Unredacted()
		if event == nil {
			continue
		}
		sentence := narrator.Describe(event)
		if forfeit, ok := event.(duel.Forfeited); ok {
			switch name := narrator.Name(forfeit.Wizard); {
			case slices.Contains(late, forfeit.Wizard):
				sentence = narrate.Format("{} runs out of time.", name)
			case played.Header.Seats[forfeit.Wizard-1].Bot != "": // A bot cannot resign.
				sentence = narrate.Format("{} fails to answer, and forfeits.", name)
			}
		}
		ledger.Add(event, &view)
		if err := view.Apply(event); err != nil {
			return nil, err
		}
		c.add(event, sentence, &view)
	}
	c.Outcome = narrator.Outcomes()[0]
	c.Ending = narrator.Ending(&ledger).Sentence
	if len(late) > 0 {
		c.Ending = narrate.Format("{} ran out of time.", narrator.NameList(late))
	}
	return &c, nil
}

// lateWizards returns the wizards who forfeited by missing a deadline.
func lateWizards(played *record.Record) []duel.ID {
	var late []duel.ID
	for _, input := range played.Inputs {
		if input.Kind == record.Forfeit && input.Late {
			late = append(late, input.Wizard)
		}
	}
	return late
}

// add appends an event and its sentence, which may be nil. The view includes the event already.
func (c *chronicle) add(event duel.Event, sentence narrate.Phrase, view *duel.View) {
	if began, ok := event.(duel.TurnBegan); ok {
		c.Turns = append(c.Turns, turn{Name: narrate.TurnName(began)})
	}
	if len(c.Turns) == 0 {
		return
	}
	current := &c.Turns[len(c.Turns)-1]
	if sentence != nil {
		current.Sentences = append(current.Sentences, sentence)
	}
	if gestured, ok := event.(duel.Gestured); ok {
		current.Wizards[gestured.Wizard-1].Gestures = []gestureTile{
			newGestureTile("Left", gestured.Gestures.Left),
			newGestureTile("Right", gestured.Gestures.Right),
		}
	}
	for i, being := range view.Wizards() {
		wizard := &current.Wizards[i]
		wizard.Name = being.Name
		wizard.Seat = i + 1
		wizard.HP = max(0, being.HP)
		wizard.FullHP = rulesets.Of(view).MaxHP(duel.Wizard)
	}
}

func newGestureTile(hand string, gesture duel.Gesture) gestureTile {
	tile := gestureTile{
		Picture: narrate.GesturePicture(gesture, duel.Right),
		Label:   hand + " hand: " + narrate.GestureName(gesture),
	}
	if gesture != duel.Nothing {
		tile.Letter = gesture.String()
	}
	return tile
}
