package advice

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/forecast/worstcase"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
)

// A Report is all the advice that the window gives at the beginning of a set of gestures.
type Report struct {
	View *duel.View
	// Threats holds those of each enemy in seat order, the left hand's first. A hand's most important comes first.
	Threats []Threat
	// Plan is the move that Forecast is for.
	Plan     forecast.Move
	Forecast forecast.Forecast
	// Suggestions holds the moves that the archmage would play. It is empty if the viewer makes no gestures in the set.
	Suggestions []Suggestion
}

// A Threat is a spell that one hand of an enemy has begun.
type Threat struct {
	threats.Threat
	Wizard duel.ID
	Hand   duel.Hand
}

// NewReport returns the advice for a view. The forecast supposes that the viewer picks the planned gestures, and gives
// the usual answers. The search examines that many positions. It is an error if the viewer is out of the duel.
func NewReport(ctx context.Context, view *duel.View, planned duel.Gestures, positions int) (r Report, err error) {
	defer recoverAsError(&err)
	if err := checkInDuel(view); err != nil {
		return Report{}, err
	}
	r = Report{View: view, Threats: threatsIn(view), Plan: usualMove(view, planned)}
	if !holdsSpellsNow(view) {
		r.Forecast = worstcase.Of(view, r.Plan)
	}
	if views.AwaitsGestures(view, view.You) {
		r.Suggestions, err = Hint(ctx, view, positions)
		r.Suggestions = slices.DeleteFunc(r.Suggestions, func(s Suggestion) bool { return s.Share == 0 })
	}
	return r, err
}

// checkInDuel returns an error that says why the viewer has no more gestures to make, or nil if he has.
func checkInDuel(view *duel.View) error {
	viewer := view.Being(view.You)
	switch {
	case view.Over:
		return errors.New("the duel is over, so there is no move to advise")
	case len(view.Turns) == 0:
		return errors.New("the duel has not begun")
	case viewer.State == duel.Dead:
		return fmt.Errorf("%s is dead, so there is no move to advise", viewer.Name)
	case viewer.State != duel.Alive:
		return fmt.Errorf("%s has left the duel, so there is no move to advise", viewer.Name)
	default:
		return nil
	}
}

func threatsIn(view *duel.View) []Threat {
	var all []Threat
	for _, enemy := range enemyWizards(view) {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			for _, threat := range threats.Of(view, enemy, hand) {
				all = append(all, Threat{Threat: threat, Wizard: enemy, Hand: hand})
			}
		}
	}
	return all
}

// usualMove returns the move in which the viewer picks some gestures, and gives every other question its usual answer.
func usualMove(view *duel.View, picked duel.Gestures) forecast.Move {
	if rulesets.Of(view).TakesOrders() {
		return forecast.OrderedMove(view, picked, nil)
	}
	move := forecast.Move{Gestures: picked, Charmed: map[duel.ID]duel.Gesture{}}
	state := rulesets.HandState(view, view.You)
	made, _ := state.Next().Apply(picked)
	move.Plan.Spells = state.After(made).Completed().Usual()
	for _, ask := range charmQuestions(view) {
		move.Charmed[ask.Subject] = duel.Nothing
	}
	for _, monster := range view.Beings {
		if monster.Master == view.You && monster.State == duel.Alive {
			victim := spells.UsualVictim(spells.RosterOf(view), view.You, monster.Victim)
			move.Plan.Victims = append(move.Plan.Victims, duel.PlannedVictim{Monster: monster.ID, Victim: victim})
		}
	}
	return move
}
