package wire

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// creatureState turns a run of 11s into the events that bring the view into line with it.
func (c *hackfestClient) creatureState(p *creatureState) {
	for _, r := range p.records {
		if id, known := c.ours[r[0]]; known {
			c.syncLife(c.view.Being(id), int(r[1]), r[2])
			c.syncEffects(c.view.Being(id), r[2])
		}
	}
	if p.closed && c.inTurn {
		c.inTurn = false
		c.emit(duel.TurnEnded{})
	}
}

func (c *hackfestClient) syncLife(b *duel.Being, hp int, bits int32) {
	state := duel.Alive
	switch dead := bits&deadBit != 0 || hp <= 0; {
	case dead && (b.State == duel.Gone || b.Kind.IsElemental()):
		state = duel.Gone
	case dead:
		state = duel.Dead
	case bits&surrenderedBit != 0:
		state = duel.Surrendered
	}
	if state == duel.Alive && b.State != duel.Alive {
		c.emit(duel.Rose{Being: b.ID})
	}
	if (b.State == duel.Alive || state == duel.Alive) && max(hp, 0) != b.HP {
		c.emit(duel.HealthChanged{Being: b.ID, HP: max(hp, 0)})
	}
	if state != b.State {
		c.emit(duel.Fell{Being: b.ID, State: state, Cause: duel.CauseUnknown})
	}
}

// syncEffects gives effects with no beginning and no end, since the bits tell neither.
func (c *hackfestClient) syncEffects(b *duel.Being, bits int32) {
	for i, spell := range stateEffects {
		effect := duel.Effect{Spell: spell}
		if b.Kind == duel.Wizard && spells.BindsHand(spell) {
			effect.Hand = c.bound[b.ID]
		}
		switch set := bits&(firstEffectBit<<i) != 0 && b.State == duel.Alive; {
		case set && !slices.Contains(b.Effects, effect):
			c.emit(duel.Enchanted{Subject: b.ID, Effect: effect})
		case !set && b.Under(spell, 0):
			c.emit(duel.Disenchanted{Subject: b.ID, Effect: duel.Effect{Spell: spell}, Cause: duel.CauseUnknown})
		}
	}
	if b.Kind == duel.Wizard && !b.Under(duel.Paralysis, 0) && !b.Under(duel.CharmPerson, 0) {
		c.bound[b.ID] = duel.NoHand
	}
}
