package spells

import "spellcast/duel"

// An AimedSpell is a spell together with its subject.
type AimedSpell struct {
	Spell duel.Spell
	// Hand is the hand or hands that cast the spell, or NoHand if it is released from the bank.
	Hand    duel.Hand
	Subject duel.ID
	// SubjectHand is a hand of the wizard Subject, if the spell is aimed at whatever that hand summons.
	SubjectHand duel.Hand
}

// A PlannedTurn is a suggested turn for a player to copy, such as the solution to a lesson.
type PlannedTurn struct {
	Gestures duel.Gestures
	// Spells says where the spells that the gestures complete are to be aimed.
	Spells []AimedSpell
	// Hand is the subject's hand that Paralysis or Charm Person is to bind, or NoHand.
	Hand duel.Hand
	// Plan, CharmedGesture and Element hold the decisions of a lesson's solution under the classic rules, in place of
	// Spells.
	Plan           duel.Plan
	CharmedGesture duel.Gesture
	Element        duel.Kind
	// Orders is nil under the classic rules. Under rules that take all orders at once it holds the whole turn, apart
	// from the gestures, and Hand is not used.
	Orders *duel.Orders
}
