package rules

import (
	"math/bits"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// reckon is step 10: damage and healing are applied, beings die or leave, and the duel may end.
func reckon(g *Game) {
	applyTallies(g)
	remaining, surrendered := removeLeavingWizards(g)
	endLapsedCharms(g)
	decideWinners(g, remaining, surrendered)
}

// decideWinners ends the duel if one team remains, or none does.
func decideWinners(g *Game, remaining, surrendered ViewerSet) {
	if remaining == 0 {
		g.winners = commonTeam(g, surrendered)
		g.over = true
	} else {
		g.winners = commonTeam(g, remaining)
		g.over = g.winners != 0
	}
}

// applyTallies sets every living being's hit points, and takes the dead and the doomed out of the duel.
func applyTallies(g *Game) {
	for b := range g.roster.living {
		b.setHP(g.log, b.hpAfterTally(g.rules))
		if b.tally.doomedBy != duel.NoSpell {
			g.roster.removeFromDuel(g.log, b, duel.Gone, duel.Because(b.tally.doomedBy))
			continue
		}
		cause := causeOfDeath(b, g.now.turn)
		if cause == "" {
			continue
		}
		if b.kind.IsElemental() { // An elemental leaves no corpse.
			g.roster.removeFromDuel(g.log, b, duel.Gone, cause)
		} else {
			g.roster.removeFromDuel(g.log, b, duel.Dead, cause)
		}
	}
}

// causeOfDeath returns what a being dies of in this reckoning, or the empty Cause if it survives.
func causeOfDeath(b *being, turn int) duel.Cause {
	switch {
	case b.tally.hitByFingerOfDeath && !b.tally.hitByRaiseDead:
		return duel.Because(duel.FingerOfDeath)
	case b.hp <= 0:
		return duel.CauseWounds
	case int(b.duration(duel.Poison).until) == turn:
		return duel.Because(duel.Poison)
	case int(b.duration(duel.Disease).until) == turn:
		return duel.Because(duel.Disease)
	default:
		return ""
	}
}

// removeLeavingWizards takes out the living wizards who have forfeited or surrendered. It returns
// the wizards who remain, and those who surrendered without having forfeited.
func removeLeavingWizards(g *Game) (remaining, surrendered ViewerSet) {
	for i := range g.roster.wizards {
		b := &g.roster.beings[i]
		if b.state != duel.Alive {
			continue
		}
		switch {
		case g.Forfeited(b.id):
			g.roster.removeFromDuel(g.log, b, duel.Surrendered, duel.CauseForfeit)
		case g.roster.wizards[i].surrendering:
			surrendered |= only(b.id)
			g.roster.removeFromDuel(g.log, b, duel.Surrendered, duel.CauseSurrender)
		default:
			remaining |= only(b.id)
		}
	}
	return remaining, surrendered
}

// endLapsedCharms ends each Charm Person whose caster has left the duel before picking the gesture.
func endLapsedCharms(g *Game) {
	for i := range g.roster.wizards {
		b := &g.roster.beings[i]
		for slot := nextTurnSlot; slot <= permanentSlot; slot++ {
			if m := &b.mindSpells[slot]; m.isUnfixed(duel.CharmPerson) && !g.roster.IsAlive(m.caster) {
				b.endMindSpell(g.log, slot, duel.CauseNoMaster)
			}
		}
	}
}

// commonTeam returns the members of the one team to which all the given wizards belong, less any who have
// forfeited. A wizard with no team is a team of one. The result is empty if there is no such team.
func commonTeam(g *Game, wizards ViewerSet) ViewerSet {
	if wizards == 0 {
		return 0
	}
	first := duel.ID(bits.TrailingZeros16(uint16(wizards)))
	var team ViewerSet
	for id := range g.roster.wizardIDs {
		if spells.AreAllies(&g.roster, first, id) && !g.Forfeited(id) {
			team |= only(id)
		}
	}
	if wizards&^team != 0 {
		return 0
	}
	return team
}
