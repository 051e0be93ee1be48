//go:build !js

package desktop

import (
	"strings"
	"unicode"

	"github.com/gen2brain/beeep"
)

const appName = "Spellcast"

func init() { beeep.AppName = appName }

// notifier implements [backend.Notifier].
type notifier struct{}

func (notifier) Notify(sentence string) {
	_ = beeep.Notify(appName, strings.Map(toPlainRune, sentence), "") // The window shows the same news.
}

// toPlainRune replaces any character that could mean something on its way to the screen. A Linux desktop reads markup
// in a notification, and on Windows the library may put the text into XML inside a PowerShell script.
func toPlainRune(r rune) rune {
	if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || strings.ContainsRune(" .,:!?'-", r) {
		return r
	}
	return '_'
}
