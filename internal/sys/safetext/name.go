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

// MaxNameLength is the maximum length of a wizard's name, in characters.
const MaxNameLength = 24

// blankBraillePattern shows nothing, although Unicode classes it as a symbol.
const blankBraillePattern = '\u2800'

// Name returns a wizard's name as one line in Unicode's NFC form. It fails if the name is too long, or has no
// visible character.
func Name(name string) (string, error) {
	name = norm.NFC.String(Line(name))
	if NameKey(name) == "" {
		return "", errors.New("a name cannot be empty")
	}
	if n := utf8.RuneCountInString(name); n > MaxNameLength {
		return "", fmt.Errorf("a name may have at most %d characters, not %d", MaxNameLength, n)
	}
	return name, nil
}

// SameName reports whether two names are equal apart from letter case, Unicode normalisation, extra spaces and
// invisible characters.
func SameName(a, b string) bool { return a == b || NameKey(a) == NameKey(b) }

// NameKey removes from a name all the differences that [SameName] ignores.
func NameKey(name string) string {
	visible := strings.Map(dropInvisible, name)
	singleSpaced := strings.Join(strings.Fields(visible), " ")
	return cases.Fold().String(norm.NFC.String(singleSpaced))
}

// dropInvisible is a mapping for [strings.Map] that removes the characters which show nothing.
func dropInvisible(r rune) rune {
	isIgnorable := unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	if isIgnorable || r == blankBraillePattern {
		return -1
	}
	return r
}

// UniqueName returns the name unchanged if it is not the [SameName] as any that is taken. Otherwise it appends the
// lowest number that makes the name unique, as in "Ann 2", and shortens the name if the number would not fit.
func UniqueName(name string, taken []string) string {
	isTaken := func(candidate string) bool {
		return slices.ContainsFunc(taken, func(other string) bool { return SameName(other, candidate) })
	}
	candidate := name
	for n := 2; isTaken(candidate); n++ {
		suffix := fmt.Sprintf(" %d", n)
		candidate = Truncate(name, MaxNameLength-len(suffix)) + suffix
	}
	return candidate
}

// maxIDLength is the most characters that an identifier may have.
const maxIDLength = 40

// ID returns an identifier, such as the name of a figure, trimmed and in lower case. It returns "" unless the text
// consists of at most 40 letters, digits and hyphens.
func ID(text string) string {
	id := strings.ToLower(strings.TrimSpace(text))
	isForbidden := func(r rune) bool { return r != '-' && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) }
	if utf8.RuneCountInString(id) > maxIDLength || strings.ContainsFunc(id, isForbidden) {
		return ""
	}
	return id
}
