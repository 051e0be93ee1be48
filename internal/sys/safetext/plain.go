// Package safetext makes text from files, users and the network safe to show in a
// window, a terminal or a log.
package safetext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxNameLength is the most characters that a wizard's name may have.
const MaxNameLength = 24

// Decode reads bytes as UTF-8, or as Latin-1 if they are not that.
func Decode(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	runes := make([]rune, len(data))
	for i, b := range data {
		runes[i] = rune(b)
	}
	return string(runes)
}

// Line returns the text on one line, without control or direction characters.
func Line(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\u200b', r == '\ufeff':
			return -1
		default:
			return r
		}
	}, text))
}

// Truncate returns [Line] of the text, cut to at most that many characters.
func Truncate(text string, most int) string {
	runes := []rune(Line(text))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return string(runes)
}

// Name cleans a wizard's name, or says why it cannot be one.
func Name(name string) (string, error) {
	name = norm.NFC.String(Line(name))
	if looks(name) == "" {
		return "", errors.New("a name cannot be empty")
	}
	if n := utf8.RuneCountInString(name); n > MaxNameLength {
		return "", fmt.Errorf("a name may have at most %d characters, not %d", MaxNameLength, n)
	}
	return name, nil
}

// SameName reports whether two names differ in no more than letter case, and what cannot be seen.
func SameName(a, b string) bool { return a == b || looks(a) == looks(b) }

func looks(name string) string {
	return cases.Fold().String(norm.NFC.String(strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) || r == '\u2800' {
			return -1
		}
		return r
	}, name)), " ")))
}

// UniqueName returns the name, with a number after it if that is needed to tell it from those that are taken.
func UniqueName(name string, taken []string) string {
	numbered := name
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return SameName(other, numbered) }); n++ {
		number := fmt.Sprint(" ", n)
		numbered = Truncate(name, MaxNameLength-len(number)) + number
	}
	return numbered
}
