package rulesets

import (
	"slices"
	"strings"

	"spellcast/duel"
)

// WordsOf returns the words in the canonical name of a rule set, each without the value that follows an "=". The words
// need not be among [Words].
func WordsOf(name duel.Rules) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(string(name), func(r rune) bool { return r == ',' }) {
		key, _, _ := strings.Cut(word, "=")
		words = append(words, key)
	}
	return words
}

// UnknownWords returns those words of a rule set's canonical name that are not among the known ones. Every program
// knows "classic".
func UnknownWords(name duel.Rules, known []string) []string {
	isKnown := func(word string) bool { return word == wordClassic || slices.Contains(known, word) }
	return slices.DeleteFunc(WordsOf(name), isKnown)
}
