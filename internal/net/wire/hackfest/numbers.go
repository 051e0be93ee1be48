package hackfest

import "spellcast/duel"

// The hackfest's notes give the layouts of the packets but not the values in them, so the values in this file are our
// own. Hands, beings, gestures and monster types are numbered as package duel numbers them, which a test holds in
// place. The numbers of the spells are in spells.go.

// protocolVersion is the version in the server's welcome.
const protocolVersion = 1

// The bits of a stateRecord.
const (
	deadBit int32 = 1 << iota
	surrenderedBit
	// firstEffectBit stands for the first of stateEffects, and each higher bit for the next.
	firstEffectBit
)

// stateEffects lists the effects that a stateRecord has bits for, in the order of those bits.
var stateEffects = [...]duel.Spell{
	duel.Blindness, duel.Invisibility, duel.Protection, duel.ResistHeat, duel.ResistCold, duel.Disease, duel.Poison,
	duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.Paralysis, duel.Fear, duel.Haste,
}

// The kinds of eventInfo.
const (
	infoText          = 0  // plain text
	infoChat          = 1  // a line of chat
	infoHistoryBroken = 2  // the target's history is broken
	infoMaster        = 3  // the source has become the target's master
	infoTeamMate      = 4  // the source is on the target's team
	infoLeftBound     = 5  // the target's left hand is charmed or paralysed
	infoRightBound    = 6  // the target's right hand is charmed or paralysed
	infoRisen         = 7  // the target has risen from the dead
	infoVanished      = 8  // the target is gone, and leaves no corpse
	infoHasteTurn     = 9  // the next set of gestures is a haste turn, which the target takes
	infoStoppedTurn   = 10 // the next set of gestures is a stopped turn, which the target takes
)

// toEnum converts a number from a packet to an enumeration whose highest value is last.
// It returns the zero value and false if the number is out of range.
func toEnum[T ~uint8](n int32, last T) (T, bool) {
	if n < 0 || n > int32(last) {
		return 0, false
	}
	return T(n), true
}

// toInts converts beings to the numbers that stand for them in a packet.
func toInts(beings []duel.ID) []int32 {
	var list []int32
	for _, id := range beings {
		list = append(list, int32(id))
	}
	return list
}
