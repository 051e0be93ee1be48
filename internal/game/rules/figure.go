package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A BeingRef reads one being of a game, with nothing hidden. It is good until a monster appears.
type BeingRef struct {
	g *Game
	b *being
}

// Being returns the being with an ID, which must exist.
func (g *Game) Being(id duel.ID) BeingRef { return BeingRef{g, g.being(id)} }

// Wizards returns how many seats there are.
func (g *Game) Wizards() int { return len(g.wizards) }

// Allies reports whether two wizards are the same or team-mates.
func (g *Game) Allies(a, b duel.ID) bool { return spells.Allies(g.roster(), a, b) }

// Monsters yields every monster that has appeared.
func (g *Game) Monsters(yield func(BeingRef) bool) {
	for i := len(g.wizards); i < len(g.beings); i++ {
		if !yield(BeingRef{g, &g.beings[i]}) {
			return
		}
	}
}

// ID returns the being's.
func (f BeingRef) ID() duel.ID { return f.b.id }

// Kind returns the being's.
func (f BeingRef) Kind() duel.Kind { return f.b.kind }

// State returns the being's.
func (f BeingRef) State() duel.State { return f.b.state }

// Master returns a monster's.
func (f BeingRef) Master() duel.ID { return f.b.master }

// Acts reports whether it takes part in the current set of gestures.
func (f BeingRef) Acts() bool { return f.b.acts }

// HP returns the hit points that it will have if nothing more befalls it in this turn. The doomed have none.
func (f BeingRef) HP() int {
	if f.b.fate.doom != duel.NoSpell {
		return 0
	}
	return f.b.summedHP()
}

// SafeFromMonsters reports whether an ordinary monster would do it no harm in this turn.
func (f BeingRef) SafeFromMonsters() bool { return f.g.defence(f.b, duel.Goblin) != duel.NoSpell }

// Under reports whether an enchantment from Protection on works on it in this turn.
func (f BeingRef) Under(s duel.Spell) bool { return f.g.under(f.b, s) }

// Enchantments yields each of those, with how many turns it lasts after this one.
func (f BeingRef) Enchantments(yield func(duel.Spell, int) bool) {
	for s := range f.b.enchantments.All {
		if !yield(s, int(f.b.span(s).until)-f.g.turn) {
			return
		}
	}
}

// Binding returns the mind spell that binds it now, and the wizard who has yet to pick its gesture, if there is one.
func (f BeingRef) Binding() (binding hands.Binding, charmer duel.ID) {
	m := f.g.binding(f.b)
	if m == nil {
		return binding, duel.Nobody
	}
	binding = hands.Binding{Spell: m.spell, Hand: m.hand, Gesture: duel.Unseen}
	if m.fixed {
		binding.Gesture = m.gesture
	} else if m.spell == duel.CharmPerson {
		charmer = m.caster
	}
	if f.b.kind == duel.Wizard {
		binding.Last = f.g.wizard(f.b.id).last
	}
	return binding, charmer
}

// PermanentMindSpell returns the permanent mind spell that lies on it, or NoSpell.
func (f BeingRef) PermanentMindSpell() duel.Spell { return f.b.minds[lasting].spell }

// Secrets returns what a wizard knows of himself that others may not.
func (f BeingRef) Secrets() Secrets {
	w := f.g.wizard(f.b.id)
	return Secrets{Hands: w.hands, Last: w.last, Bank: w.bank, SpentLightning: w.spentLightning}
}

// HeldSpells yields the spells that a wizard has cast in the haste turn, and that have yet to land.
func (f BeingRef) HeldSpells(yield func(duel.Spell) bool) {
	for c := range f.g.pending {
		if c.caster == f.b.id && c.phase == duel.HasteTurn && !yield(c.spell) {
			return
		}
	}
}
