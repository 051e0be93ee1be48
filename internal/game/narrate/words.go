package narrate

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// Count returns a number with its noun, such as "1 turn" or "3 turns". The noun's plural must be regular.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// numberWords spells out the small numbers.
var numberWords = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}

// numberWord returns a number from 0 to 9 as a word, and any greater number in figures.
func numberWord(n int) string {
	if n < len(numberWords) {
		return numberWords[n]
	}
	return strconv.Itoa(n)
}

// FormatClock returns a duration as minutes and seconds, such as "1:05". It rounds up, and stops at "0:00".
func FormatClock(seconds float64) string {
	whole := int(math.Ceil(max(0, seconds)))
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// TurnName returns the heading for a set of gestures, such as "Turn 7" or "Turn 7, haste".
// Before the first turn it returns "Turn 1".
func TurnName(turn duel.TurnBegan) string {
	if turn.Phase == duel.NormalTurn {
		return fmt.Sprintf("Turn %d", max(1, turn.Turn))
	}
	return fmt.Sprintf("Turn %d, %v", turn.Turn, turn.Phase)
}

// KindName returns what a kind of being is called, such as "fire elemental".
func KindName(kind duel.Kind) string { return strings.ReplaceAll(kind.String(), "-", " ") }

// withArticle puts "a" or "an" before a noun.
func withArticle(noun string) string { return articleFor(noun) + " " + noun }

// articleFor returns "a" or "an", whichever goes before a noun.
func articleFor(noun string) string {
	if strings.ContainsRune("aeiouAEIOU", rune(noun[0])) {
		return "an"
	}
	return "a"
}

// thirdPerson returns the form of a verb that follows "he", given the form that follows "you".
// It knows only the irregular verbs that this package uses.
func thirdPerson(verb string) string {
	switch verb {
	case "are":
		return "is"
	case "have":
		return "has"
	case "vanish":
		return "vanishes"
	default:
		return verb + "s"
	}
}

var gestureNames = [...]string{
	duel.Nothing: "Nothing",
	duel.Fingers: "Fingers",
	duel.Palm:    "Palm",
	duel.Snap:    "Snap",
	duel.Wave:    "Wave",
	duel.Digit:   "Digit",
	duel.Clap:    "Clap",
	duel.Knife:   "Stab",
	duel.Unseen:  "Unseen",
}

// GestureName returns what a gesture is called, such as "Snap".
func GestureName(g duel.Gesture) string { return gestureNames[g] }

// conditions has an adjective for each spell that leaves a lasting effect on its subject.
var conditions = map[duel.Spell]string{
	duel.Amnesia:       "forgetful",
	duel.Confusion:     "confused",
	duel.Maladroitness: "maladroit",
	duel.CharmPerson:   "charmed",
	duel.Paralysis:     "paralysed",
	duel.Fear:          "afraid",
	duel.Protection:    "protected",
	duel.ResistHeat:    "heatproof",
	duel.ResistCold:    "coldproof",
	duel.Disease:       "diseased",
	duel.Poison:        "poisoned",
	duel.Blindness:     "blind",
	duel.Invisibility:  "invisible",
	duel.Haste:         "hasted",
	duel.DelayedEffect: "delaying",
	duel.Permanency:    "extending",
}

// Condition returns the adjective for a being that is under a spell, such as "blind".
func Condition(s duel.Spell) string {
	if word, ok := conditions[s]; ok {
		return word
	}
	return "enchanted"
}

// shortSpellNames holds the names that stand in for the longest ones where there is little room.
var shortSpellNames = map[duel.Spell]string{
	duel.RemoveEnchantment: "Remove Ench.",
	duel.CureLightWounds:   "Cure Light",
	duel.CureHeavyWounds:   "Cure Heavy",
	duel.CauseLightWounds:  "Light Wounds",
	duel.CauseHeavyWounds:  "Heavy Wounds",
	duel.FingerOfDeath:     "Death",
	duel.LightningBolt:     "Lightning",
	duel.SummonGoblin:      "Goblin",
	duel.SummonOgre:        "Ogre",
	duel.SummonTroll:       "Troll",
	duel.SummonGiant:       "Giant",
	duel.SummonElemental:   "Elemental",

	duel.SummonFireElemental: "Fire Elemental",
	duel.SummonIceElemental:  "Ice Elemental",
}

// ShortSpellName returns a spell's name, shortened if it is one of the longest.
func ShortSpellName(s duel.Spell) string { return cmp.Or(shortSpellNames[s], spells.Name(s)) }
