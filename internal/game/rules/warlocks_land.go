package rules

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// landWarlocksSpells lets sight, Dispel Magic, Counter-spell and mirrors decide which spells reach their subjects.
func landWarlocksSpells(g *Game) {
	g.casts.sort()
	isDispelled := g.casts.hasPending(duel.DispelMagic)
	if isDispelled {
		dispelQuickLightning(g)
	} else {
		spendQuickLightning(g)
	}
	failWarlocksMisses(g)
	if isDispelled {
		landWarlocksDispel(g)
	}
	if g.now.phase == duel.HasteTurn {
		restoreLastingShields(g)
	}
	landCounterSpells(g)
	raiseMirrors(g)
	returnMirroredSpells(g)
}

// dispelQuickLightning fails each Quick Lightning before it can miss, since a view tells by the cause that the spell is
// not spent.
func dispelQuickLightning(g *Game) {
	for c := range g.casts.pending {
		if c.spell == duel.QuickLightning {
			c.fail(g.log, duel.Because(duel.DispelMagic))
		}
	}
}

// spendQuickLightning lets each wizard's first Quick Lightning through, and fails any later one. A released one comes
// after one that the hands cast.
func spendQuickLightning(g *Game) {
	for _, isReleased := range [...]bool{false, true} {
		for c := range g.casts.pending {
			if c.spell != duel.QuickLightning || (c.hand == duel.NoHand) != isReleased {
				continue
			}
			w := g.roster.wizard(c.caster)
			if w.spentLightning {
				c.fail(g.log, duel.CauseUsed)
			}
			w.spentLightning = true
		}
	}
}

// failWarlocksMisses fails each spell that misses or is aimed at nobody. An elemental appears even then.
func failWarlocksMisses(g *Game) {
	for c := range g.casts.pending {
		if spells.IsStorm(c.spell) || c.spell == duel.Stab {
			continue
		}
		switch cause := missCause(g, c); {
		case cause == "":
		case spells.SummonsElemental(c.spell):
			c.subject = duel.Nobody
		default:
			c.fail(g.log, cause)
		}
	}
}

// failMissedStabs tests the sight of stabs, which comes after enchantments have been ended.
func failMissedStabs(g *Game) {
	for c := range g.casts.pending {
		if cause := missCause(g, c); c.spell == duel.Stab && cause != "" {
			c.fail(g.log, cause)
		}
	}
}

// landWarlocksDispel is the classic Dispel Magic, except that it empties no bank. It also ends the shields that would
// have lasted through a haste turn.
func landWarlocksDispel(g *Game) {
	landShields(g, duel.DispelMagic)
	dispelCasts(g)
	for b := range g.roster.living {
		b.endAllEffects(g.log, duel.Because(duel.DispelMagic))
		b.lastingShield = duel.NoSpell
	}
	dispelMonsters(g)
}

// restoreLastingShields carries the normal turn's Shields, Counter-spells and Dispel Magic's shield into a haste turn.
func restoreLastingShields(g *Game) {
	for b := range g.roster.living {
		if b.lastingShield != duel.NoSpell {
			b.tally.shieldedBy = b.lastingShield
			b.tally.hasCounterSpell = b.lastingShield == duel.CounterSpell
		}
	}
}

// returnMirroredSpells returns every spell that another casts at a mirror, but only once.
func returnMirroredSpells(g *Game) {
	for c := range g.casts.pending {
		if returnIfMirrored(g, c) && isCountered(g, c) {
			c.fail(g.log, duel.Because(duel.CounterSpell))
		}
	}
}

// summonOrderedMonsters makes the monsters appear, and then aims the spells that were aimed at their summoners' hands,
// whether those are cast or banked.
func summonOrderedMonsters(g *Game) {
	for c := nextOrderedSummons(g); c != nil; c = nextOrderedSummons(g) {
		summonOrdered(g, c)
	}
	for b, w := range g.roster.actingWizards {
		if orders := &g.orders[b.id-1]; orders.use.Bank {
			w.bankSubject = g.resolveTarget(orders.bankedAt)
			banked := duel.Banked{Wizard: b.id, Spell: w.bank, Subject: w.bankSubject}
			emitRedacted(g.log, banked, only(b.id), RedactOnlySubject)
		}
	}
	for c := range g.casts.pending {
		if c.aimedHand != duel.NoHand {
			c.subject = g.resolveTarget(duel.Target{Being: c.aimedWizard, Hand: c.aimedHand})
			c.aimedHand = duel.NoHand
		}
		if c.subject == duel.Nobody && !spells.IsStorm(c.spell) {
			c.fail(g.log, duel.CauseNoSubject)
		}
	}
	landShields(g, duel.Shield)
	landRemoveEnchantments(g)
}

// masterOfSummons returns whom a summons' monster will serve: its subject, or a monster's master. It returns Nobody for
// an elemental, and for a summons at an elemental.
func masterOfSummons(g *Game, c *cast) duel.ID {
	switch {
	case spells.SummonsElemental(c.spell):
		return duel.Nobody
	case c.subject.IsWizard():
		return c.subject
	default:
		return g.roster.being(c.subject).master
	}
}

// nextOrderedSummons returns the pending summons whose monster appears first, or nil if there is none.
func nextOrderedSummons(g *Game) *cast {
	var first *cast
	for c := range g.casts.pending {
		if spells.IsSummons(c.spell) && (first == nil || compareSummonses(g, c, first) < 0) {
			first = c
		}
	}
	return first
}

// compareSummonses orders summonses by their masters' seats with elementals last, then from goblin to ice elemental,
// then by their makers' seats, and then as left hand, right hand and bank.
func compareSummonses(g *Game, a, b *cast) int {
	seat := func(c *cast) duel.ID { return cmp.Or(masterOfSummons(g, c), duel.MaxWizards+1) }
	source := func(c *cast) duel.Hand { return cmp.Or(c.hand, duel.BothHands) }
	return cmp.Or(
		cmp.Compare(seat(a), seat(b)),
		cmp.Compare(spells.SummonedKind(a.spell), spells.SummonedKind(b.spell)),
		cmp.Compare(a.maker(), b.maker()),
		cmp.Compare(source(a), source(b)),
	)
}

// summonOrdered settles one summons, and adds its monster to the roster.
func summonOrdered(g *Game, c *cast) {
	kind := spells.SummonedKind(c.spell)
	monster := being{id: g.roster.nextMonsterID(), kind: kind, hp: kind.MaxHP(), acts: true}
	if !kind.IsElemental() {
		monster.master = masterOfSummons(g, c)
		if monster.master == duel.Nobody {
			c.fail(g.log, duel.CauseImmune)
			return
		}
		monster.standingVictim = spells.NextOpponent(&g.roster, monster.master)
	}
	g.roster.beings = append(g.roster.beings, monster)
	if orders := &g.orders[c.maker()-1]; c.hand != duel.NoHand {
		orders.summoned = orders.summoned.With(c.hand, monster.id)
	}
	c.succeed(g.log)
	emit(g.log, duel.Summoned{
		Monster: monster.id, Kind: monster.kind, Master: monster.master, StandingVictim: monster.standingVictim,
	})
}

// resolveWarlocksElements is the classic meeting of the elements, except that the newest elemental of a kind stays.
func resolveWarlocksElements(g *Game) {
	fire := keepNewestElemental(g, duel.FireElemental)
	ice := keepNewestElemental(g, duel.IceElemental)
	resolveElements(g, fire, ice)
	banishMonsters(g)
}

// keepNewestElemental removes all the living elementals of one kind but the newest, which it returns. It returns nil if
// there is none.
func keepNewestElemental(g *Game, kind duel.Kind) *being {
	var newest *being
	for b := range g.roster.living {
		if b.kind != kind {
			continue
		}
		if newest != nil {
			g.roster.removeFromDuel(g.log, newest, duel.Gone, duel.CauseReplaced)
		}
		newest = b
	}
	return newest
}
