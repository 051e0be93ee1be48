package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A being is what wizards and monsters have in common. Like wizard, it holds
// no pointers, so that a slice of them is copied in one move.
type being struct {
	id    duel.ID
	kind  duel.Kind
	state duel.State
	hp    int
	// acts says that it takes part in the current set of gestures.
	acts bool
	// stopsTime says that it takes the stopped turn that is to follow.
	stopsTime bool

	spans [duel.Permanency - duel.Protection + 1]span
	// enchantments are those that have a span.
	enchantments spells.Set
	// minds holds its mind spells, by the slots that mind.go names.
	minds [3]mind

	master duel.ID
	// victim is whom it attacked in its previous turn, and habit is the same, but only under this master.
	victim, habit duel.ID

	fate fate
}

// A fate is what has befallen a being in the turn that is being resolved.
type fate struct {
	// shield is the spell that shields it, and doom the one that dooms it.
	shield, doom duel.Spell
	countered    bool
	mirrored     bool
	// stripped says that Remove Enchantment hit it, and so on.
	stripped, fingered, raised, fireballed bool
	damage, healing                        int
}

// A wizard is what a wizard has beyond a being.
type wizard struct {
	team  int
	hands hands.Prefixes
	// last is the gestures that he last really made.
	last           duel.Gestures
	spentLightning bool
	bank           duel.Spell
	// paralysed is the hand that is held in this turn.
	paralysed    duel.Hand
	surrendering bool

	choice choice
}

// A choice is what a wizard has decided in the current set of gestures.
type choice struct {
	gestures duel.Gestures
	forced   duel.Hand
	// witnesses are those who see these gestures.
	witnesses Audience
	offer     spells.Offer
	spells    spells.Pair
	release   bool
	// banked and extended are the hands whose spells Delayed Effect and Permanency take.
	banked, extended duel.Hand
}

// being returns the being with an ID, which must exist.
func (g *Game) being(id duel.ID) *being {
	if id >= duel.FirstMonster {
		return &g.beings[len(g.wizards)+int(id-duel.FirstMonster)]
	}
	return &g.beings[id-1]
}

func (g *Game) wizard(id duel.ID) *wizard { return &g.wizards[id-1] }

// lives reports whether an ID, which may be Nobody, names a living being.
func (g *Game) lives(id duel.ID) bool { return id != duel.Nobody && g.being(id).state == duel.Alive }

// living yields every living being, in the order of the roster.
func (g *Game) living(yield func(*being) bool) {
	for i := range g.beings {
		if b := &g.beings[i]; b.state == duel.Alive && !yield(b) {
			return
		}
	}
}

// gesturing yields every wizard who makes the current set of gestures.
func (g *Game) gesturing(yield func(*being, *wizard) bool) {
	for i := range g.wizards {
		if b := &g.beings[i]; b.acts && !yield(b, &g.wizards[i]) {
			return
		}
	}
}

// roster shows the game to package reading.
type roster Game

func (g *Game) roster() spells.Roster { return (*roster)(g) }

func (r *roster) Len() int { return len(r.beings) }

func (r *roster) Wizards() int { return len(r.wizards) }

func (r *roster) Team(wizard duel.ID) int { return r.wizards[wizard-1].team }

func (r *roster) Lives(id duel.ID) bool { return (*Game)(r).lives(id) }

func (r *roster) At(i int) spells.Target {
	b := &r.beings[i]
	s := spells.Target{ID: b.id, Kind: b.kind, State: b.state, Master: b.master}
	if i < len(r.wizards) {
		s.Team = r.wizards[i].team
	}
	return s
}

// A Status is a being's state, with nothing hidden.
type Status struct {
	spells.Target
	HP int
	// Last is the gestures that a wizard last really made.
	Last duel.Gestures
}

// Statuses returns the status of every wizard, then of every monster that has appeared.
func (g *Game) Statuses() []Status {
	all := make([]Status, len(g.beings))
	for i := range all {
		all[i] = Status{Target: g.roster().At(i), HP: g.beings[i].hp}
		if i < len(g.wizards) {
			all[i].Last = g.wizards[i].last
		}
	}
	return all
}
