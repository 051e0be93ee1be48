package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A being is the state that wizards and monsters have in common. Like wizard, it holds
// no pointers, so copying a slice of beings makes a deep copy. A search copies millions, so the small fields of
// these types stand together, where they need no padding.
type being struct {
	id    duel.ID
	hp    int
	kind  duel.Kind
	state duel.State
	// acts says that the being takes part in the current set of gestures.
	acts bool
	// stopsTime says that the being takes part in a stopped turn, straight after the current set.
	stopsTime bool
	// lastingShield is the spell that shielded the being in the normal turn, which under the Warlocks rules lasts
	// through the haste turn.
	lastingShield duel.Spell

	// durations holds the duration of each enchantment that has one. See being.duration.
	durations [durationSlotCount]duration
	// enchantments is the set of spells whose entry in durations is not zero.
	enchantments spells.Set
	// mindSpells holds the mind spells on the being, indexed by mindSlot.
	mindSpells [mindSlotCount]mindSpell

	// master is the wizard whom a monster serves, or Nobody.
	master duel.ID
	// lastVictim is whom a monster attacked in its previous turn. Amnesia repeats that attack.
	lastVictim duel.ID
	// usualVictim is the same as lastVictim, but is Nobody if the monster has changed master since.
	usualVictim duel.ID
	// standingVictim is whom a monster attacks until it gets another order, under the Warlocks rules.
	standingVictim duel.ID

	tally tally
}

// A tally is what has happened to a being so far in the current set of gestures.
type tally struct {
	// shieldedBy is the spell that has shielded the being, or NoSpell.
	shieldedBy duel.Spell
	// doomedBy is the spell that makes a monster vanish in the reckoning, or NoSpell.
	doomedBy duel.Spell

	// Each of these says that a spell has reached the being.
	hasCounterSpell        bool
	hasMirror              bool
	hitByRemoveEnchantment bool
	hitByFingerOfDeath     bool
	hitByRaiseDead         bool
	hitByFireball          bool
	hitByTimeStop          bool

	// newEnchantments holds the enchantments that the being did not have before.
	newEnchantments spells.Set

	damage, healing int
}

// A wizard is the state that a wizard has in addition to that of a being.
type wizard struct {
	team int
	// seen is the wizard's latest gestures, with Unseen for those that no living enemy saw. No rule depends on it.
	seen     hands.History
	prefixes hands.Prefixes
	// last is the gestures that the wizard last really made.
	last duel.Gestures
	// isBroken says that an Anti-spell has hit the wizard since.
	isBroken       bool
	spentLightning bool
	// bank is the spell that Delayed Effect has banked, or NoSpell.
	bank duel.Spell
	// paralysedHand is the hand that Paralysis holds in this turn, or NoHand.
	paralysedHand duel.Hand
	// surrendering says that the wizard has shown both palms, and leaves in the next reckoning.
	surrendering bool

	move move

	// These are used only under the Warlocks rules.

	// bankSubject is the subject of the banked spell.
	bankSubject duel.ID
	// paralyser is the wizard who holds paralysedHand.
	paralyser duel.ID
}

// breakHistory stops the gestures that the wizard has made so far from counting towards a spell.
func (w *wizard) breakHistory() {
	w.prefixes = hands.Prefixes{}
	w.seen = hands.History{}
	w.isBroken = true
}

// repeatedGestures returns the gestures that Amnesia and Paralysis would have the wizard repeat.
func (w *wizard) repeatedGestures(rules *rulesets.Ruleset) duel.Gestures {
	if w.isBroken && rules.GestureRules().AntiSpellErasesLast {
		return duel.Gestures{}
	}
	return w.last
}

// A move is what a wizard does in the current set of gestures.
type move struct {
	// gestures are those that the wizard picked, until makeGestures replaces them with those really made.
	gestures duel.Gestures
	// forced is the hand or hands that a mind spell moved.
	forced duel.Hand
	// witnesses are the viewers who see the gestures.
	witnesses ViewerSet
	// redaction says what the other viewers may know.
	redaction Redaction
	choice    spells.Decider
}

// isFrozen reports whether the being stands still in someone else's stopped turn.
func (b *being) isFrozen(now moment) bool { return now.phase == duel.StoppedTurn && !b.acts }

// isProtectedBy reports whether Protection or a resistance works on the being. They do nothing for the frozen, or while
// effects are suspended.
func (b *being) isProtectedBy(s duel.Spell, now moment) bool {
	return b.isUnder(s, now) && !b.isFrozen(now) && !now.suspendsEffects
}

// shield returns the spell that shields the being from stabs, Missiles and monsters, or NoSpell.
func (b *being) shield(now moment) duel.Spell {
	if b.isProtectedBy(duel.Protection, now) {
		return duel.Protection
	}
	return b.tally.shieldedBy
}

// defenceAgainst returns the spell that saves the being from an attack by that kind of monster, or NoSpell.
func (b *being) defenceAgainst(attacker duel.Kind, now moment) duel.Spell {
	switch {
	case !attacker.IsElemental() && b.isSightAffected(duel.Invisibility, now):
		return duel.Invisibility
	case attacker == duel.FireElemental && b.isProtectedBy(duel.ResistHeat, now):
		return duel.ResistHeat
	case attacker == duel.IceElemental && b.isProtectedBy(duel.ResistCold, now):
		return duel.ResistCold
	default:
		return b.shield(now)
	}
}

// hpAfterTally returns the being's hit points once the damage and healing so far are applied.
func (b *being) hpAfterTally(rules *rulesets.Ruleset) int {
	return max(0, min(rules.MaxHP(b.kind), b.hp-b.tally.damage+b.tally.healing))
}

// setHP sets the being's hit points, and logs any change.
func (b *being) setHP(log *eventLog, hp int) {
	if b.hp != hp {
		b.hp = hp
		emit(log, duel.HealthChanged{Being: b.id, HP: hp})
	}
}

// setMaster sets a monster's master, and logs any change.
func (b *being) setMaster(log *eventLog, master duel.ID) {
	if b.master != master {
		b.master = master
		b.usualVictim = duel.Nobody
		emit(log, duel.MasterChanged{Monster: b.id, Master: master})
	}
}
