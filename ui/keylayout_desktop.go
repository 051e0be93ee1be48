//go:build !js

package ui

import (
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"spellcast/ui/internal/input"
)

// pressedCharKeys returns the keys of this tick that can be shortcuts, with their labels on the user's layout.
func pressedCharKeys() []input.KeyPress {
	for _, modifier := range [...]ebiten.Key{ebiten.KeyControl, ebiten.KeyAlt, ebiten.KeyMeta} {
		if ebiten.IsKeyPressed(modifier) {
			return nil
		}
	}
	var presses []input.KeyPress
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if key == ebiten.KeySpace { // Ebitengine has no name for the space bar.
			presses = append(presses, input.KeyPress{Label: " ", US: ' '})
		} else if char, ok := charOnUSKeyboard(key); ok {
			presses = append(presses, input.KeyPress{Label: ebiten.KeyName(key), US: char})
		}
	}
	return presses
}

// usPunctuation holds the punctuation keys of a US keyboard in whose places other layouts have letters or a minus.
var usPunctuation = map[ebiten.Key]rune{
	ebiten.KeyMinus:     '-',
	ebiten.KeyEqual:     '=',
	ebiten.KeySemicolon: ';',
	ebiten.KeyQuote:     '\'',
	ebiten.KeyComma:     ',',
	ebiten.KeyPeriod:    '.',
	ebiten.KeySlash:     '/',
}

// charOnUSKeyboard returns what a key types on a US keyboard, in upper case.
func charOnUSKeyboard(key ebiten.Key) (char rune, ok bool) {
	switch {
	case key >= ebiten.KeyA && key <= ebiten.KeyZ:
		return 'A' + rune(key-ebiten.KeyA), true
	case key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9:
		return '0' + rune(key-ebiten.KeyDigit0), true
	default:
		char, ok = usPunctuation[key]
		return char, ok
	}
}

// hasLatinLayout reports whether any letter key of the user's layout types a letter from a to z.
func hasLatinLayout() bool {
	for key := ebiten.KeyA; key <= ebiten.KeyZ; key++ {
		if isLatinLetter(ebiten.KeyName(key)) {
			return true
		}
	}
	return false
}

func isLatinLetter(label string) bool {
	return len(label) == 1 && unicode.IsLetter(rune(label[0]))
}
