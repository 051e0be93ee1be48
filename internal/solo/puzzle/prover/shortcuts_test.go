package prover_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rules"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/testutil/dueltest"
)

// gameAfter returns the game at the beginning of a turn of a script between Ann and Bob.
func gameAfter(t *testing.T, script string, turn int) *rules.Game {
	t.Helper()
	s, err := duelscript.Read("the script", strings.NewReader("wizards Ann Bob\n"+script))
	if err != nil {
		t.Fatal(err)
	}
	r, err := s.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	history, err := prover.HistoryOf(r, turn)
	if err != nil {
		t.Fatal(err)
	}
	game, _ := history.Game()
	return game
}

// Each of these positions has the verdict that it does because of an exception to one of the prover's shortcuts.
func TestTheExceptionsToTheShortcuts(t *testing.T) {
	const calm = "rules hp=1 only=shield+stab+"
	for _, test := range []struct {
		name, script string
		turn         int
		goal         prover.Goal
		// first is a first move of Ann's that works.
		first string
	}{
		{"Dispel Magic cancels a Shield", calm + "dispel-magic\nCC | --\nD- | --\nP- | --\n",
			4, prover.Goal{Turns: 1}, "WK"},
		{"Time Stop gives a free stab", "rules hp=2 only=shield+stab+time-stop+missile\nS- | --\nP- | --\nPK | --\n",
			4, prover.Goal{Turns: 1}, "CC"},
		{"a banked Shield guards nobody",
			calm + "delayed-effect\nD- | --\nW- | --\nS- | --\nS- | --\nS- | --\nP- L=delayed-effect L@Bob | --\n",
			7, prover.Goal{Turns: 1}, "PK"},
		{"Amnesia repeats the very gestures", calm + "amnesia\n-- | D-\n-- | P-\n",
			3, prover.Goal{Survive: true, Turns: 2}, "P-"},
		{"Disease kills with no damage", "D- | --\nS- | --\nF- L@nobody | --\nF- | --\nF- L@nobody | --\nCC | --\n" +
			strings.Repeat("-- | --\n", 4), 11, prover.Goal{Turns: 1}, "--"},
	} {
		game := gameAfter(t, test.script, test.turn)
		test.goal.Player = 1
		p := prover.New(game.Rules())
		moves, err := p.Analyse(t.Context(), game, test.goal, prover.GesturePairs)
		if err != nil {
			t.Fatal(err)
		}
		checkBound(t, p, game, test.goal, moves)
		first := dueltest.Gestures(test.first)
		brute := bruteForce{t: t, goal: test.goal, lastTurn: test.turn + test.goal.Turns - 1, prover: p}
		brute.handOverTurn = test.turn + 1
		verdict := brute.afterAnswer([]world{{game: game}}, duel.Answer{Gestures: first})
		if verdict != prover.Proved || !slices.Contains(moves.Working, first) {
			t.Errorf("%s: brute force has verdict %d on %v; the prover has %+v", test.name, verdict, first, moves)
		}
	}
}

func TestAMoveThatReliesOnARollIsRefuted(t *testing.T) {
	const script = "rules hp=1 only=summon-goblin+"
	for rest, want := range map[string]prover.Verdict{
		"confusion\nS- | --\nF- | D-\nW- m1@nobody | S-\n": prover.Refuted,
		"shield\nS- | --\nF- | --\nW- m1@nobody | --\n":    prover.Proved,
	} {
		game := gameAfter(t, script+rest, 4)
		goal := prover.Goal{Player: 2, Survive: true, Turns: 1}
		verdict, err := prover.New(game.Rules()).Prove(t.Context(), game, goal)
		if err != nil || verdict != want {
			t.Errorf("%q: got verdict %d and %v, want %d", rest, verdict, err, want)
		}
	}
}
