package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// reckon is step 10: the sums are done, beings fall, and the duel may end.
func (g *Game) reckon() {
	for b := range g.living {
		g.setHP(b, b.summedHP())
		switch death := g.death(b); {
		case b.fate.doom != duel.NoSpell:
			g.fell(b, duel.Gone, duel.Because(b.fate.doom))
		case death == "":
		case b.kind.IsElemental():
			g.fell(b, duel.Gone, death)
		default:
			g.fell(b, duel.Dead, death)
		}
	}

	var standing, surrendered Audience
	for i := range g.wizards {
		switch b, w := &g.beings[i], &g.wizards[i]; {
		case b.state != duel.Alive:
		case g.Forfeited(b.id):
			g.fell(b, duel.Surrendered, duel.CauseForfeit)
		case w.surrendering:
			surrendered |= only(b.id)
			g.fell(b, duel.Surrendered, duel.CauseSurrender)
		default:
			standing |= only(b.id)
		}
	}
	for i := range g.wizards {
		g.lapseCharms(&g.beings[i])
	}

	if standing == 0 {
		g.over, g.winners = true, g.teamOf(surrendered)
	} else if g.winners = g.teamOf(standing); g.winners != 0 {
		g.over = true
	}
}

// summedHP returns its hit points with this turn's damage and healing so far.
func (b *being) summedHP() int { return max(0, min(b.kind.MaxHP(), b.hp-b.fate.damage+b.fate.healing)) }

// death says what a being dies of in this turn, if it does.
func (g *Game) death(b *being) duel.Cause {
	switch {
	case b.fate.fingered && !b.fate.raised:
		return duel.Because(duel.FingerOfDeath)
	case b.hp <= 0:
		return duel.CauseWounds
	case int(b.span(duel.Poison).until) == g.turn:
		return duel.Because(duel.Poison)
	case int(b.span(duel.Disease).until) == g.turn:
		return duel.Because(duel.Disease)
	default:
		return ""
	}
}

// teamOf returns the one team to which all of those wizards belong, less its
// members who forfeited. It returns nobody if there is no such team.
func (g *Game) teamOf(wizards Audience) Audience {
	var team Audience
	member := duel.Nobody
	for id := duel.ID(len(g.wizards)); id >= 1; id-- {
		if wizards.has(id) {
			member = id
		}
	}
	for id := duel.ID(1); int(id) <= len(g.wizards); id++ {
		if spells.Allies(g.roster(), member, id) && !g.Forfeited(id) {
			team |= only(id)
		}
	}
	if wizards&^team != 0 {
		return 0
	}
	return team
}

func (g *Game) setHP(b *being, hp int) {
	if b.hp != hp {
		b.hp = hp
		tell(g, duel.HealthChanged{Being: b.id, HP: hp})
	}
}

// fell takes a being out of the duel, with everything that lay on it.
func (g *Game) fell(b *being, state duel.State, cause duel.Cause) {
	hp := 0
	if state == duel.Surrendered {
		hp = b.hp
	}
	*b = being{id: b.id, kind: b.kind, master: b.master, state: state, hp: hp}
	if b.kind == duel.Wizard {
		w := g.wizard(b.id)
		w.bank, w.paralysed, w.surrendering = duel.NoSpell, duel.NoHand, false
	}
	tell(g, duel.Fell{Being: b.id, State: state, Cause: cause})
}
