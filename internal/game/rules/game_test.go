package rules_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rules"
)

// eventsSeenBy plays a script and returns the events that one viewer is told.
func eventsSeenBy(t *testing.T, viewer duel.ID, text string) []duel.Event {
	t.Helper()
	script, err := duelscript.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	var told []duel.Event
	_, err = script.Play(0, func(o duelscript.Outcome) {
		for _, entry := range o.Entries {
			if e := entry.SeenBy(viewer); e != nil {
				told = append(told, e)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return told
}

// Each of these openings leaves Ann under the spell that it is named for.
const (
	annInvisible    = "wizards Ann Bob\nP- | --\nP- | --\nWW | --\nSS | --\n"
	annHasted       = "wizards Ann Bob\nP- | --\nW- | --\nP- | --\nW- | --\nW- | --\nCC | --\n"
	annDelaying     = "wizards Ann Bob\nD- | --\nW- | --\nS- | --\nS- | --\nS- | --\nP- | --\n"
	annAfraid       = "wizards Ann Bob\n-- | S-\n-- | W-\n-- | D-\n"
	annStoppingTime = "wizards Ann Bob\nS- | --\nP- | --\nP- | --\nCC | --\n"
)

// Two duels that differ only in a secret must look the same to others, down to the order of events.
func TestSecretsLeaveNoTrace(t *testing.T) {
	for secret, test := range map[string]struct{ opening, endingA, endingB string }{
		"which hand cast what": {opening: annInvisible, endingA: "PD | --", endingB: "DP | --"},
		"which hand aimed where": {
			opening: annInvisible, endingA: "DD L@Bob R@nobody | --", endingB: "DD L@nobody R@Bob | --",
		},
		"what Fear took away":   {opening: annAfraid, endingA: "F- | --", endingB: "-- | --"},
		"a spell held in haste": {opening: annHasted, endingA: "P- L@Ann | .", endingB: "P- L@Bob | ."},
		"the spell in the bank": {
			opening: annDelaying + "-W | --\n-W | --\n", endingA: "-P R=shield | --", endingB: "-P R=protection | --",
		},
		"gestures in frozen time": {opening: annStoppingTime, endingA: "FD | .", endingB: "SD | ."},
	} {
		for _, viewer := range []duel.ID{2, duel.Nobody} {
			a := eventsSeenBy(t, viewer, test.opening+test.endingA)
			b := eventsSeenBy(t, viewer, test.opening+test.endingB)
			if !reflect.DeepEqual(a, b) {
				t.Errorf("%s: %v is told\n%+v\nor\n%+v", secret, viewer, a, b)
			}
		}
	}
}

func TestTheBankIsEmptiedByRemoveEnchantment(t *testing.T) {
	told := eventsSeenBy(t, 2, annDelaying+"P- | P-\n-- | D-\n-- | W-\n-- | P-")
	if !slices.Contains(told, duel.Event(duel.BankEmptied{Wizard: 1, Cause: "remove-enchantment"})) {
		t.Errorf("told %+v", told)
	}
}

func TestEventsCarryTheirCause(t *testing.T) {
	told := eventsSeenBy(t, 1, "wizards Ann Bob\n-- | W-\nS- | W-\nD- | P-")
	want := duel.Cast{
		Caster: 1, Spell: duel.Missile, Subject: 2, Hand: duel.Left, Failure: duel.Because(duel.Protection),
	}
	if !slices.Contains(told, duel.Event(want)) {
		t.Errorf("told %+v", told)
	}
}

func TestAnIllegalAnswerLeavesTheQuestionOpen(t *testing.T) {
	game, _ := rules.New(rules.Setup{Seats: make([]duel.Seat, 2)})
	game.Advance()
	p := game.OpenPrompts()[0]
	illegal := duel.Answer{Gestures: duel.Gestures{Left: duel.Unseen}}
	if err := game.Answer(p, illegal); err == nil || len(game.OpenPrompts()) != 2 {
		t.Fatalf("error %v, %d open", err, len(game.OpenPrompts()))
	}
	if err := game.Answer(p, duel.Answer{}); err != nil {
		t.Fatal(err)
	}
	if err := game.Answer(p, duel.Answer{}); err == nil {
		t.Error("a question was answered twice")
	}
}

func TestBadSetupsAreRefused(t *testing.T) {
	for want, setup := range map[string]rules.Setup{
		"not 1":     {Seats: make([]duel.Seat, 1)},
		"not 9":     {Seats: make([]duel.Seat, 9)},
		"same team": {Seats: []duel.Seat{{Team: 4}, {Team: 4}}},
		"negative":  {Seats: make([]duel.Seat, 2), Limit: -1},
	} {
		if _, err := rules.New(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
