package replay_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/replay"
	"spellcast/internal/testutil/referee"
)

const warlocksLine = "rules warlocks parafc maladroit"

func TestAReviewJudgesTheOrdersThatWereGiven(t *testing.T) {
	judged, witnessed := 0, 0
	for seed := range uint64(30) {
		m, _ := referee.RandomMatchBy(t, referee.Rules(t, "warlocks,parafc,maladroit"), seed)
		d, err := replay.Parse(m.Record().Bytes(), 1)
		if err != nil {
			t.Fatal(err)
		}
		given := map[int]*duel.Orders{}
		if _, err := match.Replay(d.Record, func(m *match.Match, input record.Input) bool {
			if input.Wizard == 1 && input.Answer != nil {
				given[m.FinishedSets()] = input.Answer.Orders
			} else if input.Wizard == 1 {
				delete(given, m.FinishedSets())
			}
			return true
		}); err != nil {
			t.Fatal(err)
		}
		moves := d.PlayedMoves(1)
		for set, orders := range given {
			move, isJudged := moves[set]
			if !isJudged {
				continue
			}
			if !slices.Equal(move.Orders.Victims, orders.Victims) || move.Orders.Subjects != orders.Subjects {
				t.Errorf("seed %d, set %d: the orders were %+v, not %+v", seed, set, orders, move.Orders)
			}
		}
		judged += len(moves)

		// A witnessed copy has no answers, and may be judged only where its events show the same move.
		d.Inputs = nil
		for set, seen := range d.PlayedMoves(1) {
			witnessed++
			played := moves[set]
			isSameHand := func(a, b duel.BindingOrder) bool { return a.Subject == b.Subject && a.Hand == b.Hand }
			isSameSpell := func(a, b spells.AimedSpell) bool {
				return a == b || spells.SummonedKind(a.Spell).IsElemental() // It appears whatever its subject.
			}
			if seen.Gestures != played.Gestures || !slices.EqualFunc(seen.Spells, played.Spells, isSameSpell) ||
				!slices.EqualFunc(seen.Orders.Bindings, played.Orders.Bindings, isSameHand) {
				t.Errorf("seed %d, set %d: the events show %+v, but the move was %+v", seed, set, seen, played)
			}
		}
	}
	t.Logf("%d moves were judged from answers, and %d from events", judged, witnessed)
	if witnessed < judged/2 || judged < 200 {
		t.Error("too few moves were judged")
	}
}

func TestAReviewFindsAMonsterThatWasLeftToAttackItsMaster(t *testing.T) {
	// Both wizards are down to 1 hit point when Ann charms Bob's goblin, and gives it no new victim.
	opening := strings.Repeat("K- | K-\n", 12) + "KP | KS\nKS | KF\n-D R@nobody | -W\n"
	review, err := scriptedDuel(t, warlocksLine, opening+"-D | --").QuickReview(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(review.Mistakes, func(m replay.Mistake) bool { return m.IsAboutOrders && m.Set == 15 })
	if at < 0 {
		t.Fatalf("the orders are not among the mistakes: %+v", review.Mistakes)
	}
	made, better := review.Mistakes[at].Made.Reason.String(), review.Mistakes[at].Better.Reason.String()
	if made != "Bob's goblin is sent at you." || !strings.HasSuffix(better, "This can kill Bob.") {
		t.Errorf("played %q, better %q", made, better)
	}
}

func TestExtraTurnsHavePointsAfterTheirNormalTurn(t *testing.T) {
	d := scriptedDuel(t, warlocksLine, "S- | P-\nP- | W-\nP- | P-\nF- | W-\n-- | W-\n-- | CC\n. | S-\n"+
		"S- | D-\n. | --\nP- | --\n. | --\nP- | --\nCC | --\nPP | .")
	review, err := d.QuickReview(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	var turns []duel.TurnBegan
	for set, point := range review.Points {
		if point.Set != set {
			t.Errorf("point %d is of set %d", set, point.Set)
		}
		turns = append(turns, point.Turn)
	}
	if len(turns) != 15 || turns[6].Turn != 6 || turns[6].Phase != duel.HasteTurn ||
		turns[13].Phase != duel.StoppedTurn {
		t.Fatalf("the points are of %+v", turns)
	}
	if len(review.Mistakes) == 0 || review.Mistakes[0].Set != 13 {
		t.Errorf("the surrender in the stopped turn is not the worst mistake: %+v", review.Mistakes)
	}
	for _, mistake := range review.Mistakes {
		if mistake.Turn.Phase == duel.HasteTurn {
			t.Errorf("Ann is blamed for Bob's haste turn: %+v", mistake)
		}
	}
	want := "The turning point was " + strings.ToLower(narrate.TurnName(turns[13]))
	if got := narrate.Join(review.Verdict, " ").String(); !strings.Contains(got, want) {
		t.Errorf("the verdict is %q", got)
	}
}

func TestASummaryNamesAnyRulesButThePlainClassicOnes(t *testing.T) {
	for line, want := range map[string]string{
		"":                    "",
		"rules classic":       "",
		"rules classic hp=20": "Classic, 20 hit points",
		warlocksLine:          "Warlocks, ParaFC, Maladroit",
	} {
		if got := scriptedDuel(t, line, "-- | --").Summary("Ann").Rules; got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
