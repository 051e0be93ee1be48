package nnet_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

// firstTurn returns the features of two wizards with those hit points, who have yet to make a gesture.
func firstTurn(t *testing.T, ownHP, foeHP int) (own, foe *nnet.Features) {
	t.Helper()
	var view duel.View
	for _, event := range []duel.Event{
		duel.Started{Seats: make([]duel.Seat, 2), Limit: rules.DefaultLimit},
		duel.TurnBegan{Turn: 1},
		duel.HealthChanged{Being: 1, HP: ownHP},
		duel.HealthChanged{Being: 2, HP: foeHP},
	} {
		if err := view.Apply(event); err != nil {
			t.Fatal(err)
		}
	}
	game := rules.FromView(&view, make([]rules.Secrets, 2))
	own, foe = &nnet.Features{}, &nnet.Features{}
	own.Read(game, 1)
	foe.Read(game, 2)
	return own, foe
}

func TestWeightsSurviveEncoding(t *testing.T) {
	file := nnet.Classic().Encode(rulesets.Classic)
	decoded, err := nnet.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if *decoded != *nnet.Classic() {
		t.Error("the decoded weights differ")
	}
	if _, err := nnet.Decode(file[:len(file)/2]); err == nil {
		t.Error("half a file was accepted")
	}
}

// editedWeights returns the trained weights file, with the first occurrence of a text in it replaced.
func editedWeights(t *testing.T, from, to string) []byte {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(nnet.Classic().Encode(rulesets.Classic)))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write(bytes.Replace(content, []byte(from), []byte(to), 1))
	_ = w.Close()
	return file.Bytes()
}

func TestWeightsForOtherRulesOrFeaturesAreRefused(t *testing.T) {
	for from, to := range map[string]string{
		"of the rules: 1":   "of the rules: 2",
		"hp 17":             "hp 18",
		"amnesia confusion": "confusion amnesia",
		"force-palm 1":      "force-clap 1",
		"hidden 256":        "hidden 128",
	} {
		if _, err := nnet.Decode(editedWeights(t, from, to)); err == nil || !strings.Contains(err.Error(), to) {
			t.Errorf("a header with %q gives %v", to, err)
		}
	}
}

func TestAFoeIsScoredOnlyByWhatWasSeenOfHim(t *testing.T) {
	own, foe := firstTurn(t, 15, 15)
	foe.Seen = foe.Seen.After(hands.UnseenGestures).After(hands.UnseenGestures)
	firstLogit := func(hidden duel.Gesture, asSeen bool) float32 {
		foe.Prefixes, _ = own.After(duel.Gestures{Left: hidden})
		scored := foe
		if asSeen {
			scored = foe.AsSeen()
		}
		return nnet.Classic().Score(own, scored, new(nnet.MoveGenerator).Moves(own))[0].Logit
	}
	if firstLogit(duel.Digit, true) != firstLogit(duel.Snap, true) {
		t.Error("an unseen gesture changes the scores")
	}
	if firstLogit(duel.Digit, false) == firstLogit(duel.Snap, false) {
		t.Error("the gesture changes nothing even when it is known, so this is no test")
	}
}

func TestTheHealthierWizardHasTheAdvantage(t *testing.T) {
	healthy, wounded := firstTurn(t, 15, 5)
	ahead := nnet.Classic().Advantage(healthy, wounded)
	behind := nnet.Classic().Advantage(wounded, healthy)
	if ahead <= 0 || behind != -ahead {
		t.Errorf("the healthy wizard's advantage is %v, and the wounded wizard's %v", ahead, behind)
	}
}

func TestMovesAreDistinctAndNeverSurrender(t *testing.T) {
	own, foe := firstTurn(t, 15, 15)
	candidates := nnet.Classic().Score(own, foe, new(nnet.MoveGenerator).Moves(own))
	seen := map[nnet.Move]bool{}
	for _, c := range candidates {
		if seen[c.Move] || seen[c.Mirrored()] || hands.IsSurrender(c.Gestures) {
			t.Errorf("%+v should not be listed", c.Move)
		}
		seen[c.Move] = true
	}

	var sum float64
	for _, probability := range nnet.Softmax(nil, candidates) {
		sum += float64(probability)
	}
	if math.Abs(sum-1) > 1e-5 {
		t.Errorf("the probabilities sum to %v", sum)
	}
}
