package narrate

// This file takes the spells that a rule set lacks out of a help text.

import (
	"regexp"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// The marks in a help text.
var (
	// listMark is a list such as "[Counter-spell or Dispel Magic]". A sentence has at most one.
	listMark = regexp.MustCompile(`\[(.*)]`)
	// verbMark is the singular and the plural of the verb that follows a list, as in "(ends/end)".
	verbMark = regexp.MustCompile(`\((\w+)/(\w+)\)`)
	// asideMark is a part of a sentence that concerns one spell, as in "<, and cures Disease>".
	asideMark = regexp.MustCompile(`<(.*?)>`)
)

var listSeparator = regexp.MustCompile(`,? (?:or|and) |, `)

// withSpellsOf returns the help text of a spell without its marks, and without each item of a list and each aside that
// needs a spell which a table lacks. It leaves out a sentence whose list is then empty.
func withSpellsOf(table *spells.Table, text string, about duel.Spell) string {
	isMissing := func(words string) bool { return spellsMeantBy(words, about)&table.Set() == 0 }
	text = asideMark.ReplaceAllStringFunc(text, func(aside string) string {
		if isMissing(aside) {
			return ""
		}
		return strings.Trim(aside, "<>")
	})
	if !listMark.MatchString(text) {
		return text
	}
	var sentences []string
	hasList := false
	for sentence := range strings.SplitSeq(strings.TrimSuffix(text, "."), ". ") {
		if !listMark.MatchString(sentence) {
			sentences = append(sentences, sentence)
		} else if shortened, isLeft := shortenList(sentence, isMissing); isLeft {
			sentences = append(sentences, shortened)
			hasList = true
		}
	}
	if !hasList {
		return "Nothing, under these rules."
	}
	return strings.Join(sentences, ". ") + "."
}

// shortenList returns a sentence without the missing items of its list, and reports whether any item is left.
func shortenList(sentence string, isMissing func(item string) bool) (string, bool) {
	list := listMark.FindStringSubmatch(sentence)[1]
	all := listSeparator.Split(list, -1)
	var kept []Phrase
	for _, item := range all {
		if !isMissing(item) {
			kept = append(kept, Text(item))
		}
	}
	if len(kept) < len(all) {
		conjunction := "or"
		if strings.Contains(list, " and ") {
			conjunction = "and"
		}
		list = List(kept, conjunction).String()
	}
	verb := "$2"
	if len(kept) == 1 {
		verb = "$1"
	}
	sentence = verbMark.ReplaceAllString(listMark.ReplaceAllLiteralString(sentence, list), verb)
	return Text(sentence).Capitalised().String(), len(kept) > 0
}

// spellsMeantBy returns the spells that some words in the help of a spell stand for. Any one of them is enough.
func spellsMeantBy(words string, about duel.Spell) spells.Set {
	isOtherMindSpell := func(s duel.Spell) bool { return spells.IsMind(s) && s != about }
	where := func(isMeant func(duel.Spell) bool) spells.Set {
		return spells.SetOf(slices.DeleteFunc(spells.Every.List(), func(s duel.Spell) bool { return !isMeant(s) })...)
	}
	switch has := func(part string) bool { return strings.Contains(words, part) }; {
	case has("shield"):
		return spells.SetOf(duel.Shield, duel.Protection, duel.CounterSpell, duel.DispelMagic)
	case has("resistance") && about == duel.SummonFireElemental:
		return spells.SetOf(duel.ResistHeat)
	case has("resistance") && about == duel.SummonIceElemental:
		return spells.SetOf(duel.ResistCold)
	case has("resistance"):
		return spells.SetOf(duel.ResistHeat, duel.ResistCold)
	case has("storm"):
		return where(spells.IsStorm)
	case has("fire elemental"):
		return spells.SetOf(duel.SummonElemental, duel.SummonFireElemental)
	case has("ice elemental"):
		return spells.SetOf(duel.SummonElemental, duel.SummonIceElemental)
	case has("next elemental"):
		return spells.SetOf(duel.SummonFireElemental, duel.SummonIceElemental)
	case has("another kind of mind spell"):
		return where(isOtherMindSpell)
	case has("mind spell"):
		return where(spells.IsMind)
	default:
		return where(func(s duel.Spell) bool { return has(spells.Name(s)) })
	}
}
