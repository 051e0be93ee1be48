package hands_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/testutil/dueltest"
)

func TestMightSurrender(t *testing.T) {
	paralysis := func(hand duel.Hand, last string) hands.Binding {
		return hands.Binding{Spell: duel.Paralysis, Hand: hand, Last: dueltest.Gestures(last)}
	}
	leftCharmed := hands.Binding{Spell: duel.CharmPerson, Hand: duel.Left, Gesture: duel.Unseen}
	for _, test := range []struct {
		binding hands.Binding
		picked  string
		want    bool
	}{
		{binding: hands.Binding{}, picked: "PP", want: true},
		{binding: hands.Binding{}, picked: "PW", want: false},
		{binding: paralysis(duel.Left, "WS"), picked: "SP", want: true},
		{binding: paralysis(duel.Right, "WS"), picked: "PP", want: false},
		{binding: paralysis(duel.NoHand, "SW"), picked: "P-", want: true},
		{binding: leftCharmed, picked: "-P", want: true},
		{binding: leftCharmed, picked: "P-", want: false},
		{binding: hands.Binding{Spell: duel.Confusion, Gesture: duel.Unseen}, picked: "P-", want: true},
	} {
		if got := test.binding.MightSurrender(dueltest.Gestures(test.picked)); got != test.want {
			t.Errorf("%+v with %s: got %v", test.binding, test.picked, got)
		}
	}
}
