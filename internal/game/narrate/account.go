package narrate

import (
	"cmp"
	"fmt"
	"strings"

	"spellcast/duel"
)

// An Transcript tells a duel for a terminal: a heading with each turn's gestures,
// and beneath it what came of them. The zero Transcript is ready for the first event.
type Transcript struct {
	view  duel.View
	lines []string
	// heading is the index of the latest one, and gestured says that it has gestures in it.
	heading  int
	gestured bool
}

// TurnName returns "Turn 7", or "Turn 7, haste".
func TurnName(turn duel.TurnBegan) string {
	if turn.Phase == duel.NormalTurn {
		return fmt.Sprintf("Turn %d", max(1, turn.Turn))
	}
	return fmt.Sprintf("Turn %d, %v", turn.Turn, turn.Phase)
}

// Lines returns the account so far.
func (a *Transcript) Lines() []string { return a.lines }

// Add takes the next event, or says why it makes no sense.
func (a *Transcript) Add(event duel.Event) error {
	sentence := Narrator{View: &a.view, Label: a.label}.Describe(event)
	if err := a.view.Apply(event); err != nil {
		return err
	}
	switch e := event.(type) {
	case duel.TurnBegan:
		a.heading, a.gestured, a.lines = len(a.lines), false, append(a.lines, TurnName(e))
	case duel.Gestured:
		a.lines[a.heading] += fmt.Sprintf("%s %s %v%v", map[bool]string{false: ":", true: ","}[a.gestured], a.name(e.Wizard), e.Gestures.Left, e.Gestures.Right)
		a.gestured = true
	}
	if sentence != nil {
		a.lines = append(a.lines, "  "+sentence.String())
	}
	if _, last := event.(duel.TurnEnded); last && a.view.Now().Phase != duel.HasteTurn {
		a.lines = append(a.lines, "  "+a.health())
	}
	return nil
}

func (a *Transcript) name(id duel.ID) string {
	if id.IsWizard() {
		return a.view.Being(id).Name
	}
	return id.String()
}

func (a *Transcript) label(id duel.ID) string {
	if id.IsWizard() {
		return a.name(id)
	}
	return fmt.Sprintf("%v %v", Text(KindName(a.view.Being(id).Kind)).Capitalised(), id)
}

func (a *Transcript) health() string {
	var living []string
	for _, b := range a.view.Beings {
		if b.State == duel.Alive {
			living = append(living, fmt.Sprintf("%s %d", a.name(b.ID), b.HP))
		}
	}
	return "Hit points: " + cmp.Or(strings.Join(living, ", "), "nobody is left")
}
