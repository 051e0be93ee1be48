package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// resolveElementsAndBanish is step 6: elementals of one kind merge, heat and cold cancel each other,
// a storm swallows an elemental of its own kind, and some spells make monsters vanish.
func resolveElementsAndBanish(g *Game) {
	fire := mergeElementals(g, duel.FireElemental)
	ice := mergeElementals(g, duel.IceElemental)
	resolveElements(g, fire, ice)
	banishMonsters(g)
}

// resolveElements lets the storms meet each other, and the one elemental of each kind. Either elemental may be nil.
func resolveElements(g *Game, fire, ice *being) {
	opposed := (fire != nil || g.casts.hasPending(duel.FireStorm)) && (ice != nil || g.casts.hasPending(duel.IceStorm))

	landStorms(g, opposed)
	for _, elemental := range [...]*being{fire, ice} {
		if elemental == nil {
			continue
		}
		if opposed {
			g.roster.removeFromDuel(g.log, elemental, duel.Gone, duel.CauseOpposite)
		} else if g.storm != duel.NoSpell {
			g.roster.removeFromDuel(g.log, elemental, duel.Gone, duel.Because(g.storm))
		}
	}
}

// mergeElementals merges all living elementals of one kind into the oldest, which it returns. It returns nil if
// there is none. A merged elemental is at full strength, and is doomed only if all its parts were.
func mergeElementals(g *Game, kind duel.Kind) *being {
	var oldest *being
	monsters := g.roster.monsters()
	for i := range monsters {
		b := &monsters[i]
		if b.kind != kind || b.state != duel.Alive {
			continue
		}
		if oldest == nil {
			oldest = b
			continue
		}
		if b.tally.doomedBy == duel.NoSpell {
			oldest.tally.doomedBy = duel.NoSpell
		}
		g.roster.removeFromDuel(g.log, b, duel.Gone, duel.CauseMerged)
		oldest.setHP(g.log, kind.MaxHP())
	}
	return oldest
}

// landStorms settles every storm, and sets g.storm. If heat and cold are opposed, the storms all fail.
func landStorms(g *Game, opposed bool) {
	g.storm = duel.NoSpell
	for c := range g.casts.pending {
		if !spells.IsStorm(c.spell) {
			continue
		}
		if opposed {
			c.fail(g.log, duel.CauseOpposite)
		} else {
			g.storm = c.spell
			c.succeed(g.log)
		}
	}
}

// banishMonsters settles the spells that make their subject vanish. It then fails every
// spell whose subject has vanished, for whatever reason.
func banishMonsters(g *Game) {
	for c := range g.casts.pending {
		if subject := g.roster.being(c.subject); subject.state == duel.Alive && banishes(c.spell, subject.kind) {
			c.succeed(g.log)
			g.roster.removeFromDuel(g.log, subject, duel.Gone, duel.Because(c.spell))
		}
	}
	for c := range g.casts.pending {
		if g.roster.being(c.subject).state == duel.Gone {
			c.fail(g.log, duel.CauseGone)
		}
	}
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
