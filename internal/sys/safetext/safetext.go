// Package safetext makes text from files, users and the network safe to show in a window, a terminal or a log.
package safetext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthSpace = '\u200b'
	byteOrderMark  = '\ufeff'
)

// Decode decodes data as UTF-8, or as Latin-1 if it is not valid UTF-8.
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

// Line returns the text as one trimmed line. Every kind of white space becomes a plain space, and control characters,
// bidirectional controls, zero-width spaces and byte-order marks are removed.
func Line(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == zeroWidthSpace, r == byteOrderMark:
			return -1
		default:
			return r
		}
	}, text))
}

// Truncate applies [Line] to the text, and shortens the result to at most maxLength characters.
// Text that has been shortened ends with an ellipsis.
func Truncate(text string, maxLength int) string {
	runes := []rune(Line(text))
	if len(runes) > maxLength {
		runes = append(runes[:maxLength-1], '…')
	}
	return string(runes)
}
