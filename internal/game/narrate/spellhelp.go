package narrate

import (
	"cmp"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A SpellHelp explains one spell to a player.
type SpellHelp struct {
	// Effect says what the spell does.
	Effect string
	// StoppedBy says what stops the spell.
	StoppedBy string
}

// HelpFor returns the explanation of a spell under a rule set. It names no spell that the rules lack.
func HelpFor(rules *rulesets.Ruleset, s duel.Spell) SpellHelp {
	changed := helpChanges[rules.Variant()][s]
	effect := fillFigures(cmp.Or(changed.Effect, classicHelp[s].Effect), rules, s)
	return SpellHelp{
		Effect:    withSpellsOf(rules.Spells(), effect, s),
		StoppedBy: withSpellsOf(rules.Spells(), cmp.Or(changed.StoppedBy, classicHelp[s].StoppedBy), s),
	}
}

// helpChanges holds the texts in which each variant differs from classicHelp.
var helpChanges = map[rulesets.Variant]map[duel.Spell]SpellHelp{rulesets.WarlocksVariant: warlocksHelp}

// fillFigures replaces the slots in the text of a spell's effect with what a rule set says.
func fillFigures(text string, rules *rulesets.Ruleset, s duel.Spell) string {
	return strings.NewReplacer(
		"{damage}", strconv.Itoa(spells.Damage(s)),
		"{healing}", strconv.Itoa(spells.Healing(s)),
		"{strength}", strconv.Itoa(spells.SummonedStrength(s)),
		"{turns}", numberWord(int(rules.Spells().Lifetime(s).Last)),
		"{wizard's limit}", strconv.Itoa(rules.MaxHP(duel.Wizard)),
		"{paralysed gestures}", paralysedGestures(rules),
	).Replace(text)
}

// paralysedGestures lists the gestures that Paralysis changes, as in "C as F, S as D and W as P".
func paralysedGestures(rules *rulesets.Ruleset) string {
	var changes []Phrase
	for _, last := range []duel.Gesture{duel.Clap, duel.Digit, duel.Fingers, duel.Palm, duel.Snap, duel.Wave} {
		if made := rules.GestureRules().Paralysed(last); made != last {
			changes = append(changes, Text(last.String()+" as "+made.String()))
		}
	}
	return List(changes, "and").String()
}
