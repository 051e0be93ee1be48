package hackfest

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// receiveStates emits the events that make the view agree with the records. The end of the run ends the set.
func (c *client) receiveStates(p *creatureState) {
	for _, record := range p.records {
		if id, known := c.ids.local[record.being]; known {
			c.syncLife(c.view.Being(id), record)
			c.syncEffects(c.view.Being(id), record.bits)
		}
	}
	if p.closed && c.inSet {
		c.inSet = false
		c.emit(duel.TurnEnded{})
	}
}

// syncLife emits the events that give a being the state and the hit points in a record.
// The being is part of the view, so each event that is emitted changes it.
func (c *client) syncLife(being *duel.Being, record stateRecord) {
	state := reportedState(being, record)
	hp := max(int(record.hp), 0)
	if state == duel.Alive && being.State != duel.Alive {
		c.emit(duel.Rose{Being: being.ID})
	}
	if (being.State == duel.Alive || state == duel.Alive) && hp != being.HP {
		c.emit(duel.HealthChanged{Being: being.ID, HP: hp})
	}
	if state != being.State {
		c.emit(duel.Fell{Being: being.ID, State: state, Cause: duel.CauseUnknown})
	}
}

// reportedState returns the state that a record gives to a being. One bit stands for both Dead and Gone.
func reportedState(being *duel.Being, record stateRecord) duel.State {
	dead := record.bits&deadBit != 0 || record.hp <= 0
	switch {
	case dead && (being.State == duel.Gone || being.Kind.IsElemental()):
		return duel.Gone
	case dead:
		return duel.Dead
	case record.bits&surrenderedBit != 0:
		return duel.Surrendered
	default:
		return duel.Alive
	}
}

// syncEffects emits the events that give a being the effects in a record's bits.
// The effects have no first or last turn, since the bits give neither.
func (c *client) syncEffects(being *duel.Being, bits int32) {
	for i, spell := range stateEffects {
		effect := duel.Effect{Spell: spell}
		if being.Kind == duel.Wizard && spells.BindsHand(spell) {
			effect.Hand = c.boundHands[being.ID]
		}
		active := bits&(firstEffectBit<<i) != 0 && being.State == duel.Alive
		switch {
		case active && !slices.Contains(being.Effects, effect):
			c.emit(duel.Enchanted{Subject: being.ID, Effect: effect})
		case !active && being.Under(spell, 0):
			c.emit(duel.Disenchanted{Subject: being.ID, Effect: duel.Effect{Spell: spell}, Cause: duel.CauseUnknown})
		}
	}
	if being.Kind == duel.Wizard && !being.Under(duel.Paralysis, 0) && !being.Under(duel.CharmPerson, 0) {
		c.boundHands[being.ID] = duel.NoHand
	}
}
