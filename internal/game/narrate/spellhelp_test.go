package narrate_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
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
			if rules.Options().Banned == 0 && spell != duel.DispelMagic && spell != duel.Stab &&
				!strings.Contains(help.StoppedBy, "Dispel Magic") {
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
	return strings.HasSuffix(text, ".") && !strings.ContainsAny(text, "{[(</")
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

func TestNoHelpNamesABannedSpell(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		options := rulesets.Options{Warlocks: seed%2 == 1}
		options.Maladroit = seed%4 == 3
		share := rng.Float64()
		for _, spell := range options.Spells().Set().List() {
			if spell != duel.Missile && rng.Float64() < share {
				options.Banned |= spells.SetOf(spell)
			}
		}
		rules := referee.Rules(t, options.Name())
		for spell := range options.Spells().All {
			help := narrate.HelpFor(rules, spell)
			text := help.Effect + " " + help.StoppedBy
			if !wellFormedHelp(help.Effect) || !wellFormedHelp(help.StoppedBy) {
				t.Fatalf("%v: %v has the help %q", rules, spell, text)
			}
			for banned := range options.Banned.All {
				if name := spells.Name(banned); strings.Contains(strings.TrimPrefix(text, "Shields"), name) {
					t.Fatalf("%v: the help of %v names %s: %q", rules, spell, name, text)
				}
			}
		}
	}
}

func TestTheHelpIsRewordedAroundBannedSpells(t *testing.T) {
	for _, test := range []struct {
		rules duel.Rules
		spell duel.Spell
		want  string
	}{
		{"", duel.Haste, "Counter-spell. Remove Enchantment and Dispel Magic end it."},
		{"ban=dispel-magic", duel.Haste, "Counter-spell. Remove Enchantment ends it."},
		{"ban=counter-spell", duel.FingerOfDeath, "Magic Mirror, Dispel Magic or Raise Dead."},
		{"ban=counter-spell+magic-mirror+dispel-magic", duel.Fireball, "Resist Heat or an Ice Storm."},
		{"only=fireball+ice-storm", duel.Fireball, "An Ice Storm."},
		{"only=missile+stab", duel.Stab, "Nothing, under these rules."},
		{"warlocks", duel.DelayedEffect,
			"Counter-spell. Remove Enchantment and Dispel Magic end it, until a spell is banked."},
	} {
		if got := narrate.HelpFor(referee.Rules(t, test.rules), test.spell).StoppedBy; got != test.want {
			t.Errorf("under %q, %v is stopped by %q", test.rules, test.spell, got)
		}
	}
}
