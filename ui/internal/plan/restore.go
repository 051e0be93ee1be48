package plan

import (
	"spellcast/duel"
	"spellcast/netclient"
)

// Restore fills the plan in with what the player committed before he left, so that he can see it and take it back.
func (p *Plan) Restore(submitted netclient.Submitted) {
	p.adoptGestures(submitted.Gestures)
	if submitted.Orders != nil {
		p.adoptOrders(submitted.Orders)
		return
	}
	committed := submitted.Plan
	p.committed = committed
	p.wantedSpells = committed.Spells
	p.release = committed.Release != nil && *committed.Release
	p.bankedHand = committed.Bank
	p.extendedHand = committed.Extend
	for _, planned := range committed.Subjects {
		p.subjects[aimKey{hand: planned.Hand, spell: planned.Spell}] = duel.Target{Being: planned.Subject}
	}
	p.chooseVictims(committed.Victims)
}

// chooseVictims makes the victims of a committed plan the player's own choices, even where they were the usual ones.
func (p *Plan) chooseVictims(victims []duel.PlannedVictim) {
	hasAttacked := map[duel.ID]bool{}
	for _, planned := range victims {
		key := orderKey{monster: duel.Target{Being: planned.Monster}, isSecond: hasAttacked[planned.Monster]}
		p.victims[key] = duel.Target{Being: planned.Victim}
		hasAttacked[planned.Monster] = true
	}
}
