package hands_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

var classic = rulesets.Classic.Matcher()

// parseHistory returns the history of sets of gestures that are written as pairs of letters, such as "W- WP".
func parseHistory(sets string) hands.History {
	var history hands.History
	for letters := range strings.FieldsSeq(sets) {
		history = history.After(dueltest.Gestures(letters))
	}
	return history
}

// nextGestures returns the gestures that a random player makes next.
func nextGestures(player *dueltest.Player) duel.Gestures {
	return player.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures
}

func TestCompletedAndUsual(t *testing.T) {
	for sets, want := range map[string]string{
		"W- W- P-":                "{[shield protection] [] []} {protection none}",
		"-S KD":                   "{[stab] [missile] []} {stab missile}",
		"W- D- D- C-":             "{[] [] []} {none none}",
		"-W -D -D CC":             "{[] [] [quick-lightning]} {quick-lightning quick-lightning}",
		"SW WS WS CC":             "{[] [] [fire-storm ice-storm]} {fire-storm fire-storm}",
		"P- W- P- FD SW SF SF DD": "{[missile finger-of-death] [] [blindness]} {finger-of-death none}",
		"?? D-":                   "{[] [] []} {none none}",
	} {
		offer := classic.Completed(parseHistory(sets), false)
		if got := fmt.Sprint(offer.Ask(), offer.Usual()); got != want {
			t.Errorf("%s: got %s, want %s", sets, got, want)
		}
	}
}

func TestProspects(t *testing.T) {
	for sets, want := range map[string]string{
		"P- W- P- F- S- S- S-": "finger-of-death in 1",
		"D- F- F- D-":          "lightning-bolt in 1",
		"C- D- P-":             "amnesia in 1",
		"CC D- P-":             "dispel-magic in 1",
		"P- W- P- ?? ?? ?? ??": "finger-of-death in 1, possibly",
	} {
		p := hands.State{Matcher: classic, History: parseHistory(sets)}.Prospects(duel.Left)[0]
		got := fmt.Sprintf("%v in %d", p.Spell, len(p.Needs()))
		if p.Uncertain {
			got += ", possibly"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", sets, got, want)
		}
	}
}

func TestFilledAnswersAreLegalAndProspectsCanBeFinished(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(200) {
		ruleset := referee.RulesFor(t, seed)
		matcher := ruleset.Matcher()
		player := dueltest.NewPlayerOf(ruleset.Spells(), seed)
		var history hands.History
		for range 30 {
			history = history.After(nextGestures(player))
			if offer := matcher.Completed(history, false); offer != (spells.Offer{}) {
				checkFillIsLegal(t, offer, rng)
			}
			for _, p := range (hands.State{Matcher: matcher, History: history}).Prospects(duel.Right) {
				if !matcher.Completed(afterRightHandSteps(history, p.Needs()), false).Of(duel.Right).Has(p.Spell) {
					t.Fatalf("%+v does not finish", p)
				}
			}
		}
	}
}

// checkFillIsLegal checks the answer that Fill makes from two random wishes, which may not be on offer.
func checkFillIsLegal(t *testing.T, offer spells.Offer, rng *rand.Rand) {
	t.Helper()
	wishes := slices.Concat(offer.Of(duel.Left).List(), offer.Right.List(), []duel.Spell{duel.NoSpell, duel.Haste})
	wanted := spells.Pair{Left: wishes[rng.IntN(len(wishes))], Right: wishes[rng.IntN(len(wishes))]}
	if err := offer.Ask().Check(duel.Answer{Spells: offer.Fill(wanted)}); err != nil {
		t.Fatal(err)
	}
}

// afterRightHandSteps returns the history after the right hand has made the steps.
func afterRightHandSteps(history hands.History, steps []hands.Step) hands.History {
	for _, step := range steps {
		gestures := duel.Gestures{Right: step.Gesture}
		if step.Both {
			gestures.Left = step.Gesture
		}
		history = history.After(gestures)
	}
	return history
}

func TestWhatTheWarlocksRulesCompleteAndUsuallyCast(t *testing.T) {
	matcher := referee.Rules(t, "warlocks,parafdf").Matcher()
	for sets, want := range map[string]string{
		"KK":                      "{[] [stab] []} {none stab}",
		"S- P- F-":                "{[] [] []} {none none}",
		"F- D- F- D-":             "{[paralysis] [] []} {paralysis none}",
		"SS PP PP FF DD":          "{[time-stop] [time-stop] []} {time-stop time-stop}",
		"S- P- P- CC":             "{[] [] [time-stop]} {time-stop time-stop}",
		"P- W- P- FD SF SW SF DD": "{[missile finger-of-death] [] [blindness]} {blindness blindness}",
	} {
		offer := matcher.Completed(parseHistory(sets), false)
		if got := fmt.Sprint(offer.Ask(), offer.Usual()); got != want {
			t.Errorf("%s: got %s, want %s", sets, got, want)
		}
	}
}
