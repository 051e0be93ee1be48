package duel

import (
	"fmt"
	"strings"
)

// word gives the text form of a value of one of the enumerations.
func word[T ~uint8](words []string, v T) string {
	if int(v) < len(words) {
		return words[v]
	}
	return fmt.Sprintf("#%d", uint8(v))
}

// parseWord is the reverse of word. It ignores letter case.
func parseWord[T ~uint8](words []string, what string, text []byte, v *T) error {
	for i, w := range words {
		if strings.EqualFold(w, string(text)) {
			*v = T(i)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not %s", text, what)
}
