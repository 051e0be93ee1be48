package rules

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// askElements begins step 5: the subject of each Summon Elemental picks fire or ice.
func askElements(g *Game) {
	for i := range g.casts {
		if c := &g.casts[i]; c.spell == duel.SummonElemental && !c.settled {
			c.element = duel.FireElemental
			g.prompts.add(Prompt{Wizard: c.subject, topic: topicElement, index: i})
		}
	}
}

// summonMonsters finishes step 5: monsters appear in order of their subjects' seats, then from goblin to elemental.
func summonMonsters(g *Game) {
	landRemoveEnchantments(g)
	for c := nextSummons(g.casts); c != nil; c = nextSummons(g.casts) {
		summon(g, c)
	}
}

// landRemoveEnchantments marks the subject of each Remove Enchantment, and dooms it if it is a monster.
// The mark dooms a monster that is summoned for the subject, and ends the subject's enchantments in step 7.
func landRemoveEnchantments(g *Game) {
	for c := range g.casts.pending {
		if c.spell != duel.RemoveEnchantment {
			continue
		}
		subject := g.roster.being(c.subject)
		subject.tally.hitByRemoveEnchantment = true
		if subject.kind != duel.Wizard {
			subject.tally.doomedBy = duel.RemoveEnchantment
		}
		c.succeed(g.log)
	}
}

// nextSummons returns the pending summons whose monster appears first, or nil if there is none.
func nextSummons(casts castList) *cast {
	var first *cast
	for c := range casts.pending {
		if !spells.IsSummons(c.spell) {
			continue
		}
		if first == nil || c.appearsBefore(first) {
			first = c
		}
	}
	return first
}

// appearsBefore reports whether the monster of a summons appears before that of another.
func (c *cast) appearsBefore(other *cast) bool {
	return c.subject < other.subject || c.subject == other.subject && c.monsterRank() < other.monsterRank()
}

// monsterRank orders summonses from the goblin's to the elemental's.
func (c *cast) monsterRank() duel.Kind {
	return cmp.Or(spells.SummonedKind(c.spell), duel.FireElemental)
}

// summon settles one summons, and adds its monster to the roster. An elemental has no master.
func summon(g *Game, c *cast) {
	monster := being{
		id:   g.roster.nextMonsterID(),
		acts: g.now.phase != duel.StoppedTurn,
	}
	if c.spell == duel.SummonElemental {
		monster.kind = c.element
	} else {
		monster.kind = spells.SummonedKind(c.spell)
		monster.master = c.subject
	}
	monster.hp = monster.kind.MaxHP()
	if g.roster.being(c.subject).tally.hitByRemoveEnchantment {
		monster.tally.doomedBy = duel.RemoveEnchantment
	}
	g.roster.beings = append(g.roster.beings, monster)
	c.succeed(g.log)
	emit(g.log, duel.Summoned{Monster: monster.id, Kind: monster.kind, Master: monster.master})
}
