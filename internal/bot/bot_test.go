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
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// levels lists every built-in level. Its archmage searches little, so that the tests are quick.
var levels = []string{"random", "apprentice", "adept", "greedy", "archmage:200"}

// An answerFunc adapts a function to referee.Answerer.
type answerFunc func(*duel.View, duel.Question) duel.Answer

func (f answerFunc) Answer(view *duel.View, q duel.Question) duel.Answer { return f(view, q) }

// newBot returns a built-in bot as a player for the tests' referee.
func newBot(t *testing.T, level string, seed uint64) referee.Answerer {
	t.Helper()
	spec, err := bot.ParseLevel(level)
	if err != nil {
		t.Fatal(err)
	}
	player := spec.New(bot.Options{Seed: seed, AllCores: true})
	return answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
		answer, err := player.Answer(context.Background(), view, q)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	})
}

// playDuel plays a duel of two, and returns the first wizard's last view. A limit of 0 means the default.
func playDuel(t *testing.T, seed uint64, limit int, first, second referee.Answerer) duel.View {
	t.Helper()
	setup := rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed, Limit: limit}
	return referee.Play(t, setup, []referee.Answerer{first, second}, nil)[0]
}

// A palmForcer plays at random, but has every hand that it charms show a palm.
type palmForcer struct{ *dueltest.Player }

func (p palmForcer) Answer(view *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskCharmedGesture); ok {
		return duel.Answer{Gesture: duel.Palm}
	}
	return p.Player.Answer(view, q)
}

// A repeater makes the same sets of gestures over and over, and gives the usual answer to every other question.
type repeater []string

func (r repeater) Answer(view *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); ok {
		return duel.Answer{Gestures: dueltest.Gestures(r[(view.Now().Turn-1)%len(r)])}
	}
	return q.Usual
}

// A random player makes most of the moves, so that the bot meets every kind of question.
// The bot takes every eighth turn, and the first question of each kind other than gestures.
func TestEveryLevelAnswersLegallyInAnyCompanyAndNeverSurrenders(t *testing.T) {
	isBotTurn := func(view *duel.View) bool { return view.Now().Turn%8 == 7 }
	for _, level := range levels {
		forcedMoves := 0
		kindsAsked := map[reflect.Type]bool{}
		for seed := range uint64(160) {
			seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
			player := newBot(t, level, seed)
			randomPlayer := dueltest.NewPlayer(seed)
			players := []referee.Answerer{answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
				answer := randomPlayer.Answer(view, q)
				kind := reflect.TypeOf(q.Ask)
				if _, forGestures := q.Ask.(duel.AskGestures); isBotTurn(view) || !forGestures && !kindsAsked[kind] {
					kindsAsked[kind] = true
					answer = player.Answer(view, q)
				}
				return answer
			})}
			for i := range seats[1:] {
				players = append(players, palmForcer{Player: dueltest.NewPlayer(seed*8 + uint64(i))})
			}
			referee.Play(t, rules.Setup{Seats: seats, Seed: seed}, players, func(view *duel.View, event duel.Event) {
				made, ok := event.(duel.Gestured)
				if !ok || view.You != 1 || made.Wizard != 1 || !isBotTurn(view) {
					return
				}
				if hands.IsSurrender(made.Gestures) {
					t.Fatalf("seed %d: %s surrenders in turn %d", seed, level, view.Now().Turn)
				}
				if made.Forced != duel.NoHand {
					forcedMoves++
				}
			})
		}
		if forcedMoves < 10 || len(kindsAsked) < 8 {
			t.Errorf("%s met only %d forced moves and %d kinds of question", level, forcedMoves, len(kindsAsked))
		}
	}
}

// A bot that is made afresh for every question must play just as one that lasts the whole duel.
func TestASeedSettlesTheWholeDuel(t *testing.T) {
	for _, level := range levels {
		for seed := range uint64(3) {
			forgetful := answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
				return newBot(t, level, seed).Answer(view, q)
			})
			want := playDuel(t, seed, 30, newBot(t, level, seed), newBot(t, "adept", 9))
			got := playDuel(t, seed, 30, forgetful, newBot(t, "adept", 9))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("seed %d: %s plays two different duels", seed, level)
			}
		}
	}
}

func TestNoLevelRepeatsOneOpening(t *testing.T) {
	for _, level := range levels {
		openings := map[string]int{}
		commonest := 0
		for seed := range uint64(40) {
			view := playDuel(t, 0, 3, newBot(t, level, seed), repeater{"--"})
			var left, right strings.Builder
			for _, move := range view.Beings[0].Moves {
				left.WriteString(move.Gestures.Left.String())
				right.WriteString(move.Gestures.Right.String())
			}
			// An opening and its mirror image count as one.
			opening := min(left.String(), right.String()) + max(left.String(), right.String())
			openings[opening]++
			commonest = max(commonest, openings[opening])
		}
		t.Logf("%s: %d openings, the commonest %d times in 40", level, len(openings), commonest)
		if len(openings) < 5 || commonest > 24 {
			t.Fail()
		}
	}
}

// countWins returns how many duels the first wizard's team wins. There is one wizard for each element of teams, and
// newPlayers returns their players for the duel with a seed.
func countWins(t *testing.T, duels int, teams []int, newPlayers func(seed uint64) []referee.Answerer) int {
	t.Helper()
	var seats []duel.Seat
	for _, team := range teams {
		seats = append(seats, duel.Seat{Team: team})
	}
	wins := 0
	for seed := range uint64(duels) {
		view := referee.Play(t, rules.Setup{Seats: seats, Seed: seed}, newPlayers(seed), nil)[0]
		if slices.Contains(view.Winners, 1) {
			wins++
		}
	}
	return wins
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	const duels = 36
	for _, pair := range [][2]string{{"apprentice", "random"}, {"adept", "apprentice"}, {"archmage:1200", "adept"}} {
		for _, teams := range [][]int{{0, 0}, {1, 2, 1, 2}} {
			wins := countWins(t, duels, teams, func(seed uint64) []referee.Answerer {
				var players []referee.Answerer
				for i := range teams {
					players = append(players, newBot(t, pair[i%2], seed*8+uint64(i)))
				}
				return players
			})
			t.Logf("%s wins %d of %d against %s, with teams %v", pair[0], wins, duels, pair[1], teams)
			if wins < duels*2/3 {
				t.Fail()
			}
		}
	}
}

// newcomer plays wizard 1 with only Shield, Missile and Summon Goblin. His left hand makes goblins. His right hand
// shields when a Missile or a monster is coming, and otherwise throws Missiles.
func newcomer(view *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		return q.Usual
	}
	facesMonster := len(spells.Enemies(spells.RosterOf(view), view.You)) > 1
	foeLast := rulesets.HandState(view, 2).Last
	threatened := facesMonster || foeLast.Left == duel.Snap || foeLast.Right == duel.Snap

	own := rulesets.HandState(view, view.You)
	goblin, _ := own.Progress(duel.Left, duel.SummonGoblin)
	missile, _ := own.Progress(duel.Right, duel.Missile)
	gestures := duel.Gestures{Left: goblin.Needs()[0].Gesture, Right: missile.Needs()[0].Gesture}
	if shielded := gestures.With(duel.Right, duel.Palm); threatened && !own.Next().MightSurrender(shielded) {
		gestures = shielded
	}
	return duel.Answer{Gestures: gestures}
}

func TestThreeSpellsCanBeatTheApprenticeButNotTheAdept(t *testing.T) {
	winsAgainst := func(level string) int {
		return countWins(t, 100, []int{0, 0}, func(seed uint64) []referee.Answerer {
			return []referee.Answerer{answerFunc(newcomer), newBot(t, level, seed)}
		})
	}
	apprentice, adept := winsAgainst("apprentice"), winsAgainst("adept")
	t.Logf("three spells win %d of 100 against the apprentice, and %d against the adept", apprentice, adept)
	if apprentice < 50 || apprentice > 90 || adept > 25 {
		t.Fail()
	}
}

func TestTheApprenticeBuildsRealSpells(t *testing.T) {
	longSpells := map[duel.Spell]bool{}
	for seed := range uint64(40) {
		setup := rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed}
		players := []referee.Answerer{newBot(t, "apprentice", seed), dueltest.NewPlayer(seed)}
		referee.Play(t, setup, players, func(_ *duel.View, event duel.Event) {
			if cast, ok := event.(duel.Cast); ok && cast.Caster == 1 && spells.Classic.Length(cast.Spell) >= 3 {
				longSpells[cast.Spell] = true
			}
		})
	}
	if len(longSpells) < 10 {
		t.Errorf("the apprentice casts only %d spells of three gestures or more", len(longSpells))
	}
}

func TestTwoApprenticesFinishTheirDuels(t *testing.T) {
	const duels = 60
	var turns, reachedLimit int
	for seed := range uint64(duels) {
		view := playDuel(t, seed, 0, newBot(t, "apprentice", 2*seed), newBot(t, "apprentice", 2*seed+1))
		turns += view.Now().Turn
		if view.Now().Turn == rules.DefaultLimit {
			reachedLimit++
		}
	}
	t.Logf("%d turns on average; %d duels reach the limit", turns/duels, reachedLimit)
	if turns/duels > 45 || reachedLimit > 1 {
		t.Fail()
	}
}

func TestTheApprenticeShieldsAgainstWhatItSeesComing(t *testing.T) {
	const duels = 40
	percentShielded := func(opponent repeater) int {
		shielded := 0
		for seed := range uint64(duels) {
			view := playDuel(t, 0, 2, newBot(t, "apprentice", seed), opponent)
			if second := view.Beings[0].Moves[1].Gestures; second.Left == duel.Palm || second.Right == duel.Palm {
				shielded++
			}
		}
		return shielded * 100 / duels
	}
	threatened, safe := percentShielded(repeater{"SS", "DD"}), percentShielded(repeater{"--"})
	t.Logf("the apprentice shields %d%% of the time against two Missiles, and %d%% against nothing", threatened, safe)
	if threatened < 80 || threatened < safe+40 {
		t.Fail()
	}
}

func TestAPositionThatMakesNoSenseIsAnErrorAndNoCrash(t *testing.T) {
	var view duel.View
	_ = view.Apply(duel.Started{Seats: make([]duel.Seat, 2)})
	if _, err := bot.Advise(t.Context(), &view, 0); err == nil {
		t.Error("there is advice for a viewer who has no wizard")
	}
}
