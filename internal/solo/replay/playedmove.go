package replay

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A playedMove is what a wizard chose in one set of gestures, as far as the events show it.
type playedMove struct {
	advice.Move
	// canJudge is false if the wizard made no gestures, if a forfeit may have made them for him, or if they do not
	// show what was picked because they are unseen or Confusion changed them.
	canJudge bool
	// hasRealOrders says that the move's Orders are those that the wizard gave, and were not worked out from events.
	hasRealOrders bool
}

// findPlayedMove works out the viewer's move in the view's current set of gestures from the frames that follow.
// There must be at least one such frame. It is for rules that ask their questions one by one.
func findPlayedMove(view *duel.View, laterFrames [][]duel.Event) playedMove {
	binding := rulesets.HandState(view, view.You).Next()
	picked, hasGestured := findGestures(laterFrames[0], view.You)
	if binding.Spell == duel.CharmPerson {
		picked = picked.With(binding.Hand, duel.Nothing) // The charmer picked that hand's gesture.
	}
	if !hasGestured || binding.Spell == duel.Confusion || picked.Left == duel.Unseen || picked.Right == duel.Unseen {
		return playedMove{}
	}

	events := laterFrames[0]
	isHasteTurn := view.Now().Phase == duel.HasteTurn
	if isHasteTurn && len(laterFrames) > 1 {
		// The spells of a haste turn are held, and land in the normal turn that follows.
		events = slices.Concat(events, laterFrames[1])
	}
	return playedMove{
		Move:     advice.Move{Gestures: picked, Spells: findSpells(events, view.You, isHasteTurn)},
		canJudge: !isSettledByForfeit(events, view.You),
	}
}

// findGestures returns the last gestures that a wizard makes among the events, and reports whether there are any.
func findGestures(events []duel.Event, wizard duel.ID) (duel.Gestures, bool) {
	for _, event := range slices.Backward(events) {
		if gestured, ok := event.(duel.Gestured); ok && gestured.Wizard == wizard {
			return gestured.Gestures, true
		}
	}
	return duel.Gestures{}, false
}

// findSpells returns the spells that a wizard casts among the events: those from the haste turn if inHasteTurn is
// true, and otherwise the rest.
func findSpells(events []duel.Event, wizard duel.ID, inHasteTurn bool) []spells.AimedSpell {
	var found []spells.AimedSpell
	for _, event := range events {
		cast, ok := event.(duel.Cast)
		if !ok || cast.Caster != wizard || cast.Held != inHasteTurn {
			continue
		}
		// An AimedSpell has NoHand exactly if it comes from the bank, so a cast whose hand is unknown is left out.
		if cast.Released == (cast.Hand == duel.NoHand) {
			found = append(found, spells.AimedSpell{Spell: cast.Spell, Hand: cast.Hand, Subject: cast.Subject})
		}
	}
	return found
}

// findOrders returns the orders that the viewer gave to his monsters among the events of the view's current set, and
// his view when he gave them. It returns no orders if a forfeit may have given them for him.
func findOrders(view *duel.View, events []duel.Event) (atAttacks *duel.View, orders []duel.PlannedVictim) {
	first := slices.IndexFunc(events, func(event duel.Event) bool {
		_, ok := event.(duel.Attacked)
		return ok
	})
	if first < 0 || isSettledByForfeit(events, view.You) {
		return nil, nil
	}
	atAttacks = views.Clone(view)
	applyFrame(atAttacks, events[:first])
	for _, event := range events[first:] {
		attack, ok := event.(duel.Attacked)
		if monster := atAttacks.Being(attack.Monster); ok && monster != nil && monster.Master == view.You &&
			attack.Driven == duel.NoSpell {
			orders = append(orders, duel.PlannedVictim{Monster: attack.Monster, Victim: attack.Victim})
		}
	}
	return atAttacks, orders
}

// isSettledByForfeit reports whether a wizard may have been given the usual answers because of a forfeit among the
// events. That happens if the forfeit is his own, or if it ends the duel.
func isSettledByForfeit(events []duel.Event, wizard duel.ID) bool {
	endsDuel := slices.ContainsFunc(events, func(event duel.Event) bool {
		_, ok := event.(duel.Ended)
		return ok
	})
	return slices.ContainsFunc(events, func(event duel.Event) bool {
		forfeited, ok := event.(duel.Forfeited)
		return ok && (endsDuel || forfeited.Wizard == wizard)
	})
}
