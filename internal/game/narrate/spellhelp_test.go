package narrate_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

func TestEverySpellHasHelpThatNamesOnlySpellsOfItsRules(t *testing.T) {
	for _, name := range dueltest.RuleNames {
		rules := referee.Rules(t, name)
		table := rules.Options().Spells()
		for spell := range table.All {
			help := narrate.HelpFor(rules, spell)
			text := help.Effect + " " + help.StoppedBy
			if !wellFormedHelp(help.Effect) || !wellFormedHelp(help.StoppedBy) {
				t.Errorf("%v: %v has the help %q", rules, spell, text)
			}
			if spell != duel.DispelMagic && spell != duel.Stab && !strings.Contains(help.StoppedBy, "Dispel Magic") {
				t.Errorf("%v: %v is stopped by %q", rules, spell, help.StoppedBy)
			}
			for missing := range (spells.Every &^ table.Set()).All {
				if strings.Contains(text, spells.Name(missing)) {
					t.Errorf("%v: %v has the help %q", rules, spell, text)
				}
			}
		}
	}
}

func wellFormedHelp(text string) bool {
	return strings.HasSuffix(text, ".") && !strings.Contains(text, "{")
}

func TestTheHelpTakesItsFiguresFromTheRules(t *testing.T) {
	for _, test := range []struct {
		rules duel.Rules
		spell duel.Spell
		want  string
	}{
		{"", duel.Protection, "the next three."},
		{"warlocks", duel.Protection, "the next two."},
		{"", duel.Poison, "Kills five turns after"},
		{"warlocks", duel.Poison, "six turns after"},
		{"warlocks,hp=20", duel.CureLightWounds, "a wizard to 21."},
		{"warlocks", duel.Paralysis, "with C as F, S as D and W as P."},
		{"warlocks,parafc", duel.Paralysis, "with F as C, S as D and W as P."},
		{"", duel.SummonElemental, "for 3 each turn"},
		{"", duel.SummonGiant, "for 4 each turn"},
	} {
		if got := narrate.HelpFor(referee.Rules(t, test.rules), test.spell).Effect; !strings.Contains(got, test.want) {
			t.Errorf("under %q, %v has the help %q", test.rules, test.spell, got)
		}
	}
}
