package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// Rules returns the rule set of the duel.
func (g *Game) Rules() *rulesets.Ruleset { return g.rules }

// WizardCount returns the number of seats.
func (g *Game) WizardCount() int { return g.roster.WizardCount() }

// AreAllies reports whether a and b are the same wizard or team-mates.
func (g *Game) AreAllies(a, b duel.ID) bool { return spells.AreAllies(&g.roster, a, b) }

// UsualSubject returns the subject of a spell whose caster does not choose one.
func (g *Game) UsualSubject(caster duel.ID, s duel.Spell) duel.ID {
	return spells.UsualSubject(&g.roster, caster, s)
}

// A Status is a copy of the main facts about a being, with nothing hidden.
type Status struct {
	spells.RosterBeing
	HP int
	// Last is the gestures that a wizard last really made.
	Last duel.Gestures
}

// Statuses returns the status of every wizard, then of every monster that has appeared.
func (g *Game) Statuses() []Status {
	statuses := make([]Status, g.roster.Len())
	for i := range statuses {
		statuses[i] = Status{RosterBeing: g.roster.At(i), HP: g.roster.beings[i].hp}
	}
	for i := range g.roster.wizards {
		statuses[i].Last = g.roster.wizards[i].last
	}
	return statuses
}

// A BeingRef gives read access to one being of a game, with nothing hidden and nothing
// copied. It is valid until a monster appears.
type BeingRef struct {
	game  *Game
	being *being
}

// Being returns the being with an ID, which must exist.
func (g *Game) Being(id duel.ID) BeingRef { return BeingRef{game: g, being: g.roster.being(id)} }

// Monsters yields every monster that has appeared, living or not, oldest first.
func (g *Game) Monsters(yield func(BeingRef) bool) {
	monsters := g.roster.monsters()
	for i := range monsters {
		if !yield(BeingRef{game: g, being: &monsters[i]}) {
			return
		}
	}
}

// ID returns the being's ID.
func (r BeingRef) ID() duel.ID { return r.being.id }

// Kind returns what sort of being this is.
func (r BeingRef) Kind() duel.Kind { return r.being.kind }

// State says whether the being is still in the duel.
func (r BeingRef) State() duel.State { return r.being.state }

// Master returns the wizard whom a monster serves, or Nobody.
func (r BeingRef) Master() duel.ID { return r.being.master }

// Acts reports whether the being takes part in the current set of gestures.
func (r BeingRef) Acts() bool { return r.being.acts }

// HP returns the hit points that the being will have if nothing more happens to it in this
// set of gestures. It returns 0 for a being that is doomed.
func (r BeingRef) HP() int {
	if r.being.tally.doomedBy != duel.NoSpell {
		return 0
	}
	return r.being.hpAfterTally(r.game.rules)
}

// IsSafeFromMonsters reports whether a monster that is not an elemental would do the being no harm in this set.
func (r BeingRef) IsSafeFromMonsters() bool {
	return r.being.defenceAgainst(duel.Goblin, r.game.now) != duel.NoSpell
}

// IsUnder reports whether an enchantment works on the being in this turn. The spell must be one
// that lasts for a number of turns, and not a mind spell.
func (r BeingRef) IsUnder(s duel.Spell) bool { return r.being.isUnder(s, r.game.now) }

// Enchantments yields each enchantment on the being, apart from mind spells, with the number
// of turns that it lasts after this one.
func (r BeingRef) Enchantments(yield func(duel.Spell, int) bool) {
	for s := range r.being.enchantments.All {
		if !yield(s, int(r.being.duration(s).until)-r.game.now.turn) {
			return
		}
	}
}

// Binding returns the control that a mind spell has over the being in this set of gestures. If another wizard has yet
// to pick its hand or its gesture, with his own gestures, controller is that wizard; otherwise it is Nobody.
func (r BeingRef) Binding() (binding hands.Binding, controller duel.ID) {
	ruleset := r.game.rules
	if r.being.hasMindSpell() {
		binding, controller = r.game.variant.bindingOf(r.game, r.being)
	}
	if binding.Spell != duel.NoSpell && r.being.kind == duel.Wizard {
		binding.Last = r.game.roster.wizard(r.being.id).repeatedGestures(ruleset)
	}
	binding.Rules = ruleset.GestureRules()
	return binding, controller
}

// Prefixes returns how far a wizard's hands have come.
func (r BeingRef) Prefixes() hands.Prefixes { return r.game.roster.wizard(r.being.id).prefixes }

// LastingShield returns the spell of the normal turn that shields the being in this haste turn, or NoSpell.
func (r BeingRef) LastingShield() duel.Spell {
	if r.game.now.phase != duel.HasteTurn {
		return duel.NoSpell
	}
	return r.being.lastingShield
}

// PermanentMindSpell returns the permanent mind spell that lies on the being, or NoSpell.
func (r BeingRef) PermanentMindSpell() duel.Spell { return r.being.mindSpells[permanentSlot].spell }

// Secrets returns what a wizard knows of himself that others may not. It leaves Bound and Held
// empty: see [BeingRef.Binding] and [BeingRef.HeldSpells] for those.
func (r BeingRef) Secrets() Secrets {
	w := r.game.roster.wizard(r.being.id)
	return Secrets{
		Prefixes:       w.prefixes,
		Seen:           w.seen,
		Last:           w.repeatedGestures(r.game.rules),
		Bank:           w.bank,
		BankSubject:    w.bankSubject,
		SpentLightning: w.spentLightning,
	}
}

// HeldSpells yields the spells that a wizard has cast in the haste turn, and that have yet to land.
func (r BeingRef) HeldSpells(yield func(duel.Spell) bool) {
	for c := range r.game.casts.pending {
		if c.isFrom(r.being.id, duel.HasteTurn) && !yield(c.spell) {
			return
		}
	}
}
