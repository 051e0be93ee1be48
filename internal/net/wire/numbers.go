package wire

import "spellcast/duel"

// The hackfest's notes give the messages but not the values in them, so those
// in this file are our own. Hands, beings, gestures, spells and monster types
// are numbered as package duel numbers them, which a test holds in place.

const (
	version = 1
	// greetingPrefix tells a client that the server speaks JSON too.
	greetingPrefix = "Spellcast/1"
)

// The state bits of message 11. The effects in stateEffects follow on from bit 2.
const (
	deadBit int32 = 1 << iota
	surrenderedBit
	firstEffectBit
)

var stateEffects = [...]duel.Spell{
	duel.Blindness, duel.Invisibility, duel.Protection, duel.ResistHeat, duel.ResistCold, duel.Disease, duel.Poison,
	duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.Paralysis, duel.Fear, duel.Haste,
}

// The event types of message 19.
const (
	infoText          = 0
	infoChat          = 1
	infoHistoryBroken = 2  // the target's history is broken
	infoMaster        = 3  // the source is now the target's master
	infoTeamMate      = 4  // the source is on the target's team
	infoLeftBound     = 5  // the target's left hand is the one charmed or paralysed
	infoRightBound    = 6  // likewise his right
	infoRisen         = 7  // the target has risen from the dead
	infoVanished      = 8  // the target is gone, and leaves no corpse
	infoHasteTurn     = 9  // the next set of gestures is a haste turn, and the target takes it
	infoStoppedTurn   = 10 // likewise a stopped turn
)

// numbered returns the value with that number, if it is no higher than last.
func numbered[T ~uint8](n int32, last T) (T, bool) {
	if n < 0 || n > int32(last) {
		return 0, false
	}
	return T(n), true
}

func numbers[T ~uint8 | ~int](values []T) []int32 {
	var list []int32
	for _, v := range values {
		list = append(list, int32(v))
	}
	return list
}
