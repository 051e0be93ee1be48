package rules

// This file serves an exhaustive search under the classic rules. Its methods describe a game in which a set of gestures
// has just begun, and no question has been answered.

import (
	"encoding/binary"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// AppendPositionKey appends bytes that identify the position, apart from the wizards' prefixes. If two positions of one
// duel have the same key and the same prefixes, the same answers and rolls lead to the same results from both.
func (g *Game) AppendPositionKey(key []byte) []byte {
	key = appendNumbers(key, g.now.turn, int(g.now.phase), len(g.roster.beings), len(g.casts))
	for i := range g.roster.beings {
		b := &g.roster.beings[i]
		key = b.appendKey(key)
		// A normal turn overwrites what a being last did, unless a mind spell repeats it.
		remembers := b.hasMindSpell() || g.now.phase != duel.NormalTurn
		if remembers {
			key = appendNumbers(key, int(b.lastVictim))
		}
		if b.kind != duel.Wizard {
			continue
		}
		w := &g.roster.wizards[i]
		key = append(key, byte(w.bank), byte(w.paralysedHand), flag(w.spentLightning), flag(w.surrendering))
		if remembers {
			key = append(key, byte(w.last.Left), byte(w.last.Right))
		}
	}
	for i := range g.casts {
		c := &g.casts[i]
		key = appendNumbers(key, int(c.spell), int(c.hand), int(c.caster), int(c.subject), int(flag(c.permanent)))
	}
	return key
}

// appendKey appends the being's part of a position's key.
func (b *being) appendKey(key []byte) []byte {
	key = append(key, byte(b.kind), byte(b.state), flag(b.acts))
	key = appendNumbers(key, b.hp, int(b.master))
	for s := range b.enchantments.All {
		key = appendNumbers(key, int(s), int(b.duration(s).from), int(b.duration(s).until))
	}
	key = append(key, byte(duel.NoSpell))
	for i := range b.mindSpells {
		m := &b.mindSpells[i]
		key = append(key, byte(m.spell))
		if m.spell != duel.NoSpell {
			key = append(key, byte(m.hand), byte(m.gesture), flag(m.fixed))
			key = appendNumbers(key, int(m.victim), int(m.caster), m.from, m.landedIn)
		}
	}
	return key
}

func appendNumbers(key []byte, numbers ...int) []byte {
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return key
}

func flag(isSet bool) byte {
	if isSet {
		return 1
	}
	return 0
}

// MayHide reports whether, in a duel of two, a wizard may have a secret from his enemy, or may make gestures or choose
// spells in this set that the enemy does not see by its end.
func (g *Game) MayHide(wizard duel.ID) bool {
	b, w := g.roster.being(wizard), g.roster.wizard(wizard)
	if w.bank != duel.NoSpell || b.isUnder(duel.Haste, g.now) || (b.acts && witnessesOf(g, b) == only(wizard)) {
		return true
	}
	enemy := spells.NextOpponent(&g.roster, wizard)
	if !viewersWhoSee(g, b).has(enemy) {
		return true
	}
	for i := range b.mindSpells {
		if m := &b.mindSpells[i]; spells.BindsHand(m.spell) && m.caster != enemy {
			return true // Only the subject and the caster learn which hand is bound.
		}
	}
	for seen := range w.seen.Sets {
		if seen.Left == duel.Unseen {
			return true
		}
	}
	return false
}
