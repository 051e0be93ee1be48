package rules

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/spells"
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

// durationFrom returns the duration of an enchantment with some lifetime that lands in a turn.
func durationFrom(turn int, lifetime spells.Lifetime) duration {
	if lifetime == spells.Forever {
		return duration{from: int32(turn), until: forever}
	}
	return duration{from: int32(turn) + lifetime.First, until: int32(turn) + lifetime.Last}
}

// durationSlots gives each enchantment that has a duration its index in being.durations. Any other spell has index 0,
// which is never used.
var durationSlots = [spells.Count]uint8{
	duel.Protection:    1,
	duel.ResistHeat:    2,
	duel.ResistCold:    3,
	duel.Disease:       4,
	duel.Poison:        5,
	duel.Blindness:     6,
	duel.Invisibility:  7,
	duel.Haste:         8,
	duel.DelayedEffect: 9,
	duel.Permanency:    10,
}

// durationSlotCount is the length of being.durations.
const durationSlotCount = 11

// hasDuration reports whether a spell is one of those that being.durations has room for.
func hasDuration(s duel.Spell) bool { return durationSlots[s] != 0 }

// duration returns the duration of an enchantment on the being. The spell must satisfy hasDuration.
func (b *being) duration(s duel.Spell) duration { return b.durations[durationSlots[s]] }

// setDuration sets the duration of an enchantment on the being. The zero duration removes the enchantment.
func (b *being) setDuration(s duel.Spell, d duration) {
	b.durations[durationSlots[s]] = d
	if d == (duration{}) {
		b.enchantments &^= 1 << s
	} else {
		b.enchantments |= 1 << s
	}
}

// isUnder reports whether an enchantment works on the being in this turn. The spell must satisfy hasDuration.
func (b *being) isUnder(s duel.Spell, now moment) bool {
	if !b.enchantments.Has(s) {
		return false
	}
	d := b.duration(s)
	return int(d.from) <= now.turn && now.turn <= int(d.until)
}

// isSightAffected reports whether Blindness or Invisibility works on the being. Neither works in the set of gestures in
// which it lands.
func (b *being) isSightAffected(s duel.Spell, now moment) bool {
	return b.isUnder(s, now) && !b.tally.newEnchantments.Has(s) && !now.suspendsEffects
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

// endAllEffects ends all of the being's enchantments and mind spells.
func (b *being) endAllEffects(log *eventLog, cause duel.Cause) {
	b.endEnchantments(log, forever, cause)
	for slot := range mindSlotCount {
		b.endMindSpell(log, slot, cause)
	}
}
