package gameui

import (
	"testing"

	"spellcast/internal/game/narrate"
)

func TestOnlyAMessageTakesTheDirectionOfItsFirstLetter(t *testing.T) {
	const hebrew = "\u05db\u05df"
	for span, want := range map[narrate.Span]bool{
		{Text: "1. " + hebrew + " ok", Style: narrate.Message}: true,
		{Text: "ok " + hebrew, Style: narrate.Message}:         false,
		{Text: hebrew + " wins"}:                               false,
	} {
		if got := RichText(narrate.Phrase{span})[0]; got.RightToLeft != want || got.Emphasis != nil {
			t.Errorf("%+v became %+v", span, got)
		}
	}
}
