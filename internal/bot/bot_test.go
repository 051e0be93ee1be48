package bot_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// A trickster plays at random, but gives every hand that it charms a palm.
type trickster struct{ *dueltest.Player }

func (p trickster) Answer(v *duel.View, q duel.Question) duel.Answer {
	if _, charm := q.Ask.(duel.AskCharmedGesture); charm {
		return duel.Answer{Gesture: duel.Palm}
	}
	return p.Player.Answer(v, q)
}

// sitting lets a bot sit at the tests' referee.
type sitting struct{ bot.Bot }

func (s sitting) Answer(v *duel.View, q duel.Question) duel.Answer {
	answer, err := s.Bot.Answer(context.Background(), v, q)
	if err != nil {
		panic(err)
	}
	return answer
}

func seat(t *testing.T, level string, seed uint64) referee.Answerer {
	t.Helper()
	entry, err := bot.ParseLevel(level)
	if err != nil {
		t.Fatal(err)
	}
	return sitting{entry.New(bot.Options{Seed: seed, AllCores: true})}
}

// levels has an archmage that thinks little, so that the tests are quick.
var levels = []string{"random", "apprentice", "adept", "greedy", "archmage:200"}

// Each takes over from a random player in mid-duel, so that it meets every kind of question.
func TestEveryLevelAnswersLegallyInAnyCompanyAndNeverSurrenders(t *testing.T) {
	for _, level := range levels {
		forced, asked := 0, map[reflect.Type]bool{}
		for seed := range uint64(160) {
			seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
			player, stand := seat(t, level, seed), dueltest.NewPlayer(seed)
			playing := func(v *duel.View) bool { return v.Now().Turn%8 == 7 }
			players := []referee.Answerer{answerer(func(v *duel.View, q duel.Question) duel.Answer {
				a := stand.Answer(v, q)
				if _, gestures := q.Ask.(duel.AskGestures); playing(v) || !gestures && !asked[reflect.TypeOf(q.Ask)] {
					asked[reflect.TypeOf(q.Ask)], a = true, player.Answer(v, q)
				}
				return a
			})}
			for i := range seats[1:] {
				players = append(players, trickster{dueltest.NewPlayer(seed*8 + uint64(i))})
			}
			referee.Play(t, rules.Setup{Seats: seats, Seed: seed}, players, func(v *duel.View, e duel.Event) {
				if made, ok := e.(duel.Gestured); ok && v.You == 1 && made.Wizard == 1 && playing(v) {
					if hands.Surrenders(made.Gestures) {
						t.Fatalf("seed %d: %s surrenders in turn %d", seed, level, v.Now().Turn)
					}
					if made.Forced != duel.NoHand {
						forced++
					}
				}
			})
		}
		if forced < 10 || len(asked) < 8 {
			t.Errorf("%s: its hands were forced only %d times, and it met %d kinds of question", level, forced, len(asked))
		}
	}
}

type answerer func(*duel.View, duel.Question) duel.Answer

func (a answerer) Answer(v *duel.View, q duel.Question) duel.Answer { return a(v, q) }

// A bot that is started afresh for every question must play just as one that remembers.
func TestASeedSettlesTheWholeDuel(t *testing.T) {
	for _, level := range levels {
		for seed := range uint64(3) {
			play := func(first referee.Answerer) duel.View {
				return referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed, Limit: 30}, []referee.Answerer{first, seat(t, "adept", 9)}, nil)[0]
			}
			forgetful := answerer(func(v *duel.View, q duel.Question) duel.Answer { return seat(t, level, seed).Answer(v, q) })
			if !reflect.DeepEqual(play(seat(t, level, seed)), play(forgetful)) {
				t.Errorf("seed %d: %s plays two different duels", seed, level)
			}
		}
	}
}

func TestNoLevelRepeatsOneOpening(t *testing.T) {
	for _, level := range levels {
		openings, commonest := map[string]int{}, 0
		for seed := range uint64(40) {
			players := []referee.Answerer{seat(t, level, seed), rota{"--"}}
			var hands [2]string
			for _, move := range referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Limit: 3}, players, nil)[0].Beings[0].Moves {
				hands[0], hands[1] = hands[0]+move.Gestures.Left.String(), hands[1]+move.Gestures.Right.String()
			}
			opening := min(hands[0], hands[1]) + max(hands[0], hands[1])
			openings[opening]++
			commonest = max(commonest, openings[opening])
		}
		if t.Logf("%s: %d openings, the commonest %d times in 40", level, len(openings), commonest); len(openings) < 5 || commonest > 24 {
			t.Fail()
		}
	}
}

// wins counts those of the first wizard's team. Players gives each duel's, one for each of the teams.
func wins(t *testing.T, duels int, teams []int, players func(seed uint64) []referee.Answerer) (n int) {
	t.Helper()
	var seats []duel.Seat
	for _, team := range teams {
		seats = append(seats, duel.Seat{Team: team})
	}
	for seed := range uint64(duels) {
		if slices.Contains(referee.Play(t, rules.Setup{Seats: seats, Seed: seed}, players(seed), nil)[0].Winners, 1) {
			n++
		}
	}
	return n
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for _, pair := range [][2]string{{"apprentice", "random"}, {"adept", "apprentice"}, {"archmage:1200", "adept"}} {
		for _, teams := range [][]int{{0, 0}, {1, 2, 1, 2}} {
			n := wins(t, 12, teams, func(seed uint64) (players []referee.Answerer) {
				for i := range teams {
					players = append(players, seat(t, pair[i%2], seed*8+uint64(i)))
				}
				return players
			})
			if t.Logf("%s wins %d of 12 against %s, with teams %v", pair[0], n, pair[1], teams); n < 8 {
				t.Fail()
			}
		}
	}
}

// newcomer knows only Shield, Missile and Summon Goblin. One hand makes goblins. The other
// shields when a Missile or a monster is coming, and otherwise throws Missiles.
func newcomer(v *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		return q.Usual
	}
	state, threatened := hands.StateOf(v, v.You), len(spells.Enemies(spells.RosterOf(v), v.You)) > 1
	if last := hands.StateOf(v, 2).Last; last.Left == duel.Snap || last.Right == duel.Snap {
		threatened = true
	}
	goblin, _ := state.Progress(duel.Left, duel.SummonGoblin)
	missile, _ := state.Progress(duel.Right, duel.Missile)
	g := duel.Gestures{Left: goblin.Needs()[0].Gesture, Right: missile.Needs()[0].Gesture}
	if shielded := g.With(duel.Right, duel.Palm); threatened && !state.Next().MightSurrender(shielded) {
		g = shielded
	}
	return duel.Answer{Gestures: g}
}

func TestThreeSpellsCanBeatTheApprenticeButNotTheAdept(t *testing.T) {
	against := func(level string) int {
		return wins(t, 100, []int{0, 0}, func(seed uint64) []referee.Answerer {
			return []referee.Answerer{answerer(newcomer), seat(t, level, seed)}
		})
	}
	apprentice, adept := against("apprentice"), against("adept")
	if t.Logf("they win %d of 100 against the apprentice, and %d against the adept", apprentice, adept); apprentice < 50 || apprentice > 90 || adept > 25 {
		t.Fail()
	}
}

func TestTheApprenticeBuildsRealSpells(t *testing.T) {
	long := map[duel.Spell]bool{}
	for seed := range uint64(40) {
		players := []referee.Answerer{seat(t, "apprentice", seed), dueltest.NewPlayer(seed)}
		referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed}, players, func(_ *duel.View, e duel.Event) {
			if cast, ok := e.(duel.Cast); ok && cast.Caster == 1 && spells.Length(cast.Spell) >= 3 {
				long[cast.Spell] = true
			}
		})
	}
	if len(long) < 10 {
		t.Errorf("it casts only %d spells of three gestures or more", len(long))
	}
}

func TestAPositionThatMakesNoSenseIsAnErrorAndNoCrash(t *testing.T) {
	var v duel.View
	_ = v.Apply(duel.Started{Seats: make([]duel.Seat, 2)})
	if _, err := bot.Advise(t.Context(), &v); err == nil {
		t.Error("there is advice for a viewer who has no wizard")
	}
}

func TestEntriesAreReadOrRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" ArchMage ": "Archmage", "archmage:500": "Archmage 500", "My bot=prog --x=1": "My bot",
		"wizard":  "only apprentice, adept, archmage, random, greedy; a program is written as NAME=COMMAND",
		"adept:5": "no bot level", "archmage:0": "from 1 to", "archmage:2000000": "from 1 to",
		"=prog": "a name cannot be empty", "a=": "the command is empty", `a=prog "x`: "never closes",
	} {
		entry, err := external.ParseBot(text, "")
		if err == nil && entry.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q and %v, not %q", text, entry.Name, err, want)
		}
	}
}

func TestTwoApprenticesFinishTheirDuels(t *testing.T) {
	const duels = 60
	turns, draws := 0, 0
	for seed := range uint64(duels) {
		players := []referee.Answerer{seat(t, "apprentice", 2*seed), seat(t, "apprentice", 2*seed+1)}
		view := referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed}, players, nil)[0]
		if turns += view.Now().Turn; view.Now().Turn == rules.DefaultLimit {
			draws++
		}
	}
	if t.Logf("%d turns on average; %d reach the limit", turns/duels, draws); turns/duels > 45 || draws > 1 {
		t.Fail()
	}
}

// A rota makes the same sets of gestures over and over, with the usual answer to all else.
type rota []string

func (r rota) Answer(v *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); ok {
		return duel.Answer{Gestures: dueltest.Gestures(r[(v.Now().Turn-1)%len(r)])}
	}
	return q.Usual
}

func TestTheApprenticeShieldsAgainstWhatItSeesComing(t *testing.T) {
	shields := func(opponent rota) (share int) {
		turns := 0
		for seed := range uint64(40) {
			players := []referee.Answerer{seat(t, "apprentice", seed), opponent}
			view := referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Limit: 2}, players, nil)[0]
			if last := view.Beings[0].Moves[1].Gestures; last.Left == duel.Palm || last.Right == duel.Palm {
				turns++
			}
		}
		return turns * 100 / 40
	}
	threatened, safe := shields(rota{"SS", "DD"}), shields(rota{"--"})
	if t.Logf("it shields %d%% of the time against two Missiles, and %d%% against nothing", threatened, safe); threatened < 80 || threatened < safe+40 {
		t.Fail()
	}
}
