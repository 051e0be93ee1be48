package main

import (
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rulesets"
)

var classicOnly = []*rulesets.Ruleset{rulesets.Classic}

func TestGradientStepsLowerTheLoss(t *testing.T) {
	// The trained network plays the duels, so that the untrained one has something to learn.
	examples := playDuels(nnet.Classic(), classicOnly, 6, 30, 1)
	rng := rand.New(rand.NewPCG(1, 1))
	m := newUntrainedModel(rng)
	// With a learning rate of 0, training only measures the loss.
	measurer := &trainer{model: m}
	before := measurer.trainOnce(examples, rng)

	learner := &trainer{model: m, learningRate: 0.1}
	for range 10 {
		learner.trainOnce(examples, rng)
	}
	after := measurer.trainOnce(examples, rng)
	if improved := after.value < before.value/2 && after.moves < before.moves*0.8; !improved {
		t.Errorf("the errors went from %+v to %+v", before, after)
	}
}

// Probabilities do not change if every logit rises alike. If training did, it would drift that way until it overflowed.
func TestTrainingIgnoresWhatAllMovesHaveInCommon(t *testing.T) {
	examples := playDuels(nnet.Classic(), classicOnly, 3, 10, 1).moves
	e := examples[slices.IndexFunc(examples, func(e moveExample) bool {
		return e.own.Bank == duel.NoSpell && !e.own.Charms && e.own.Binding.Spell == duel.NoSpell
	})]
	plain, shifted := modelOf(nnet.Classic()), modelOf(nnet.Classic())
	for row := range shifted.move {
		for unit := range shifted.move[row] {
			shifted.move[row][unit]++
		}
	}
	for _, m := range []*model{plain, shifted} {
		(&trainer{model: m, learningRate: 0.1}).trainMoves(&e)
	}
	for unit, want := range plain.input[0] {
		if got := shifted.input[0][unit]; math.Abs(float64(got-want)) > 5e-5 {
			t.Fatalf("the bias of unit %d became %v, and %v without the shift", unit, got, want)
		}
	}
}

func TestTheModelComputesWhatTheNetworkDoes(t *testing.T) {
	network := nnet.Classic()
	tr := &trainer{model: modelOf(network)}
	if *tr.model.network() != *network {
		t.Fatal("the weights changed on their way through a model")
	}
	var p pass
	for _, e := range playDuels(network, classicOnly, 10, 10, 1).moves {
		advantage := tr.model.strength(&p, &e.foe, &e.own)
		advantage = tr.model.strength(&p, &e.own, &e.foe) - advantage
		if want := network.Advantage(&e.own, &e.foe); math.Abs(float64(advantage)-want) > 1e-3 {
			t.Fatalf("the model's advantage is %v, and the network's %v", advantage, want)
		}
		list := tr.generator.Moves(&e.own)
		want := slices.Clone(network.Score(&e.own, &e.foe, list))
		for i, got := range tr.score(&p, list) {
			if math.Abs(float64(got.Logit-want[i].Logit)) > 1e-3 {
				t.Fatalf("the model's logit is %v, and the network's %v", got.Logit, want[i].Logit)
			}
		}
	}
}

func TestSelfPlayMeetsFogTeamsAndRareSpells(t *testing.T) {
	var inFog, inTeams, withBank int
	for _, e := range playDuels(nnet.Classic(), classicOnly, 150, 5, 1).values {
		if slices.ContainsFunc(e.wizards, func(f nnet.Features) bool { return f.IsHidden() }) {
			inFog++
		}
		if e.teamSize > 1 {
			inTeams++
		}
		if e.wizards[0].Bank != duel.NoSpell {
			withBank++
		}
	}
	if min(inFog, inTeams, withBank) == 0 {
		t.Errorf("%d examples are in fog, %d in teams, and %d have a banked spell", inFog, inTeams, withBank)
	}
}

func TestTrainingIsRepeatableAndCanBeContinued(t *testing.T) {
	dir := t.TempDir()
	trainTo := func(name string, moreArgs ...string) *nnet.Network {
		path := filepath.Join(dir, name)
		args := append([]string{"--rounds", "1", "--duels", "2", "--positions", "10", "--to", path}, moreArgs...)
		if err := run(args, io.Discard); err != nil {
			t.Fatal(err)
		}
		network, err := nnet.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return network
	}
	first := trainTo("first.gz")
	if again := trainTo("again.gz"); *again != *first {
		t.Error("the same seed gives other weights")
	}
	if continued := trainTo("continued.gz", "--from", filepath.Join(dir, "first.gz")); *continued == *first {
		t.Error("going on from earlier weights gives the same weights as starting afresh")
	}
	if warlocks := trainTo("warlocks.gz", "--rules", "warlocks,parafc"); *warlocks == *first {
		t.Error("other rules give the same weights")
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"--duels 0":      "must be over 0",
		"--rules hp=20":  "without house rules",
		"--rules chess":  "is not a rule",
		"weights.gz":     "is not a flag",
		"--from main.go": "main.go does not hold weights",
	} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", args, err, want)
		}
	}
}
