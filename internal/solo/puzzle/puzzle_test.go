package puzzle

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/testutil/dueltest"
)

var playEvery = flag.Int("every", 12, "attempt one in this many of the built-in puzzles, rightly and wrongly")

// parseText returns a puzzle for Ann with a goal, a turn and a script.
func parseText(t *testing.T, goal, turn, script string) *Puzzle {
	t.Helper()
	notes := "# goal: " + goal + "\n# theme: counters\n# difficulty: 2\n# player: Ann\n# position: turn " + turn + "\n"
	p, err := Parse("dir/7.duel", []byte(notes+"wizards Ann Bob\n"+script))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func positionOf(t *testing.T, p *Puzzle) Position {
	t.Helper()
	position, err := p.Position()
	if err != nil {
		t.Fatal(err)
	}
	return position
}

func recordOf(t *testing.T, p *Puzzle) *record.Record {
	t.Helper()
	r, err := p.Record()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// firstGestures returns the gestures that a puzzle's script gives the player in its first turn, and the last turn.
func firstGestures(r *record.Record, position Position) (first duel.Gestures, lastTurn int) {
	turn, isFound := 0, false
	for _, entry := range r.Entries {
		switch e := entry.Unredacted().(type) {
		case duel.TurnBegan:
			turn = e.Turn
		case duel.TurnEnded:
			lastTurn = turn
		case duel.Gestured:
			if turn == position.Turn && e.Wizard == position.Player && !isFound {
				first, isFound = e.Gestures, true
			}
		}
	}
	return first, lastTurn
}

func TestEveryBuiltInPuzzleIsProved(t *testing.T) {
	p := prover.New(rulesets.Classic)
	sets := 0
	for _, one := range All() {
		position, r := positionOf(t, one), recordOf(t, one)
		proof, err := position.Prove(t.Context(), p)
		if err != nil {
			t.Errorf("puzzle %s: %v", one.ID, err)
		}
		sets += proof.Sets

		first, lastTurn := firstGestures(r, position)
		game, _ := position.History.Game()
		binding, _ := game.Being(position.Player).Binding()
		isRolled := binding.Spell == duel.Confusion || binding.Spell == duel.CharmPerson
		if !isRolled && !slices.Contains(proof.Working, first) {
			t.Errorf("puzzle %s: its script begins with %v, which is not among %v", one.ID, first, proof.Working)
		}
		_, hasWon := resultOf(r, position.Player)
		hasSurvived := !r.Over() && lastTurn == one.Turn+one.Goal.Turns-1
		if lastTurn >= one.Turn+one.Goal.Turns || !hasWon && (!one.Goal.Survive || !hasSurvived) {
			t.Errorf("puzzle %s: its script does not reach its goal", one.ID)
		}
		if !strings.Contains(one.text, "\nexpect ") {
			t.Errorf("puzzle %s: its script expects nothing", one.ID)
		}
	}
	t.Logf("proved %d puzzles by playing %d sets of gestures", len(All()), sets)
}

// woundsInTwo leaves Ann two turns from Cause Heavy Wounds, against an idle wizard who has 3 hit points and no mirror.
const woundsInTwo = "rules hp=3 ban=magic-mirror\nW- | --\nP- | --\n"

func TestProveSaysWhyAPositionIsNoPuzzle(t *testing.T) {
	for _, test := range []struct {
		name, goal, turn, script string
		want                     error
	}{
		{"wounds that nothing stops", "win in 2", "3", woundsInTwo, nil},
		{"too few turns", "win in 1", "3", woundsInTwo, ErrNoSolution},
		{"more turns than needed", "win in 2", "4", woundsInTwo + "F- | --\n", ErrFasterWin},
		{"a Counter-spell in time", "win in 2", "3", "rules hp=3 ban=magic-mirror\nW- | --\nP- | W-\n", ErrNoSolution},
		{"a Magic Mirror in time", "win in 2", "3", "rules hp=3\nW- | --\nP- | --\n", ErrNoSolution},
		{"no danger", "survive 2", "2", "W- | W-\n", ErrManySolutions},
		{"an invisible enemy", "win in 1", "5", "-- | P-\n-- | P-\n-- | WW\n-- | SS\n", ErrUndecided},
	} {
		position := positionOf(t, parseText(t, test.goal, test.turn, test.script))
		_, err := position.Prove(t.Context(), prover.New(position.History.Header.Setup().Rules))
		if !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, err, test.want)
		}
	}
}

func TestKeyGesturesCountsIdeas(t *testing.T) {
	for text, want := range map[string]int{"": 0, "DF": 1, "D- DF DS": 1, "P- PF -P FP": 2, "DF SW PK": 3} {
		var pairs []duel.Gestures
		for letters := range strings.FieldsSeq(text) {
			pairs = append(pairs, dueltest.Gestures(letters))
		}
		if got := keyGestures(pairs); got != want {
			t.Errorf("%q has %d key gestures, want %d", text, got, want)
		}
	}
}

// attempt plays a position with some gestures and every other usual answer, and returns the last step. It checks that
// the events make sense to a view.
func attempt(t *testing.T, position Position, gestures ...duel.Gestures) Step {
	t.Helper()
	a, step := position.Begin()
	var view duel.View
	for {
		for _, event := range step.Events {
			if err := view.Apply(event); err != nil {
				t.Fatal(err)
			}
		}
		answer := step.Question.Usual
		if _, isForGestures := step.Question.Ask.(duel.AskGestures); isForGestures && len(gestures) > 0 {
			answer.Gestures, gestures = gestures[0], gestures[1:]
		}
		if step.Outcome != InProgress {
			return step
		}
		var err error
		if step, err = a.Answer(t.Context(), answer); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnAttemptAcceptsAnyMoveThatWorksAndRefutesTheRest(t *testing.T) {
	position := positionOf(t, parseText(t, "win in 2", "3", woundsInTwo+"F- | --\nDP | --\n"))
	for moves, want := range map[string]struct {
		outcome Outcome
		text    string
	}{
		"F- DP": {Solved, "Your Cause Heavy Wounds hits Bob (−3). Bob"},
		"F- D-": {Refuted, "The duel is a draw."},
		"FW DP": {Solved, "Bob dies"},
		"S-":    {Refuted, "Your move in turn 3 fails"},
		"F- K-": {Refuted, "Your move in turn 4 fails"},
		"PP":    {Refuted, "surrender"},
	} {
		var gestures []duel.Gestures
		for letters := range strings.FieldsSeq(moves) {
			gestures = append(gestures, dueltest.Gestures(letters))
		}
		step := attempt(t, position, gestures...)
		if step.Outcome != want.outcome || !strings.Contains(step.Explanation.String(), want.text) {
			t.Errorf("%s: got outcome %d, %q; want %+v", moves, step.Outcome, step.Explanation, want)
		}
	}
}

func TestAWrongSubjectIsRefuted(t *testing.T) {
	a, _ := positionOf(t, parseText(t, "win in 1", "4", woundsInTwo+"F- | --\n")).Begin()
	if _, err := a.Answer(t.Context(), duel.Answer{Targets: []duel.ID{1}}); err == nil {
		t.Error("an illegal answer was taken")
	}
	var step Step
	for _, answer := range []duel.Answer{
		{Gestures: dueltest.Gestures("D-")},
		{Spells: duel.Pair[duel.Spell]{Left: duel.CauseHeavyWounds}},
		{Targets: []duel.ID{duel.Nobody}},
	} {
		var err error
		if step, err = a.Answer(t.Context(), answer); err != nil {
			t.Fatal(err)
		}
	}
	if step.Outcome != Refuted || !strings.Contains(step.Explanation.String(), "is aimed at nobody") {
		t.Errorf("got outcome %d, %q", step.Outcome, step.Explanation)
	}
}

func TestThePlayerIsAskedForVictimsOnlyIfTheyDecideThePuzzle(t *testing.T) {
	const goblinAndWounds = "S- | --\nFW | --\nWF m1@nobody | --\n"
	for script, want := range map[string]bool{
		"rules hp=3 ban=shield\n" + goblinAndWounds: true,
		"rules hp=2 ban=shield\n" + goblinAndWounds: false,
	} {
		a, step := positionOf(t, parseText(t, "win in 1", "4", script)).Begin()
		answer := duel.Answer{Gestures: dueltest.Gestures("-P")}
		for isForVictims := false; !isForVictims; _, isForVictims = step.Question.Ask.(duel.AskVictims) {
			var err error
			if step, err = a.Answer(t.Context(), answer); err != nil {
				t.Fatal(err)
			}
			answer = step.Question.Usual
		}
		if step.NeedsPlayer != want {
			t.Errorf("%q: NeedsPlayer is %t", script, step.NeedsPlayer)
		}
	}
}

func TestBuiltInPuzzlesCanBeShownAndFailed(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	p := prover.New(rulesets.Classic)
	for i := 0; i < len(All()); i += *playEvery {
		one := All()[i]
		position := positionOf(t, one)
		a, _ := position.Begin()
		shown, err := a.Show(t.Context())
		if err != nil || a.duel.Verdict() != prover.Proved {
			t.Errorf("puzzle %s: the prover's own play misses the goal: %v", one.ID, err)
		}

		proof, _ := position.Prove(t.Context(), p) // Another test checks the proof.
		game, _ := position.History.Game()
		if binding, _ := game.Being(position.Player).Binding(); binding.Spell != duel.NoSpell {
			continue // A pick and the gestures that it makes may differ.
		}
		wrong := proof.Working[0]
		for slices.Contains(proof.Working, wrong) {
			wrong = duel.Gestures{Left: duel.Gesture(rng.IntN(7)), Right: duel.Gesture(rng.IntN(7))}
		}
		refuted := attempt(t, position, wrong)
		if refuted.Outcome != Refuted {
			t.Errorf("puzzle %s: %v has outcome %d", one.ID, wrong, refuted.Outcome)
		}
		t.Logf("%s, %v\n%v\n%v", one.ID, one.Goal, shown.Explanation, refuted.Explanation)
	}
}

func TestNotesMayBeWrittenLoosely(t *testing.T) {
	text := "\ufeff#GOAL:  Win  in 2\r\n# Theme: Counters \r\n# difficulty: 2\r\n# player: ann\r\n" +
		"# Position: Turn 3\r\nwizards Ann Bob\r\n" + strings.ReplaceAll(woundsInTwo, "\n", "\r\n")
	p, err := Parse("dir/7.duel", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	want := Notes{Goal: Goal{Turns: 2}, Theme: Counters, Difficulty: 2, Player: "ann", Turn: 3}
	if p.ID != "7" || p.Notes != want || positionOf(t, p).Player != 1 {
		t.Errorf("got %s with %+v", p.ID, p.Notes)
	}
}

func TestAFaultyPuzzleGetsAClearError(t *testing.T) {
	good := parseText(t, "win in 2", "3", woundsInTwo).text
	for _, test := range []struct{ old, new, want string }{
		{"# goal: win in 2\n", "", `there is no "goal" note`},
		{"win in 2", "win in 9", "must be one of: win in 1,"},
		{"counters", "luck", `the "theme" note is "luck"`},
		{"difficulty: 2", "difficulty: 2\n# difficulty: 3", `there are two "difficulty" notes`},
		{"turn 3", "3", `must be like "turn 12"`},
		{"turn 3", "turn 30", "does not reach turn 30"},
		{"player: Ann", "player: Cy", `no wizard called "Cy"`},
		{"rules hp=3", "rules warlocks", "classic rules"},
		{"W- |", "WX |", "7.duel:8"},
	} {
		p, err := Parse("7.duel", []byte(strings.Replace(good, test.old, test.new, 1)))
		if err == nil {
			_, err = p.Position()
		}
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.HasPrefix(err.Error(), "7.duel") {
			t.Errorf("with %q: got %v, want %q", test.new, err, test.want)
		}
	}
}

func TestTheDailyPuzzleFollowsTheLocalDateAndDoesNotRepeat(t *testing.T) {
	east, west := time.FixedZone("east", 14*3600), time.FixedZone("west", -11*3600)
	seen := map[*Puzzle]bool{}
	for day := range len(dailyRound()) {
		daily := Daily(time.Date(2027, 1, 1+day, 0, 0, 0, 0, east))
		if daily != Daily(time.Date(2027, 1, 1+day, 23, 59, 59, 0, west)) {
			t.Fatalf("day %d has two puzzles", day)
		}
		if seen[daily] {
			t.Fatalf("puzzle %s comes again on day %d", daily.ID, day)
		}
		seen[daily] = true
	}
	if Daily(time.Time{}) == nil {
		t.Error("a clock that is far out has no puzzle")
	}
}

func TestNextSkipsWhatIsSolvedAndGoesRound(t *testing.T) {
	filter := Filter{Difficulty: 2}
	listed := filter.Puzzles()
	first, second, last := listed[0], listed[1], listed[len(listed)-1]
	if got := filter.Next(last, func(id string) bool { return id == first.ID }); got != second {
		t.Errorf("got %v, want the second", got)
	}
	if got := filter.Next(first, func(id string) bool { return id != first.ID }); got != nil {
		t.Errorf("got %v, want no other puzzle", got)
	}
}

func TestFindMissedWin(t *testing.T) {
	for _, test := range []struct {
		name, script string
		// turn is 0 if no win was missed.
		turn, turns int
	}{
		{"the last step is missed", woundsInTwo + "F- | --\n-- | --\n-- | --\n", 4, 1},
		{"the first step is missed", woundsInTwo + "-- | --\n-- | --\nPP | --\n", 3, 2},
		{"the win is taken", woundsInTwo + "F- | --\nD- | --\n", 0, 0},
		{"the duel stops early", woundsInTwo + "F- | --\n", 0, 0},
		{"only a surrender wins", "rules hp=4 only=cause-light-wounds\nWW | --\nFF | --\n-- | --\n", 0, 0},
		{"the Warlocks rules", "rules warlocks hp=3\nW- | --\nP- | --\nF- | --\n-- | --\n", 0, 0},
	} {
		r := recordOf(t, parseText(t, "win in 1", "1", test.script))
		position, isFound := FindMissedWin(t.Context(), r, 1)
		if isFound != (test.turn > 0) || position.Turn != test.turn || position.Goal.Turns != test.turns {
			t.Errorf("%s: got turn %d, %v", test.name, position.Turn, position.Goal)
		}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, isFound := FindMissedWin(cancelled, r, 1); isFound {
			t.Errorf("%s: the search went on after it was cancelled", test.name)
		}
	}
}
