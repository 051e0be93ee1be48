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

type answerer func(*duel.View, duel.Question) duel.Answer

func (a answerer) Answer(v *duel.View, q duel.Question) duel.Answer { return a(v, q) }

// takeOver plays the first wizard by his rota and then by search, against another rota, until both are used up.
// It returns his view at the moment that the search takes over, and the last.
func takeOver(t *testing.T, seed uint64, own, other fixture.Sequence) (first, last *duel.View) {
	t.Helper()
	mind, start := search.Player{Options: search.Options{Seed: seed, Positions: 1500}}, len(strings.Fields(string(own)))
	player := answerer(func(v *duel.View, q duel.Question) duel.Answer {
		if v.Now().Turn <= start {
			return own.Answer(v, q)
		} else if first == nil {
			first = views.Clone(v)
		}
		return mind.Answer(t.Context(), v, q)
	})
	setup := rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed, Limit: 100}
	referee.Play(t, setup, []referee.Answerer{player, other}, func(v *duel.View, e duel.Event) {
		if _, ended := e.(duel.TurnEnded); ended && v.You == 1 && v.Now().Turn <= len(strings.Fields(string(other))) {
			last = views.Clone(v)
		}
	})
	return first, last
}

func TestItFindsTheOneWayOut(t *testing.T) {
	alive := func(v *duel.View) bool { return v.Being(1).State == duel.Alive }
	for name, c := range map[string]struct {
		own, other fixture.Sequence
		holds      func(*duel.View) bool
	}{
		"a Finger of Death in four": {"-- -- -- --", "P- W- P- F- S- S- S- D-", alive},
		"Disease":                   {"-- -- -- -- -- --", "D- S- F- F- F- CC -- -- -- -- -- --", alive},
		"Poison":                    {"-- -- -- -- -- --", "D- W- W- F- W- D- -- -- -- -- -- --", alive},
		"two bolts, one turn off":   {"-- -- W- W-", "DD FF FF DD DD", func(v *duel.View) bool { return v.Being(1).HP >= 14 }},
		"a win in one":              {"P- W- P- F- S- S- S-", "-- -- -- -- -- -- -- --", func(v *duel.View) bool { return v.Being(2).State == duel.Dead }},
	} {
		for seed := range uint64(4) {
			if _, last := takeOver(t, seed, c.own, c.other); !c.holds(last) {
				t.Errorf("%s, with seed %d: it ends with %+v", name, seed, last.Beings[0])
			}
		}
	}
}

// answer puts a question to a mind, after those events.
func answer(t *testing.T, teams []int, q duel.Question, events ...duel.Event) duel.Answer {
	t.Helper()
	var v duel.View
	started := duel.Started{You: 1}
	for _, team := range teams {
		started.Seats = append(started.Seats, duel.Seat{Team: team})
	}
	for _, e := range append([]duel.Event{started, duel.TurnBegan{Turn: 1}}, events...) {
		if err := v.Apply(e); err != nil {
			t.Fatal(err)
		}
	}
	return (&search.Player{Options: search.Options{Positions: 100}}).Answer(t.Context(), &v, q)
}

func TestItAnswersTheLaterQuestionsWell(t *testing.T) {
	const goblin, ogre = duel.FirstMonster, duel.FirstMonster + 1
	monsters := []duel.Event{duel.Summoned{Monster: goblin, Kind: duel.Goblin, Master: 2}, duel.Summoned{Monster: ogre, Kind: duel.Ogre, Master: 1}}
	orders := duel.Question{Ask: duel.AskVictims{Orders: []duel.Order{{Monster: ogre, Legal: []duel.ID{1, 2, 3, goblin, 0}}}}, Usual: duel.Answer{Targets: []duel.ID{2}}}
	at := func(id duel.ID) duel.Answer { return duel.Answer{Targets: []duel.ID{id}} }
	bolt := func(wizard duel.ID) (events []duel.Event) {
		for i, g := range []duel.Gesture{duel.Digit, duel.Fingers, duel.Fingers, duel.Digit} {
			events = append(events, duel.Gestured{Wizard: wizard, Gestures: duel.Gestures{Right: g}}, duel.TurnBegan{Turn: i + 2})
		}
		return events
	}
	for name, c := range map[string]struct {
		teams  []int
		q      duel.Question
		events []duel.Event
		want   duel.Answer
	}{
		"a shielded wizard is left for his goblin": {
			[]int{0, 0}, orders, append(monsters, duel.Cast{Caster: 2, Spell: duel.Shield, Subject: 2}), at(goblin),
		},
		"a goblin that is dying is left alone": {
			[]int{0, 0}, orders, append(monsters, duel.Cast{Caster: 1, Spell: duel.Missile, Subject: goblin, Damage: 1}), at(2),
		},
		"a wizard who can be finished is":  {[]int{0, 0, 0}, orders, append(monsters, duel.HealthChanged{Being: 3, HP: 2}), at(3)},
		"a team-mate's goblin is no enemy": {[]int{1, 1, 2}, orders, monsters, at(3)},
		"the element is the one that he resists": {
			[]int{0, 0}, duel.Question{Ask: duel.AskElement{}, Usual: duel.Answer{Element: duel.FireElemental}},
			[]duel.Event{duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.ResistCold, Permanent: true}}}, duel.Answer{Element: duel.IceElemental},
		},
		"the busy hand is bound": {
			[]int{0, 0}, duel.Question{Ask: duel.AskHand{Spell: duel.CharmPerson, Subject: 2}, Usual: duel.Answer{Hand: duel.Left}}, bolt(2), duel.Answer{Hand: duel.Right},
		},
		"the weightier spell is made permanent": {
			[]int{0, 0}, duel.Question{Ask: duel.AskExtend{Spells: spells.Pair{Left: duel.Fear, Right: duel.CharmPerson}}, Usual: duel.Answer{Hand: duel.Left}},
			nil, duel.Answer{Hand: duel.Right},
		},
		"his own charmed hand goes on with its spell": {
			[]int{0, 0}, duel.Question{Ask: duel.AskCharmedGesture{Subject: 1, Hand: duel.Right}}, bolt(1), duel.Answer{Gesture: duel.Digit},
		},
		"permanence comes before the bank": {
			[]int{0, 0}, duel.Question{Ask: duel.AskBank{Spells: spells.Pair{Left: duel.Amnesia}, OrExtend: true}, Usual: duel.Answer{Hand: duel.Left}},
			nil, duel.Answer{},
		},
	} {
		if got := answer(t, c.teams, c.q, c.events...); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: %+v, not %+v", name, got, c.want)
		}
	}
}

func midDuel(t *testing.T, other fixture.Sequence) *duel.View {
	t.Helper()
	first, _ := takeOver(t, 1, "SD FW WS WD PW SW", other)
	return first
}

func TestAdviceIsAMixThatASeedSettles(t *testing.T) {
	for name, other := range map[string]fixture.Sequence{"in sight": "PW SW FP WW DF FP", "in fog": "P- P- WW SS FD SF"} {
		v := midDuel(t, other)
		advice, sum := search.Advise(t.Context(), v, search.Options{Seed: 1, Positions: 3000}), 0.0
		for _, o := range advice.Choices {
			sum += o.Share
		}
		if math.Abs(sum-1) > 1e-6 || advice.Choices[1].Share == 0 || advice.Chance <= 0 || advice.Chance >= 1 {
			t.Errorf("%s: %+v", name, advice)
		}
		if again := search.Advise(t.Context(), v, search.Options{Seed: 1, Positions: 3000}); !reflect.DeepEqual(again, advice) {
			t.Errorf("%s: a second search differs", name)
		}
	}
}

func TestItSeesWhoIsAhead(t *testing.T) {
	chance := func(own, other int) float64 {
		v := midDuel(t, "PW SW FP WW DF FP")
		v.Being(1).HP, v.Being(2).HP = own, other
		return search.Advise(t.Context(), v, search.Options{Positions: 500}).Chance
	}
	if chances := []float64{chance(3, 15), chance(10, 10), chance(15, 3)}; !slices.IsSorted(chances) || chances[0] > 0.2 || chances[2] < 0.8 {
		t.Errorf("the chances are %.2f", chances)
	}
}

func TestAFoeIsNotThoughtToBindTheHandThatHeNeeds(t *testing.T) {
	advice := func(hand duel.Hand) search.Advice {
		v := midDuel(t, "P- W- P- F- S- SF")
		v.Being(2).Effects = []duel.Effect{{Spell: duel.Paralysis, From: v.Now().Turn, Until: v.Now().Turn, Hand: hand}}
		return search.Advise(t.Context(), v, search.Options{Positions: 500})
	}
	if got, want := advice(duel.NoHand), advice(duel.Right); !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, not %+v", got, want)
	}
}

func TestASearchThatIsStoppedStillAdvises(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if advice := search.Advise(ctx, midDuel(t, ""), search.Options{Positions: math.MaxInt32}); len(advice.Choices) == 0 || advice.Choices[0].Share <= 0 {
		t.Errorf("%+v", advice)
	}
}

// BenchmarkMove times the archmage's usual effort, in tables of two to eight.
func BenchmarkMove(b *testing.B) {
	for _, wizards := range []int{2, 4, 8} {
		b.Run(map[int]string{2: "two", 4: "four", 8: "eight"}[wizards], func(b *testing.B) {
			var allViews []*duel.View
			position := fixture.Crowd(fixture.LongNames[:wizards], wizards, 0)
			position.Setup.Limit = 30
			referee.Play(b, position.Setup, position.Players, func(v *duel.View, e duel.Event) {
				if _, made := e.(duel.Gestured); made && v.You == 1 && views.AwaitsGestures(v, 1) {
					allViews = append(allViews, views.Clone(v))
				}
			})
			var longest time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				search.Advise(b.Context(), allViews[i%len(allViews)], search.Options{Positions: bot.ArchmagePositions})
				longest = max(longest, time.Since(began))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(longest.Seconds()*1000, "longest-ms")
			b.ReportMetric(float64(memory.HeapSys)/1e6, "heap-MB")
		})
	}
}
