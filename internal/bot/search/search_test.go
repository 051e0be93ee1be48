package search_test

import (
	"context"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/referee"
)

// An answerFunc adapts a function to referee.Answerer.
type answerFunc func(*duel.View, duel.Question) duel.Answer

func (f answerFunc) Answer(view *duel.View, q duel.Question) duel.Answer { return f(view, q) }

func turnsIn(sequence fixture.Sequence) int { return len(strings.Fields(string(sequence))) }

// takeOver plays a duel in which wizard 1 follows his sequence and then searches, while wizard 2 follows the foe's.
// It returns wizard 1's view when the search takes over, and his view at the end of the foe's sequence.
func takeOver(t *testing.T, seed uint64, own, foe fixture.Sequence) (first, last *duel.View) {
	t.Helper()
	searcher := search.Player{Options: search.Options{Seed: seed, Positions: 1500}}
	player := answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
		if view.Now().Turn <= turnsIn(own) {
			return own.Answer(view, q)
		}
		if first == nil {
			first = views.Clone(view)
		}
		return searcher.Answer(t.Context(), view, q)
	})
	setup := rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed, Limit: 100}
	referee.Play(t, setup, []referee.Answerer{player, foe}, func(view *duel.View, event duel.Event) {
		if _, ended := event.(duel.TurnEnded); ended && view.You == 1 && view.Now().Turn <= turnsIn(foe) {
			last = views.Clone(view)
		}
	})
	return first, last
}

func TestTheSearchFindsTheOnlyGoodLine(t *testing.T) {
	survives := func(view *duel.View) bool { return view.Being(1).State == duel.Alive }
	for name, c := range map[string]struct {
		own, foe fixture.Sequence
		holds    func(*duel.View) bool
	}{
		"a Finger of Death in four": {own: "-- -- -- --", foe: "P- W- P- F- S- S- S- D-", holds: survives},

		"Disease": {own: "-- -- -- -- -- --", foe: "D- S- F- F- F- CC -- -- -- -- -- --", holds: survives},
		"Poison":  {own: "-- -- -- -- -- --", foe: "D- W- W- F- W- D- -- -- -- -- -- --", holds: survives},
		"two bolts, one turn off": {
			own:   "-- -- W- W-",
			foe:   "DD FF FF DD DD",
			holds: func(view *duel.View) bool { return view.Being(1).HP >= 14 },
		},
		"a win in one": {
			own:   "P- W- P- F- S- S- S-",
			foe:   "-- -- -- -- -- -- -- --",
			holds: func(view *duel.View) bool { return view.Being(2).State == duel.Dead },
		},
	} {
		for seed := range uint64(4) {
			if _, last := takeOver(t, seed, c.own, c.foe); !c.holds(last) {
				t.Errorf("%s, with seed %d: the searcher ends as %+v", name, seed, last.Beings[0])
			}
		}
	}
}

// answerAfter returns the answer of wizard 1 to a question, after those events in the first turn of a duel.
// There is one wizard for each element of teams.
func answerAfter(t *testing.T, teams []int, events []duel.Event, q duel.Question) duel.Answer {
	t.Helper()
	started := duel.Started{You: 1}
	for _, team := range teams {
		started.Seats = append(started.Seats, duel.Seat{Team: team})
	}
	var view duel.View
	for _, event := range append([]duel.Event{started, duel.TurnBegan{Turn: 1}}, events...) {
		if err := view.Apply(event); err != nil {
			t.Fatal(err)
		}
	}
	player := search.Player{Options: search.Options{Positions: 100}}
	return player.Answer(t.Context(), &view, q)
}

// almostLightningBolt returns the events in which a wizard's right hand makes all but the last gesture of that spell.
func almostLightningBolt(wizard duel.ID) []duel.Event {
	var events []duel.Event
	for i, gesture := range []duel.Gesture{duel.Digit, duel.Fingers, duel.Fingers, duel.Digit} {
		gestured := duel.Gestured{Wizard: wizard, Gestures: duel.Gestures{Right: gesture}}
		events = append(events, gestured, duel.TurnBegan{Turn: i + 2})
	}
	return events
}

func TestThePolicyPicksGoodVictims(t *testing.T) {
	const goblin, ogre = duel.FirstMonster, duel.FirstMonster + 1
	summons := []duel.Event{
		duel.Summoned{Monster: goblin, Kind: duel.Goblin, Master: 2},
		duel.Summoned{Monster: ogre, Kind: duel.Ogre, Master: 1},
	}
	q := duel.Question{
		Ask:   duel.AskVictims{Orders: []duel.Order{{Monster: ogre, Legal: []duel.ID{1, 2, 3, goblin, duel.Nobody}}}},
		Usual: duel.Answer{Targets: []duel.ID{2}},
	}
	for name, c := range map[string]struct {
		teams  []int
		events []duel.Event
		want   duel.ID
	}{
		"a shielded wizard is left for his goblin": {
			teams:  []int{0, 0},
			events: []duel.Event{duel.Cast{Caster: 2, Spell: duel.Shield, Subject: 2}},
			want:   goblin,
		},
		"a goblin that is dying is left alone": {
			teams:  []int{0, 0},
			events: []duel.Event{duel.Cast{Caster: 1, Spell: duel.Missile, Subject: goblin, Damage: 1}},
			want:   2,
		},
		"a wizard who can be killed is attacked": {
			teams:  []int{0, 0, 0},
			events: []duel.Event{duel.HealthChanged{Being: 3, HP: 2}},
			want:   3,
		},
		"a team-mate's goblin is no enemy": {teams: []int{1, 1, 2}, want: 3},
	} {
		want := duel.Answer{Targets: []duel.ID{c.want}}
		if got := answerAfter(t, c.teams, slices.Concat(summons, c.events), q); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, not %+v", name, got, want)
		}
	}
}

func TestThePolicyAnswersTheRareQuestionsWell(t *testing.T) {
	resistCold := duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.ResistCold, Permanent: true}}
	for name, c := range map[string]struct {
		events      []duel.Event
		ask         duel.Ask
		usual, want duel.Answer
	}{
		"the element is the one that the wizard resists": {
			events: []duel.Event{resistCold},
			ask:    duel.AskElement{},
			usual:  duel.Answer{Element: duel.FireElemental},
			want:   duel.Answer{Element: duel.IceElemental},
		},
		"the busy hand is bound": {
			events: almostLightningBolt(2),
			ask:    duel.AskHand{Spell: duel.CharmPerson, Subject: 2},
			usual:  duel.Answer{Hand: duel.Left},
			want:   duel.Answer{Hand: duel.Right},
		},
		"the weightier spell is made permanent": {
			ask:   duel.AskExtend{Spells: spells.Pair{Left: duel.Fear, Right: duel.CharmPerson}},
			usual: duel.Answer{Hand: duel.Left},
			want:  duel.Answer{Hand: duel.Right},
		},
		"the wizard's own charmed hand goes on with its spell": {
			events: almostLightningBolt(1),
			ask:    duel.AskCharmedGesture{Subject: 1, Hand: duel.Right},
			want:   duel.Answer{Gesture: duel.Digit},
		},
		"permanence comes before the bank": {
			ask:   duel.AskBank{Spells: spells.Pair{Left: duel.Amnesia}, OrExtend: true},
			usual: duel.Answer{Hand: duel.Left},
			want:  duel.Answer{Hand: duel.NoHand},
		},
	} {
		q := duel.Question{Ask: c.ask, Usual: c.usual}
		if got := answerAfter(t, []int{0, 0}, c.events, q); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: %+v, not %+v", name, got, c.want)
		}
	}
}

// midDuel returns the view of wizard 1 after six turns against a foe who makes those gestures.
func midDuel(t *testing.T, foe fixture.Sequence) *duel.View {
	t.Helper()
	first, _ := takeOver(t, 1, "SD FW WS WD PW SW", foe)
	return first
}

func TestAdviceIsAStrategyThatASeedSettles(t *testing.T) {
	options := search.Options{Seed: 1, Positions: 3000}
	for name, foe := range map[string]fixture.Sequence{"in sight": "PW SW FP WW DF FP", "in fog": "P- P- WW SS FD SF"} {
		view := midDuel(t, foe)
		advice := search.Advise(t.Context(), view, options)
		var sum float64
		for _, choice := range advice.Moves {
			sum += choice.Share
		}
		if math.Abs(sum-1) > 1e-6 || advice.Chance <= 0 || advice.Chance >= 1 {
			t.Errorf("%s: %+v", name, advice)
		}
		if again := search.Advise(t.Context(), view, options); !reflect.DeepEqual(again, advice) {
			t.Errorf("%s: a second search differs", name)
		}
	}
}

func TestTheSearchOftenMixesItsMoves(t *testing.T) {
	var positions, mixed int
	searcher := search.Player{Options: search.Options{Positions: 500}}
	player := answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
		if _, asksGestures := q.Ask.(duel.AskGestures); asksGestures {
			positions++
			if moves := search.Advise(t.Context(), view, searcher.Options).Moves; len(moves) > 1 && moves[1].Share > 0 {
				mixed++
			}
		}
		return searcher.Answer(t.Context(), view, q)
	})
	foe := search.Player{Options: search.Options{Seed: 1, Positions: 500}}
	opponent := answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
		return foe.Answer(t.Context(), view, q)
	})
	referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Limit: 40}, []referee.Answerer{player, opponent}, nil)
	if mixed < positions/4 {
		t.Errorf("it mixes its moves in %d of %d positions", mixed, positions)
	}
}

func TestTheSearchSeesWhoIsAhead(t *testing.T) {
	chance := func(ownHP, foeHP int) float64 {
		view := midDuel(t, "PW SW FP WW DF FP")
		view.Being(1).HP = ownHP
		view.Being(2).HP = foeHP
		return search.Advise(t.Context(), view, search.Options{Positions: 500}).Chance
	}
	chances := []float64{chance(3, 15), chance(10, 10), chance(15, 3)}
	if !slices.IsSorted(chances) || chances[0] > 0.2 || chances[2] < 0.8 {
		t.Errorf("the chances are %.2f", chances)
	}
}

func TestAFoeIsNotThoughtToBindTheHandThatHeNeeds(t *testing.T) {
	adviceWithBound := func(hand duel.Hand) search.Advice {
		view := midDuel(t, "P- W- P- F- S- SF")
		turn := view.Now().Turn
		view.Being(2).Effects = []duel.Effect{{Spell: duel.Paralysis, From: turn, Until: turn, Hand: hand}}
		return search.Advise(t.Context(), view, search.Options{Positions: 500})
	}
	if got, want := adviceWithBound(duel.NoHand), adviceWithBound(duel.Right); !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, not %+v", got, want)
	}
}

func TestACancelledSearchStillAdvises(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	advice := search.Advise(ctx, midDuel(t, ""), search.Options{Positions: math.MaxInt32})
	if len(advice.Moves) == 0 || advice.Moves[0].Share <= 0 {
		t.Errorf("%+v", advice)
	}
}

// BenchmarkMove times a full search of the archmage, at tables of two to eight.
func BenchmarkMove(b *testing.B) {
	b.Run("two", func(b *testing.B) { benchmarkMove(b, 2) })
	b.Run("four", func(b *testing.B) { benchmarkMove(b, 4) })
	b.Run("eight", func(b *testing.B) { benchmarkMove(b, 8) })
}

func benchmarkMove(b *testing.B, wizards int) {
	var positions []*duel.View
	crowd := fixture.Crowd(fixture.LongNames[:wizards], wizards, 0)
	crowd.Setup.Limit = 30
	referee.Play(b, crowd.Setup, crowd.Players, func(view *duel.View, event duel.Event) {
		if _, gestured := event.(duel.Gestured); gestured && view.You == 1 && views.AwaitsGestures(view, 1) {
			positions = append(positions, views.Clone(view))
		}
	})

	var longest time.Duration
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		search.Advise(b.Context(), positions[i%len(positions)], search.Options{Positions: bot.ArchmagePositions})
		longest = max(longest, time.Since(began))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
	b.ReportMetric(float64(memory.HeapSys)/1e6, "heap-MB")
}
