package search_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/referee"
)

// readScript reads a script from testdata.
func readScript(t *testing.T, name string) *duelscript.Script {
	t.Helper()
	file, err := os.Open(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	script, err := duelscript.Read(name, file)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

// playOn plays a script, and then that many more sets of gestures in which answer speaks for every wizard. It counts
// those sets from 0. It returns the first wizard's view at their end.
func playOn(t *testing.T, name string, sets int, answer func(int, *duel.View, duel.Question) duel.Answer) *duel.View {
	t.Helper()
	script := readScript(t, name)
	scripted := len(script.GestureLineNumbers())
	setup := script.Setup()
	setup.Limit = scripted + sets + 20 // The search must not expect the duel to end soon.

	player := answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
		switch set := len(view.Turns) - 1; {
		case set < scripted:
			return script.Answer(set, view.You, q)
		case set < scripted+sets:
			return answer(set-scripted, view, q)
		default:
			return q.Usual
		}
	})
	var last *duel.View
	players := slices.Repeat([]referee.Answerer{player}, len(setup.Seats))
	referee.Play(t, setup, players, func(view *duel.View, _ duel.Event) {
		if view.You == 1 && len(view.Turns) <= scripted+sets {
			last = views.Clone(view)
		}
	})
	return last
}

// survivesFinger reports whether all the searchers live through the last two gestures of the first wizard's Finger of
// Death, which follow a script.
func survivesFinger(t *testing.T, name string, seed uint64, searchers []duel.ID) bool {
	t.Helper()
	finish := []duel.Gesture{duel.Snap, duel.Digit}
	view := playOn(t, name, len(finish), func(set int, view *duel.View, q duel.Question) duel.Answer {
		if slices.Contains(searchers, view.You) {
			searcher := search.Player{Options: search.Options{Seed: seed, Positions: 3000}}
			return searcher.Answer(t.Context(), view, q)
		}
		if _, asksGestures := q.Ask.(duel.AskGestures); asksGestures && view.You == 1 {
			return duel.Answer{Gestures: duel.Gestures{Left: finish[set]}}
		}
		return q.Usual
	})
	return !slices.ContainsFunc(searchers, func(id duel.ID) bool { return view.Being(id).State != duel.Alive })
}

func TestAFingerOfDeathIsStopped(t *testing.T) {
	// The search plays a mixed strategy, and may now and then gamble that a foe is bluffing.
	const trials, minSurvived = 10, 9
	for name, searchers := range map[string][]duel.ID{
		"fog-finger.duel":            {2},
		"team-finger-unwatched.duel": {2, 4},
	} {
		survived := 0
		for seed := range uint64(trials) {
			if survivesFinger(t, name, seed, searchers) {
				survived++
			}
		}
		if survived < minSurvived {
			t.Errorf("%s: the searchers survive %d times in %d", name, survived, trials)
		}
	}
}

// The same hand can finish Charm Person, which is about as good, so the search need not always charm the ogre.
func TestCharmingADeadTeamMatesOgreIsAmongTheMovesPlayed(t *testing.T) {
	var advice search.Advice
	playOn(t, "team-orphan-ogre.duel", 1, func(_ int, view *duel.View, q duel.Question) duel.Answer {
		if _, asksGestures := q.Ask.(duel.AskGestures); asksGestures && view.You == 1 {
			advice = search.Advise(t.Context(), view, search.Options{Positions: bot.ArchmagePositions})
		}
		return q.Usual
	})
	charm := spells.AimedSpell{Spell: duel.CharmMonster, Hand: duel.Left, Subject: duel.FirstMonster}
	if !slices.ContainsFunc(advice.Moves, func(m search.RatedMove) bool {
		return m.Share > 0 && slices.Contains(m.Spells, charm)
	}) {
		t.Errorf("the advice is %+v", advice)
	}
}
