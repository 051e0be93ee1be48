package duel

import (
	"fmt"
	"strings"
)

// formatEnum returns the name of an enumerated value, or "#" and its number if names has no entry for it.
func formatEnum[T ~uint8](names []string, value T) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("#%d", uint8(value))
}

// parseEnum sets *value to the index of text in names, ignoring letter case.
// The description, such as "a hand", says in the error what was expected.
func parseEnum[T ~uint8](names []string, description string, text []byte, value *T) error {
	for i, name := range names {
		if strings.EqualFold(name, string(text)) {
			*value = T(i)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not %s", text, description)
}
