package rulesets_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
)

func TestEqualRulesHaveOneName(t *testing.T) {
	for text, want := range map[duel.Rules]duel.Rules{
		"":                                  "",
		" Classic ":                         "",
		"hp=15":                             "",
		"HP=20":                             "classic,hp=20",
		"Maladroit, ParaFC, Warlocks":       "warlocks,parafc,maladroit",
		"warlocks\tparafdf parafdf,":        "warlocks,parafdf",
		"ban=Time-Stop+haste ban=missile":   "classic,ban=missile+haste+time-stop",
		"warlocks only=stab+shield,hp=3":    "warlocks,hp=3,only=shield+stab",
		"only=stab+shield+missile,ban=stab": "classic,only=shield+missile",
	} {
		ruleset, err := rulesets.Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		if got := ruleset.Name(); got != want || ruleset.Options().Name() != want || rulesets.CheckName(got) != nil {
			t.Errorf("%q is named %q, not %q", text, got, want)
		}
		if isCanonical := rulesets.CheckName(text) == nil; isCanonical != (text == want) {
			t.Errorf("%q passes for a name: %v", text, isCanonical)
		}
	}
}

func TestMistakesInRulesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"chess":                             `"chess" is not a rule`,
		"parafc":                            "write warlocks,parafc",
		"classic,warlocks":                  "not both",
		"hp=0":                              "from 1 to 50",
		"hp=51":                             "from 1 to 50",
		"hp":                                "from 1 to 50",
		"hp=3,hp=4":                         "given twice",
		"ban=":                              `"" is not a spell`,
		"ban=haste,missile":                 `"missile" is not a rule`,
		"ban=magic-missile":                 "did you mean missile?",
		"only=clap-of-lightning":            "did you mean quick-lightning?",
		"ban=delay_effect":                  "did you mean delayed-effect?",
		"ban=wall-of-ice":                   "did you mean ice-storm?",
		"ban=ring-of-power":                 "for example",
		"ban=none":                          `"none" is not a spell`,
		"warlocks,ban=raise-dead":           "have no raise-dead",
		"warlocks,maladroit,only=confusion": "have no confusion",
		"only=stab,ban=stab":                "at least one spell",
		strings.Repeat("classic,", 1000):    "at most 1000 characters",
	} {
		if _, err := rulesets.Parse(duel.Rules(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: the error is %v, which should say %q", text, err, want)
		}
	}
}
