package gameui

import (
	"strings"
	"testing"

	"spellcast/ui/internal/widget"
)

func TestSpeechBreaksBetweenSentencesOrElseEvenly(t *testing.T) {
	const fontSize, maxWidth = 10, 166 // That leaves room for 30 characters.
	gui := &widget.GUI{Measurer: monospace{}}
	for _, want := range []string{
		"Timberrr.",
		"Left profile or right?/I am deadly from both.",
		"Oh. That usually goes/straight through me.",
		"A watched cauldron/never boils, darling.",
	} {
		bubble := WrapSpeech(gui, strings.ReplaceAll(want, "/", " "), fontSize, maxWidth)
		var lines []string
		for _, line := range bubble.lines {
			lines = append(lines, line[0].Text)
		}
		if got := strings.Join(lines, "/"); got != want || bubble.Width > maxWidth {
			t.Errorf("%q is %v wide, and should be %q", got, bubble.Width, want)
		}
	}
}
