package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A roster holds every being of a duel, living or not. A *roster implements [spells.Roster].
// Adding a monster may move the beings, so a *being is valid only until then.
type roster struct {
	// beings holds the wizards in seat order, then the monsters, oldest first.
	beings []being
	// wizards holds the rest of each wizard's state, at the same index as in beings.
	wizards []wizard
}

// being returns the being with an ID, which must exist.
func (r *roster) being(id duel.ID) *being {
	if id >= duel.FirstMonster {
		return &r.beings[len(r.wizards)+int(id-duel.FirstMonster)]
	}
	return &r.beings[id-1]
}

// has reports whether an ID names a being, living or not.
func (r *roster) has(id duel.ID) bool {
	if id >= duel.FirstMonster {
		return int(id-duel.FirstMonster) < len(r.monsters())
	}
	return id >= 1 && int(id) <= len(r.wizards)
}

// wizard returns the wizard with an ID, which must exist.
func (r *roster) wizard(id duel.ID) *wizard { return &r.wizards[id-1] }

// monsters returns the part of beings that holds the monsters.
func (r *roster) monsters() []being { return r.beings[len(r.wizards):] }

// nextMonsterID returns the ID of the next monster to appear.
func (r *roster) nextMonsterID() duel.ID { return duel.FirstMonster + duel.ID(len(r.monsters())) }

// wizardIDs yields the ID of every wizard, living or not, in seat order.
func (r *roster) wizardIDs(yield func(duel.ID) bool) {
	for i := range r.wizards {
		if !yield(duel.ID(i + 1)) {
			return
		}
	}
}

// living yields every living being, in order.
func (r *roster) living(yield func(*being) bool) {
	for i := range r.beings {
		if b := &r.beings[i]; b.state == duel.Alive && !yield(b) {
			return
		}
	}
}

// actingWizards yields both parts of the state of every wizard who takes part in the current set of gestures.
func (r *roster) actingWizards(yield func(*being, *wizard) bool) {
	for i := range r.wizards {
		if b := &r.beings[i]; b.acts && !yield(b, &r.wizards[i]) {
			return
		}
	}
}

// isActingWizard reports whether an ID, which may be Nobody or a monster's, is that of a wizard who takes part in the
// current set of gestures.
func (r *roster) isActingWizard(id duel.ID) bool { return id.IsWizard() && r.being(id).acts }

// hasTimeStopper reports whether any living being is owed a stopped turn.
func (r *roster) hasTimeStopper() bool {
	for b := range r.living {
		if b.stopsTime {
			return true
		}
	}
	return false
}

// removeFromDuel takes a being out of the duel, in the given state, and clears everything that lay on it.
// Only a wizard who surrenders keeps his hit points.
func (r *roster) removeFromDuel(log *eventLog, b *being, state duel.State, cause duel.Cause) {
	hp := 0
	if state == duel.Surrendered {
		hp = b.hp
	}
	*b = being{id: b.id, kind: b.kind, master: b.master, state: state, hp: hp}
	if b.kind == duel.Wizard {
		w := r.wizard(b.id)
		w.bank = duel.NoSpell
		w.bankSubject = duel.Nobody
		w.paralysedHand = duel.NoHand
		w.surrendering = false
	}
	emit(log, duel.Fell{Being: b.id, State: state, Cause: cause})
}

// disenchant ends all of a being's enchantments and mind spells, and empties a wizard's bank.
func (r *roster) disenchant(log *eventLog, b *being, cause duel.Cause) {
	b.endAllEffects(log, cause)
	if b.kind == duel.Wizard && r.wizard(b.id).bank != duel.NoSpell {
		r.wizard(b.id).bank = duel.NoSpell
		emit(log, duel.BankEmptied{Wizard: b.id, Cause: cause})
	}
}

// Len implements [spells.Roster].
func (r *roster) Len() int { return len(r.beings) }

// At implements [spells.Roster].
func (r *roster) At(i int) spells.RosterBeing {
	b := &r.beings[i]
	target := spells.RosterBeing{ID: b.id, Kind: b.kind, State: b.state, Master: b.master}
	if i < len(r.wizards) {
		target.Team = r.wizards[i].team
	}
	return target
}

// WizardCount implements [spells.Roster].
func (r *roster) WizardCount() int { return len(r.wizards) }

// Team implements [spells.Roster].
func (r *roster) Team(wizard duel.ID) int { return r.wizard(wizard).team }

// IsAlive implements [spells.Roster].
func (r *roster) IsAlive(id duel.ID) bool {
	return id != duel.Nobody && r.being(id).state == duel.Alive
}
