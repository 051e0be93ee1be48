package narrate_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
)

func TestTheHelpSaysThatDispelMagicStopsEveryOtherSpell(t *testing.T) {
	for spell := duel.Shield; spell < duel.Stab; spell++ {
		help := narrate.HelpFor(rulesets.Classic, spell).StoppedBy
		if spell != duel.DispelMagic && !strings.Contains(help, "Dispel Magic") {
			t.Errorf("%v is stopped by %q", spell, help)
		}
	}
}
