package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
)

// A variant holds the steps in which the classic rules and the Warlocks rules differ. Their data is in the Ruleset.
type variant struct {
	// steps holds the order of each kind of set of gestures.
	steps [duel.StoppedTurn + 1][]step
	// chooseNextSet moves Game.now on to the next set of gestures.
	chooseNextSet func(*Game)
	// promptGestures opens the first questions of a set for some wizards, and discards their earlier answers.
	promptGestures func(*Game, ViewerSet)
	// witnessesOf returns the viewers who see the gestures that a wizard makes in the current set.
	witnessesOf func(*Game, *being) ViewerSet
	// bindingOf implements [BeingRef.Binding]. It may leave out the last gestures and the gesture rules.
	bindingOf func(*Game, *being) (hands.Binding, duel.ID)
	// restoreBinding fills in what a view's effect does not say of a mind spell on a wizard, for [FromView].
	restoreBinding func(*Game, *duel.View, duel.ID, duel.Effect, *mindSpell, Secrets)
}

// classicVariant is the rules of docs/rules.md.
var classicVariant = variant{
	steps: [...][]step{
		duel.NormalTurn:  fullTurnSteps,
		duel.HasteTurn:   hasteTurnSteps,
		duel.StoppedTurn: fullTurnSteps,
	},
	chooseNextSet:  chooseClassicSet,
	promptGestures: promptGestures,
	witnessesOf:    witnessesOf,
	bindingOf:      bindingOf,
	restoreBinding: restoreBinding,
}

// variants holds the steps of each variant.
var variants = [...]*variant{rulesets.ClassicVariant: &classicVariant, rulesets.WarlocksVariant: &warlocksVariant}
