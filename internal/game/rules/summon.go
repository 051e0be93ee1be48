package rules

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// askElements asks the subject of each Summon Elemental which kind it is.
func (g *Game) askElements() {
	for i := range g.casts {
		if c := &g.casts[i]; c.spell == duel.SummonElemental && !c.settled {
			c.element = duel.FireElemental
			g.prompt(c.subject, onElement, i)
		}
	}
}

// summonMonsters is step 5: monsters appear by the subject's seat, then from goblin to elemental.
func (g *Game) summonMonsters() {
	for c := range g.pending {
		if c.spell == duel.RemoveEnchantment {
			subject := g.being(c.subject)
			subject.fate.stripped = true
			if subject.kind != duel.Wizard {
				subject.fate.doom = c.spell
			}
			g.succeed(c)
		}
	}
	for {
		var first *cast
		for c := range g.pending {
			if spells.IsSummons(c.spell) &&
				(first == nil || c.subject < first.subject || c.subject == first.subject && c.spell < first.spell) {
				first = c
			}
		}
		if first == nil {
			return
		}
		g.summon(first)
	}
}

func (g *Game) summon(c *cast) {
	monster := being{
		id:   duel.FirstMonster + duel.ID(len(g.beings)-len(g.wizards)),
		kind: c.element,
		acts: g.phase != duel.StoppedTurn,
	}
	if c.spell != duel.SummonElemental {
		monster.kind, monster.master = duel.Goblin+duel.Kind(c.spell-duel.SummonGoblin), c.subject
	}
	monster.hp = monster.kind.MaxHP()
	if g.being(c.subject).fate.stripped {
		monster.fate.doom = duel.RemoveEnchantment
	}
	g.beings = append(g.beings, monster)
	g.succeed(c)
	tell(g, duel.Summoned{Monster: monster.id, Kind: monster.kind, Master: monster.master})
}

// meetElements is step 6.
func (g *Game) meetElements() {
	fire, ice := g.merge(duel.FireElemental), g.merge(duel.IceElemental)
	opposed := (fire != nil || g.coming(duel.FireStorm)) && (ice != nil || g.coming(duel.IceStorm))

	g.storm = duel.NoSpell
	for c := range g.pending {
		switch {
		case !spells.IsStorm(c.spell):
		case opposed:
			g.fail(c, duel.CauseOpposite)
		default:
			g.storm = c.spell
			g.succeed(c)
		}
	}
	for _, elemental := range [...]*being{fire, ice} {
		switch {
		case elemental == nil:
		case opposed:
			g.fell(elemental, duel.Gone, duel.CauseOpposite)
		case g.storm != duel.NoSpell:
			g.fell(elemental, duel.Gone, duel.Because(g.storm))
		}
	}

	for c := range g.pending {
		if subject := g.being(c.subject); subject.state == duel.Alive && banishes(c.spell, subject.kind) {
			g.succeed(c)
			g.fell(subject, duel.Gone, duel.Because(c.spell))
		}
	}
	for c := range g.pending {
		if g.being(c.subject).state == duel.Gone {
			g.fail(c, duel.CauseGone)
		}
	}
}

// coming reports whether a spell is among the pending casts.
func (g *Game) coming(s duel.Spell) bool {
	return slices.ContainsFunc(g.casts, func(c cast) bool { return c.spell == s && !c.settled })
}

// merge makes all elementals of one kind into the oldest, which it returns. It returns nil if there is none.
func (g *Game) merge(kind duel.Kind) *being {
	var oldest *being
	for b := range g.living {
		switch {
		case b.kind != kind:
		case oldest == nil:
			oldest = b
		default:
			if b.fate.doom == duel.NoSpell {
				oldest.fate.doom = duel.NoSpell
			}
			g.fell(b, duel.Gone, duel.CauseMerged)
			g.setHP(oldest, kind.MaxHP())
		}
	}
	return oldest
}

// banishes reports whether a spell makes a being of that kind vanish.
func banishes(s duel.Spell, kind duel.Kind) bool {
	switch s {
	case duel.ResistHeat:
		return kind == duel.FireElemental
	case duel.ResistCold, duel.Fireball:
		return kind == duel.IceElemental
	case duel.Blindness, duel.Invisibility:
		return kind != duel.Wizard
	default:
		return false
	}
}
