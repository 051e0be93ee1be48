package spells

// This file holds the facts about sequences that are true under every rule set, and that a search needs quickly.

import (
	"cmp"
	"strings"
	"unicode"

	"spellcast/duel"
)

// typicalLengths holds the length of each spell's first sequence, in the first rule set that has the spell. Of the
// spells that one set of gestures can complete together, it ranks the longest first under every rule set.
//
// twoHandedEndings holds the gesture with which both hands end that sequence, or Nothing if one hand ends it.
var typicalLengths, twoHandedEndings = measureSequences()

func measureSequences() (lengths [Count]uint8, endings [Count]duel.Gesture) {
	warlocks := Warlocks(WarlocksOptions{Maladroit: true})
	for s := range Every.All {
		sequence := cmp.Or(Classic.firstSequence(s), warlocks.firstSequence(s))
		lengths[s] = uint8(len(sequence))
		if last := sequence[len(sequence)-1:]; strings.ContainsFunc(last, unicode.IsLower) {
			_ = endings[s].UnmarshalText([]byte(last)) // Package hands refuses a letter that is no gesture.
		}
	}
	return lengths, endings
}

// IsTwoHanded reports whether the last gesture of a spell's first sequence needs both hands, so that neither hand can
// cast anything else. Under the classic rules that is true of all the spell's sequences.
func IsTwoHanded(s duel.Spell) bool { return twoHandedEndings[s] != duel.Nothing }

// TakesBothHands reports whether a spell that those gestures complete takes both hands. Unlike [IsTwoHanded], it is
// right about the Warlocks rules' Time Stop, which one hand can also make.
func TakesBothHands(s duel.Spell, made duel.Gestures) bool {
	return IsTwoHanded(s) && made == duel.Gestures{Left: twoHandedEndings[s], Right: twoHandedEndings[s]}
}
