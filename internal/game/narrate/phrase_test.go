package narrate_test

import (
	"testing"

	"spellcast/internal/game/narrate"
)

func TestAFirstLetterOfAnyScriptIsCapitalised(t *testing.T) {
	for text, want := range map[string]string{
		"élan":   "Élan",
		"ошибка": "Ошибка",
		"ǆep":    "ǅep",
		"魔法":     "魔法",
		"“so”":   "“so”",
		"a duel": "A duel",
		"":       "",
	} {
		if got := narrate.Text(text).Capitalised().String(); got != want {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
}
