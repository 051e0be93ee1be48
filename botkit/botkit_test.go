package botkit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/tools/gocmd"
)

// sets returns the moves of two wizards, given a word such as "SW/P-" for each set of gestures.
func sets(words string) []botkit.Moves {
	var all []botkit.Moves
	for word := range strings.FieldsSeq(words) {
		first, second, _ := strings.Cut(word, "/")
		all = append(all, botkit.Moves{
			1: {Gestures: dueltest.Gestures(first)},
			2: {Gestures: dueltest.Gestures(second)},
		})
	}
	return all
}

func simulate(t *testing.T, view *duel.View, seed uint64, words string) botkit.Outcome {
	t.Helper()
	outcome, err := botkit.Simulate(view, seed, sets(words)...)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func lastGestures(view *duel.View, wizard duel.ID) duel.Gestures {
	moves := view.Being(wizard).Moves
	return moves[len(moves)-1].Gestures
}

func TestTheTableFollowsTheRules(t *testing.T) {
	for rules, want := range map[duel.Rules]string{
		"":                 "41 [FFF]",
		"warlocks,parafdf": "41 [FDF FDFD]",
		"ban=paralysis":    "40 []",
	} {
		table, err := botkit.Spells(rules)
		var sequences []string
		if i := slices.IndexFunc(table, func(s botkit.Spell) bool { return s.ID == duel.Paralysis }); i >= 0 {
			sequences = table[i].Sequences
		}
		if got := fmt.Sprint(len(table), sequences); got != want || err != nil {
			t.Errorf("%q gives %s and %v, not %s", rules, got, err, want)
		}
	}
	if _, err := botkit.Spells("chess"); err == nil || !strings.Contains(err.Error(), "chess") {
		t.Errorf("the error for unknown rules is %v", err)
	}
}

func TestAnInvisibleWizardsGesturesStayHiddenButCountWithinOneCall(t *testing.T) {
	invisible := simulate(t, firstTurn(), 0, "--/P- --/P- --/WW --/SS").View
	together := simulate(t, invisible, 0, "--/-- --/S- --/D-").View
	if got := lastGestures(together, 2); got.Left != duel.Unseen || together.Being(1).HP != 14 {
		t.Errorf("the gestures are %v, and the viewer has %d hit points", got, together.Being(1).HP)
	}

	halfway := simulate(t, invisible, 0, "--/-- --/S-").View
	if hp := simulate(t, halfway, 0, "--/D-").View.Being(1).HP; hp != 15 {
		t.Errorf("an unseen snap has counted: the viewer has %d hit points", hp)
	}
	prospects, err := botkit.Prospects(halfway, 2)
	if err != nil || len(prospects) == 0 || !prospects[0].Uncertain {
		t.Errorf("the prospects are %+v, and the error is %v", prospects, err)
	}
	moves := halfway.Being(2).Moves
	moves[len(moves)-1].Gestures = dueltest.Gestures("S-")
	if hp := simulate(t, halfway, 0, "--/D-").View.Being(1).HP; hp != 14 {
		t.Errorf("a guessed snap has not counted: the viewer has %d hit points", hp)
	}
}

func TestTheSeedDecidesTheRolls(t *testing.T) {
	confused := simulate(t, firstTurn(), 0, "D-/-- S-/-- F-/--").View
	rolls := map[duel.Gestures]bool{}
	for seed := range uint64(100) {
		roll := lastGestures(simulate(t, confused, seed, "--/--").View, 2)
		if again := lastGestures(simulate(t, confused, seed, "--/--").View, 2); again != roll {
			t.Fatalf("seed %d gives %v, and then %v", seed, roll, again)
		}
		rolls[roll] = true
	}
	if len(rolls) != 12 {
		t.Errorf("the rolls are %v", rolls)
	}
}

func TestWhatAHasteTurnHoldsLandsInALaterCall(t *testing.T) {
	hasted := simulate(t, firstTurn(), 0, "P-/-- W-/-- P-/-- W-/-- W-/-- CC/--").View
	held := simulate(t, hasted, 0, "K-/KK").View
	if hasted.Now().Phase != duel.HasteTurn || held.Being(2).HP != 15 {
		t.Fatalf("%+v leaves the foe %d hit points", hasted.Now(), held.Being(2).HP)
	}
	outcome := simulate(t, held, 0, "--/--")
	want := []duel.Cast{{Caster: 1, Spell: duel.Stab, Subject: 2, Hand: duel.Left, Held: true, Damage: 1}}
	if !slices.Equal(outcome.Casts, want) {
		t.Errorf("the casts are %+v", outcome.Casts)
	}

	surrendering := simulate(t, hasted, 0, "PP/--").View
	if end := simulate(t, surrendering, 0, "--/-- --/--").View; !end.Over || !slices.Equal(end.Winners, []duel.ID{2}) {
		t.Errorf("after a surrender the winners are %v", end.Winners)
	}
}

func TestWhatCannotBeSimulatedIsAnErrorThatNamesTheCause(t *testing.T) {
	aimedAt := func(target duel.Target) botkit.Moves {
		return botkit.Moves{1: {Orders: duel.Orders{Subjects: duel.Pair[*duel.Target]{Left: &target}}}}
	}
	for want, c := range map[string]struct {
		change func(*duel.View)
		moves  botkit.Moves
	}{
		"2 to 8 wizards, not 0":      {change: func(v *duel.View) { *v = duel.View{} }},
		"chess":                      {change: func(v *duel.View) { v.Rules = "chess" }},
		"has not begun":              {change: func(v *duel.View) { v.Turns = nil }},
		"is over":                    {change: func(v *duel.View) { v.Over = true }},
		"too late":                   {change: func(v *duel.View) { v.Beings[1].Moves = []duel.Move{{}} }},
		"w2 has a move in set 7":     {change: func(v *duel.View) { v.Beings[1].Moves = []duel.Move{{Set: 7}} }},
		"w3 is illegal: there is no": {moves: botkit.Moves{3: {}}},
		"? is not a gesture":         {moves: botkit.Moves{2: {Gestures: duel.Gestures{Left: duel.Unseen}}}},
		"the element must be":        {moves: botkit.Moves{1: {Element: duel.Ogre}}},
		"aimed at w2.left":           {moves: aimedAt(duel.Target{Being: 2, Hand: duel.Left})},
		"aimed at m1": {
			change: func(v *duel.View) { v.Rules = "warlocks" },
			moves:  aimedAt(duel.Target{Being: duel.FirstMonster}),
		},
	} {
		view := firstTurn()
		if c.change != nil {
			c.change(view)
		}
		if _, err := botkit.Simulate(view, 0, c.moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and lacks %q", err, want)
		}
	}
	if _, err := botkit.Simulate(nil, 0, nil); err == nil {
		t.Error("a nil view was simulated")
	}
	if _, err := botkit.Prospects(firstTurn(), 3); err == nil {
		t.Error("a missing wizard has prospects")
	}
}

func TestTheKitLinksOnlyTheRules(t *testing.T) {
	wasi := gocmd.Platform{OS: "wasip1", Arch: "wasm"}
	const format = "{{if not .Standard}}{{.ImportPath}}{{end}}"
	list, err := wasi.Run(t.Context(), "list", "-deps", "-f", format, "spellcast/botkit")
	if err != nil {
		t.Fatal(err)
	}
	for pkg := range strings.FieldsSeq(list) {
		if pkg != "spellcast/botkit" && pkg != "spellcast/duel" && !strings.HasPrefix(pkg, "spellcast/internal/game/") {
			t.Errorf("the kit depends on %s", pkg)
		}
	}
}

func BenchmarkSimulate(b *testing.B) {
	opening, err := botkit.Simulate(firstTurn(), 0, sets("SP/DW FS/FP WF/FF SW/DD")...)
	if err != nil {
		b.Fatal(err)
	}
	moves := sets("DP/DS")[0]
	for b.Loop() {
		if _, err := botkit.Simulate(opening.View, 0, moves); err != nil {
			b.Fatal(err)
		}
	}
}
