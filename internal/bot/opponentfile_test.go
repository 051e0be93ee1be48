package bot

import (
	"strings"
	"testing"
	"testing/fstest"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

const hermitFile = `name = "Hermit"
description = "Keeps to himself."
figure = "shade"
stage = "glade"
stop = 1
rating = 900

[search]
positions = 30

[favourites]
invisibility = 1.5

[oversights]
hand = 0.5
`

func readHermit(text string) ([]Spec, error) {
	return readOpponents(fstest.MapFS{"opponents/hermit/opponent.toml": {Data: []byte(text)}})
}

func TestAnOpponentsFileMayHaveWindowsLineEndingsAndAByteOrderMark(t *testing.T) {
	opponents, err := readHermit("\ufeff" + strings.ReplaceAll(hermitFile, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	hermit := opponents[0]
	if hermit.Level != "hermit" || hermit.Name != "Hermit" || hermit.Favourites != spells.SetOf(duel.Invisibility) {
		t.Errorf("the opponent is %+v", hermit)
	}
}

func TestAFaultyOpponentsFileIsRefusedWithTheCause(t *testing.T) {
	for _, fault := range []struct{ old, new, want string }{
		{old: `name = "Hermit"`, new: "", want: "needs a name"},
		{old: "[search]\npositions = 30", new: "", want: "either [rules_of_thumb] or [search]"},
		{old: "[search]\npositions = 30", new: "[rules_of_thumb]\nknows = ['stab']", want: "need [search]"},
		{old: "positions = 30", new: "positions = 0", want: "positions must be from 1"},
		{old: "invisibility", new: "levitation", want: "levitation"},
		{old: "1.5", new: "-1.5", want: "the keenness on invisibility"},
		{old: "0.5", new: "nan", want: "a probability from 0 to 1"},
		{old: "hand", new: "foot", want: "sets nothing that is known"},
	} {
		_, err := readHermit(strings.Replace(hermitFile, fault.old, fault.new, 1))
		if err == nil || !strings.Contains(err.Error(), fault.want) || !strings.Contains(err.Error(), "hermit/") {
			t.Errorf("with %q for %q, the error is %v", fault.new, fault.old, err)
		}
	}
}
