package rules

import "spellcast/duel"

// attackStandingVictims gives the monsters their orders, and has them attack: first all of them, then the hasted again,
// and last those that Time Stop has hit. Monsters do nothing in an extra turn.
func attackStandingVictims(g *Game) {
	if g.now.phase != duel.NormalTurn {
		return
	}
	applyVictimOrders(g)
	g.attacks = g.attacks[:0]
	for b := range g.roster.living {
		if b.kind != duel.Wizard {
			g.attacks = append(g.attacks, planStandingAttack(g, b))
		}
	}
	for _, a := range g.attacks {
		if !a.isHeldBack() {
			strikeEveryVictim(g, a, strike)
		}
	}
	makeExtraAttacks(g, strike, func(a attack, monster *being) bool {
		return monster.isUnder(duel.Haste, g.now) && !a.isHeldBack()
	})
	makeExtraAttacks(g, strikeUnopposed, func(_ attack, monster *being) bool { return monster.tally.hitByTimeStop })
}

// applyVictimOrders gives each monster the standing victim that its present master has ordered, if he has.
func applyVictimOrders(g *Game) {
	for wizard := range g.roster.wizardIDs {
		for _, order := range g.orders[wizard-1].Victims {
			if id := g.resolveTarget(order.Monster); id != duel.Nobody && g.roster.being(id).master == wizard {
				g.roster.being(id).setStandingVictim(g.log, g.resolveTarget(order.Victim))
			}
		}
	}
}

// setStandingVictim sets a living monster's standing victim, and logs any change.
func (b *being) setStandingVictim(log *eventLog, victim duel.ID) {
	if b.state == duel.Alive && b.standingVictim != victim {
		b.standingVictim = victim
		emit(log, duel.Ordered{Monster: b.id, Victim: victim})
	}
}

// planStandingAttack returns the attack that a monster makes in this turn, unless a mind spell holds it back. A
// confused monster rolls once for all its attacks.
func planStandingAttack(g *Game, monster *being) attack {
	a := attack{monster: monster.id}
	if g.roster.IsAlive(monster.standingVictim) {
		a.victim = monster.standingVictim
	}
	if m := monster.bindingMindSpell(g.now); m != nil {
		a.drivenBy = m.spell
	}
	if a.drivenBy == duel.Confusion {
		a.victim = g.roller.confusedVictim(monster.id, &g.roster)
	}
	return a
}

// isHeldBack reports whether a mind spell keeps the monster from attacking.
func (a attack) isHeldBack() bool { return a.drivenBy != duel.NoSpell && a.drivenBy != duel.Confusion }

// makeExtraAttacks repeats the attack of each monster that has an extra one, and is not as good as dead. The attacks
// are made together, so none of them keeps another from being made.
func makeExtraAttacks(g *Game, deliver strikeFunc, hasExtra func(attack, *being) bool) {
	firstExtra := len(g.attacks)
	for _, a := range g.attacks[:firstExtra] {
		if monster := g.roster.being(a.monster); hasExtra(a, monster) && !monster.isAsGoodAsDead(g) {
			a.isSecond = true
			g.attacks = append(g.attacks, a)
		}
	}
	for _, a := range g.attacks[firstExtra:] {
		strikeEveryVictim(g, a, deliver)
	}
	g.attacks = g.attacks[:firstExtra]
}

// isAsGoodAsDead reports whether a monster is doomed, slain or out of hit points, though the reckoning is yet to come.
func (b *being) isAsGoodAsDead(g *Game) bool {
	isSick := b.enchantments.Has(duel.Poison) || b.enchantments.Has(duel.Disease)
	return b.tally.doomedBy != duel.NoSpell || b.tally.hitByFingerOfDeath || isSick || b.hpAfterTally(g.rules) == 0
}

// strikeUnopposed is the attack that Time Stop gives a monster, which nothing stops.
func strikeUnopposed(g *Game, a attack, attacker duel.Kind, victim duel.ID) {
	event := duel.Attacked{Monster: a.monster, Victim: victim, Again: true}
	if victim != duel.Nobody {
		event.Damage = attacker.MaxHP()
		g.roster.being(victim).tally.damage += event.Damage
	}
	emit(g.log, event)
}
