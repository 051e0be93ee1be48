package main

import (
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/bot/nnet"
)

func TestGradientStepsLowerTheLoss(t *testing.T) {
	// The trained network plays the duels, so that the untrained one has something to learn.
	examples := playDuels(nnet.Trained(), 6, 30, 1)
	rng := rand.New(rand.NewPCG(1, 1))
	network := nnet.NewUntrained(rng)
	// With a learning rate of 0, an epoch only measures the loss.
	measurer := &trainer{network: network}
	valueBefore, movesBefore := measurer.trainEpoch(examples, rng)

	learner := &trainer{network: network, learningRate: 0.1}
	for range 5 {
		learner.trainEpoch(examples, rng)
	}
	valueAfter, movesAfter := measurer.trainEpoch(examples, rng)
	if improved := valueAfter < valueBefore/2; !improved {
		t.Errorf("the error in value went from %.3f to %.3f", valueBefore, valueAfter)
	}
	if improved := movesAfter < movesBefore*0.8; !improved {
		t.Errorf("the error in moves went from %.3f to %.3f", movesBefore, movesAfter)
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
		network, err := readWeights(path)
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
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"--duels 0":      "must be over 0",
		"weights.gz":     "is not a flag",
		"--from main.go": "main.go does not hold weights",
	} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", args, err, want)
		}
	}
}
