package hands_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

func history(sets string) (h hands.History) {
	for letters := range strings.FieldsSeq(sets) {
		h = h.After(dueltest.Gestures(letters))
	}
	return h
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
		offer := history(sets).Completed(false)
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
		p := hands.State{History: history(sets)}.Prospects(duel.Left)[0]
		got := fmt.Sprintf("%v in %d", p.Spell, len(p.Needs()))
		if p.Possible {
			got += ", possibly"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", sets, got, want)
		}
	}
}

// Any answer that Fill makes is legal, and following a prospect's steps completes its spell.
func TestReadingKeepsItsPromises(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(200) {
		player, h := dueltest.NewPlayer(seed), hands.History{}
		for range 30 {
			h = h.After(player.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures)
			if offer := h.Completed(false); offer != (spells.Offer{}) {
				chosen := append(slices.Concat(offer.Of(duel.Left).List(), offer.Right.List()), duel.NoSpell, duel.Haste)
				named := spells.Pair{Left: chosen[rng.IntN(len(chosen))], Right: chosen[rng.IntN(len(chosen))]}
				if err := offer.Ask().Check(duel.Answer{Spells: offer.Fill(named)}); err != nil {
					t.Fatal(err)
				}
			}
			for _, p := range (hands.State{History: h}).Prospects(duel.Right) {
				later := h
				for _, step := range p.Needs() {
					pair := duel.Gestures{Right: step.Gesture}
					if step.Both {
						pair.Left = step.Gesture
					}
					later = later.After(pair)
				}
				if !later.Completed(false).Of(duel.Right).Has(p.Spell) {
					t.Fatalf("%+v does not finish", p)
				}
			}
		}
	}
}

func TestMightSurrender(t *testing.T) {
	for _, c := range []struct {
		binding hands.Binding
		picked  string
		want    bool
	}{
		{hands.Binding{}, "PP", true},
		{hands.Binding{}, "PW", false},
		{hands.Binding{Spell: duel.Paralysis, Hand: duel.Left, Last: dueltest.Gestures("WS")}, "SP", true},
		{hands.Binding{Spell: duel.Paralysis, Hand: duel.Right, Last: dueltest.Gestures("WS")}, "PP", false},
		{hands.Binding{Spell: duel.Paralysis, Last: dueltest.Gestures("SW")}, "P-", true},
		{hands.Binding{Spell: duel.CharmPerson, Hand: duel.Left, Gesture: duel.Unseen}, "-P", true},
		{hands.Binding{Spell: duel.CharmPerson, Hand: duel.Left, Gesture: duel.Unseen}, "P-", false},
		{hands.Binding{Spell: duel.Confusion, Gesture: duel.Unseen}, "P-", true},
	} {
		if got := c.binding.MightSurrender(dueltest.Gestures(c.picked)); got != c.want {
			t.Errorf("%+v with %s: got %v", c.binding, c.picked, got)
		}
	}
}
