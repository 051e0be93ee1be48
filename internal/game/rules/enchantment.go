package rules

import (
	"math"

	"spellcast/duel"
)

// forever is the last turn of a permanent enchantment.
const forever = math.MaxInt32

// A duration is the range of turns, both ends included, in which an enchantment works.
// The zero duration means that the being does not have the enchantment.
type duration struct{ from, until int32 }

// effect returns an enchantment with this duration in the form that events use.
func (d duration) effect(s duel.Spell) duel.Effect {
	if d.until == forever {
		return duel.Effect{Spell: s, From: int(d.from), Permanent: true}
	}
	return duel.Effect{Spell: s, From: int(d.from), Until: int(d.until)}
}

// hasDuration reports whether a spell is one of those that being.durations has room for.
func hasDuration(s duel.Spell) bool { return s >= duel.Protection && s <= duel.Permanency }

// duration returns the duration of an enchantment on the being. The spell must satisfy hasDuration.
func (b *being) duration(s duel.Spell) duration { return b.durations[s-duel.Protection] }

// setDuration sets the duration of an enchantment on the being. The zero duration removes the enchantment.
func (b *being) setDuration(s duel.Spell, d duration) {
	b.durations[s-duel.Protection] = d
	if d == (duration{}) {
		b.enchantments &^= 1 << s
	} else {
		b.enchantments |= 1 << s
	}
}

// isUnder reports whether an enchantment works on the being in this turn. The spell must satisfy hasDuration.
func (b *being) isUnder(s duel.Spell, now moment) bool {
	d := b.duration(s)
	return int(d.from) <= now.turn && now.turn <= int(d.until)
}

// removeEnchantment ends one enchantment, and returns the event for the caller to log.
func (b *being) removeEnchantment(s duel.Spell, cause duel.Cause) duel.Disenchanted {
	event := duel.Disenchanted{Subject: b.id, Effect: b.duration(s).effect(s), Cause: cause}
	b.setDuration(s, duration{})
	return event
}

// endEnchantments ends every enchantment on the being whose duration ends no later than lastTurn.
func (b *being) endEnchantments(log *eventLog, lastTurn int, cause duel.Cause) {
	for s := range b.enchantments.All {
		if int(b.duration(s).until) <= lastTurn {
			emit(log, b.removeEnchantment(s, cause))
		}
	}
}
