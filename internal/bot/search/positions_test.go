package search_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"spellcast/duel"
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

// playOn plays a script, and then as many more turns as the rusher's left hand has gestures. The searchers play those
// turns by search. The first wizard makes the rusher's gestures, unless he is a searcher, and the others stand still.
// It returns the first searcher's view at the end, and the spells that he cast.
func playOn(
	t *testing.T, name string, seed uint64, rusher []duel.Gesture, searchers ...duel.ID,
) (*duel.View, []spells.AimedSpell) {
	t.Helper()
	script := readScript(t, name)
	scripted := len(script.GestureLineNumbers())
	setup := script.Setup()
	setup.Limit = scripted + len(rusher) + 20 // The search must not expect the duel to end soon.

	var players []referee.Answerer
	for range setup.Seats {
		searcher := search.Player{Options: search.Options{Seed: seed, Positions: 3000}}
		players = append(players, answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
			set := len(view.Turns) - 1
			_, asksGestures := q.Ask.(duel.AskGestures)
			switch {
			case set < scripted:
				return script.Answer(set, view.You, q)
			case set >= scripted+len(rusher):
				return q.Usual
			case slices.Contains(searchers, view.You):
				return searcher.Answer(t.Context(), view, q)
			case view.You == 1 && asksGestures:
				return duel.Answer{Gestures: duel.Gestures{Left: rusher[set-scripted]}}
			default:
				return q.Usual
			}
		}))
	}

	var last *duel.View
	var cast []spells.AimedSpell
	referee.Play(t, setup, players, func(view *duel.View, event duel.Event) {
		if view.You != searchers[0] || len(view.Turns) > scripted+len(rusher) {
			return
		}
		last = views.Clone(view)
		if c, ok := event.(duel.Cast); ok && c.Caster == view.You {
			cast = append(cast, spells.AimedSpell{Spell: c.Spell, Subject: c.Subject})
		}
	})
	return last, cast
}

// trials is how many seeds each position is played with, and minSuccesses how many of them must go well. The search
// plays a mixed strategy, and may now and then gamble that a foe is bluffing.
const trials, minSuccesses = 10, 9

func TestAFingerOfDeathIsStopped(t *testing.T) {
	for name, searchers := range map[string][]duel.ID{
		"fog-finger.duel":            {2},
		"team-finger-unwatched.duel": {2, 4},
	} {
		survived := 0
		for seed := range uint64(trials) {
			view, _ := playOn(t, name, seed, []duel.Gesture{duel.Snap, duel.Digit}, searchers...)
			if !slices.ContainsFunc(searchers, func(id duel.ID) bool { return view.Being(id).State != duel.Alive }) {
				survived++
			}
		}
		if survived < minSuccesses {
			t.Errorf("%s: the searchers survive %d times in %d", name, survived, trials)
		}
	}
}

func TestADeadTeamMatesOgreIsCharmed(t *testing.T) {
	charmed := 0
	for seed := range uint64(trials) {
		_, cast := playOn(t, "team-orphan-ogre.duel", seed, []duel.Gesture{duel.Nothing}, 1)
		if slices.Contains(cast, spells.AimedSpell{Spell: duel.CharmMonster, Subject: duel.FirstMonster}) {
			charmed++
		}
	}
	if charmed < minSuccesses {
		t.Errorf("the ogre is charmed %d times in %d", charmed, trials)
	}
}
