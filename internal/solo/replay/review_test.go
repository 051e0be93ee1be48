package replay_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/replay"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/referee"
)

// After these four turns, Bob is one gesture from two Lightning Bolts, and Ann is one Snap from a Counter-spell.
const lightningThreat = "-- | DD\n-- | FF\nW- | FF\nW- | DD"

// reviewAnn returns the review of Ann's play in a scripted duel, and checks the reports of its progress.
func reviewAnn(t *testing.T, lines ...string) replay.Review {
	t.Helper()
	d := scriptedDuel(t, lines...)
	var fractions []float64
	review, err := d.Review(t.Context(), 1, func(_ replay.Review, done float64) { fractions = append(fractions, done) })
	if err != nil {
		t.Fatal(err)
	}
	if len(fractions) != record.CountEvents[duel.TurnEnded](d.Entries) || !slices.IsSorted(fractions) {
		t.Fatalf("the progress was %v, want one rising value for each set", fractions)
	}
	return review
}

func mistakeInTurn(review replay.Review, turn int) (replay.Mistake, bool) {
	for _, mistake := range review.Mistakes {
		if mistake.Turn.Turn == turn {
			return mistake, true
		}
	}
	return replay.Mistake{}, false
}

func TestAMoveIsJudgedByWhatTheOpponentMightHaveDone(t *testing.T) {
	lucky := reviewAnn(t, lightningThreat, "-- | --")
	unlucky := reviewAnn(t, lightningThreat, "-- | DD")
	if !reflect.DeepEqual(lucky.Points, unlucky.Points) || !reflect.DeepEqual(lucky.Mistakes, unlucky.Mistakes) {
		t.Errorf("the review depends on what Bob really did:\n%+v\n%+v", lucky, unlucky)
	}
	mistake, ok := mistakeInTurn(lucky, 5)
	const reason = "If Bob finishes Lightning Bolt, you take 5 less."
	if !ok || mistake.Set != 4 || !strings.Contains(mistake.Better.Reason.String(), reason) {
		t.Fatalf("the review does not advise a Counter-spell in turn 5: %+v", lucky.Mistakes)
	}

	better := mistake.Better.Gestures
	corrected := reviewAnn(t, lightningThreat, better.Left.String()+better.Right.String()+" | --")
	if mistake, ok := mistakeInTurn(corrected, 5); ok {
		t.Errorf("the review calls its own advice a mistake: %+v", mistake)
	}
}

func TestATurnThatAForfeitEndedIsNotJudged(t *testing.T) {
	if mistake, ok := mistakeInTurn(reviewAnn(t, lightningThreat, "-- | -- forfeit"), 5); ok {
		t.Errorf("Ann is blamed for a move that she may not have made: %+v", mistake)
	}
}

func TestTheReviewFindsASurrender(t *testing.T) {
	review := reviewAnn(t, "SW | --", "FW | --", "PP | --")
	points := review.Points
	if len(points) != 4 || !points[3].Final || points[3].Chance != 0 || points[2].Chance < 0.5 {
		t.Errorf("the points do not show a good position and then a loss: %+v", points)
	}
	mistakes := review.Mistakes
	if len(mistakes) == 0 || mistakes[0].Turn.Turn != 3 || mistakes[0].Cost < 0.5 {
		t.Errorf("the surrender is not the worst mistake: %+v", mistakes)
	}
}

func TestTheReviewFindsASpellAimedAtItsCaster(t *testing.T) {
	mistakes := reviewAnn(t, "DS | --", "FF | --", "FW | --", "DS | --", "DD L@Ann | --").Mistakes
	if len(mistakes) == 0 || len(mistakes) > 3 {
		t.Fatalf("got %+v, want 1 to 3 mistakes", mistakes)
	}
	worst := mistakes[0]
	if worst.Turn.Turn != 5 || !strings.Contains(worst.Better.Reason.String(), "Lightning Bolt hits Bob for 5") {
		t.Errorf("the worst mistake is %+v", worst)
	}
}

func TestAReviewOpensWithWhatDecidedTheDuel(t *testing.T) {
	const idle = "-- | --\n"
	goblins := "-- | SS\n-- | FF\n-- | WW\n-- | S-\n-- | D-\n" + strings.Repeat(idle, 4)
	for script, want := range map[string]string{
		goblins: "Bob's goblins killed you in turn 9. You took 15 damage from Bob: 14 by goblins and 1 by Missile.",

		"P- | --\nW- | K-\nP- | --\nF- | --\nS- | --\nS- | --\nS- | --\nD- | --": "Your Finger of Death killed " +
			"Bob in turn 8. Bob took no damage.",
		"S- | CC\nD- | WW\nPP | --": "You surrendered in turn 3. You took 1 damage, all from your mirrored Missile.",
		"-- | K-\n-- | -- forfeit":  "Bob forfeited in turn 2. Bob took no damage.",
	} {
		review, err := scriptedDuel(t, script).QuickReview(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		got := narrate.Join(review.Verdict, " ").String()
		if !strings.HasPrefix(got, want+" The turning point was turn ") {
			t.Errorf("got %q, want %q and a turning point", got, want)
		}
	}
}

func TestAReviewJudgesOrdersToMonsters(t *testing.T) {
	// Both wizards are down to 1 hit point when Ann sends her goblin at herself.
	opening := "S- | --\nF- | --\nW- | K-\n" + strings.Repeat("-- | K-\n", 13)
	review, err := scriptedDuel(t, opening+"-- m1@Ann | --").QuickReview(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(review.Mistakes, func(m replay.Mistake) bool { return m.IsAboutOrders && m.Cost == 1 })
	if at < 0 {
		t.Fatalf("the orders are not among the mistakes: %+v", review.Mistakes)
	}
	made, better := review.Mistakes[at].Made.Reason.String(), review.Mistakes[at].Better.Reason.String()
	if made != "Your goblin hits you for 1." || better != "Your goblin hits Bob for 1. This kills Bob." {
		t.Errorf("played %q, better %q", made, better)
	}
}

func TestAReviewStopsWhenItsContextIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := scriptedDuel(t, lightningThreat).Review(ctx, 1, func(replay.Review, float64) {
		calls++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d reports of progress", err, calls)
	}
}

func TestAnyMoveOfAnyDuelCanBeJudged(t *testing.T) {
	total := 0
	for seed := range uint64(55) {
		ruleset := rulesets.Classic
		if seed >= 22 {
			ruleset = referee.RulesFor(t, seed)
		}
		m, _ := referee.RandomMatchBy(t, ruleset, seed)
		d, err := replayfile.Open(m.Record().Path(), 0)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		review, err := d.QuickReview(t.Context(), duel.ID(1+seed%2))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !review.Points[len(review.Points)-1].Final {
			t.Fatalf("seed %d: the review has no result", seed)
		}
		total += len(review.Mistakes)
		for _, mistake := range review.Mistakes {
			if mistake.Cost > 1 || mistake.Chance < 0 || mistake.Chance > 1 {
				t.Errorf("seed %d: a number is out of range in %+v", seed, mistake)
			}
			if mistake.Better.Reason == nil || reflect.DeepEqual(mistake.Made, mistake.Better) {
				t.Errorf("seed %d: there is no better move in %+v", seed, mistake)
			}
		}
	}
	if total < 40 {
		t.Errorf("random play makes only %d mistakes", total)
	}
}

func BenchmarkReview(b *testing.B) {
	home := b.TempDir()
	arena := process.Command(b, "arena", "adept", "apprentice", "--games", "10", "--seed", "1", "--out", home)
	if out, err := arena.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	turns := 0
	for b.Loop() {
		for _, path := range replayfile.List(home) {
			d, err := replayfile.Open(path, 0)
			if err != nil {
				b.Fatal(err)
			}
			if _, err := d.Review(b.Context(), 1, func(replay.Review, float64) { turns++ }); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(turns), "ms/turn")
}

func TestAReviewEndsAtZeroForAWizardWhoFellInAnUnfinishedDuel(t *testing.T) {
	script := filepath.Join(t.TempDir(), "three.duel")
	if err := os.WriteFile(script, []byte("wizards Ann Bob Cy\nPP | -- | --\n. | -- | --\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := replayfile.Open(script, 0)
	if err != nil {
		t.Fatal(err)
	}
	review, err := d.Review(t.Context(), 1, func(replay.Review, float64) {})
	if err != nil {
		t.Fatal(err)
	}
	if last := review.Points[len(review.Points)-1]; !last.Final || last.Chance != 0 {
		t.Errorf("the last point is %+v", last)
	}
}

func TestAReviewLeavesOutTheSetsThatWereInherited(t *testing.T) {
	d := scriptedDuel(t, lightningThreat, "-- | DD", "PP | --")
	d.Header.Inherited = 5
	review, err := d.Review(t.Context(), 1, func(replay.Review, float64) {})
	if err != nil {
		t.Fatal(err)
	}
	isInherited := func(mistake replay.Mistake) bool { return mistake.Set < d.Header.Inherited }
	if slices.ContainsFunc(review.Mistakes, isInherited) || review.Points[0].Turn.Turn != 6 {
		t.Errorf("the review begins in turn %d, and has the mistakes %+v", review.Points[0].Turn.Turn, review.Mistakes)
	}
}
