package record

import (
	"crypto/rand"
	"path/filepath"
	"strings"
	"unicode"
)

// These limits keep a record's file name well within the length that any file system allows.
const (
	maxNamesInFileName = 4
	maxRunesPerName    = 10
	randomSuffixLength = 8
)

// Dir returns the directory that holds the records, given the game's home directory.
func Dir(home string) string { return filepath.Join(home, "duels") }

// FileName returns a new name for the duel's record. The name ends at random, so no other record has it.
func (h Header) FileName() string {
	return h.FileNamePrefix() + "-" + strings.ToLower(rand.Text()[:randomSuffixLength]) + ".jsonl"
}

// FileNamePrefix returns the part of [Header.FileName] that is not random: the time at which the duel began and the
// first wizards' names, as in "2026-12-25-0930-Ann-Bob".
func (h Header) FileNamePrefix() string {
	words := []string{h.Began.Format("2006-01-02-1504")}
	for _, seat := range h.Seats[:min(len(h.Seats), maxNamesInFileName)] {
		if word := fileNameWord(seat.Name); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, "-")
}

// fileNameWord returns the first few letters and digits of a wizard's name.
func fileNameWord(name string) string {
	var word []rune
	for _, r := range name {
		if len(word) < maxRunesPerName && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			word = append(word, r)
		}
	}
	return string(word)
}
