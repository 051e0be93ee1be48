package rules

import (
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

// A rerun makes gestures that were drawn beforehand, and gives the usual answers to all else.
type rerun struct {
	game     *Game
	gestures [duel.MaxWizards + 1][]duel.Gestures
	set      int
}

func newRerun(seed uint64, wizards int) *rerun {
	r := &rerun{}
	for id := 1; id <= wizards; id++ {
		player := dueltest.NewPlayer(seed*8 + uint64(id))
		for range 64 {
			r.gestures[id] = append(r.gestures[id], player.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures)
		}
	}
	return r
}

func (r *rerun) Gestures(wizard duel.ID) duel.Gestures      { return r.gestures[wizard][r.set%64] }
func (*rerun) Confusion(duel.ID) (duel.Hand, duel.Gesture)  { return duel.Right, duel.Snap }
func (*rerun) CharmedGesture(duel.ID) duel.Gesture          { return duel.Nothing }
func (*rerun) Spells(_ duel.ID, o spells.Offer) spells.Pair { return o.Usual() }
func (*rerun) Release(duel.ID) bool                         { return false }
func (*rerun) Claim(c spells.Claim) duel.Hand               { return c.Usual }
func (*rerun) Element(duel.ID) duel.Kind                    { return duel.FireElemental }
func (*rerun) Hand(duel.ID, duel.Spell, duel.ID) duel.Hand  { return duel.Left }

func (r *rerun) Subject(caster duel.ID, s duel.Spell, _ duel.Hand) duel.ID {
	return spells.UsualSubject(r.game.roster(), caster, s)
}

func (r *rerun) Victim(master, monster duel.ID) duel.ID {
	return spells.UsualVictim(r.game.roster(), master, r.game.being(monster).habit)
}

func (r *rerun) playSet(g *Game) {
	r.game = g
	g.PlaySet(r)
	r.set++
}

// loadedDice rolls as a rerun does.
type loadedDice struct{}

func (loadedDice) Gesture(duel.ID, duel.Hand, duel.Gesture) (duel.Hand, duel.Gesture) {
	return duel.Right, duel.Snap
}
func (loadedDice) Victim(_ duel.ID, _ []duel.ID, victim duel.ID) duel.ID { return victim }

func TestPlayersGiveTheSameDuelAsAnswers(t *testing.T) {
	for seed := range uint64(trials / 3) {
		asked, searched := newTrial(t, seed, false).game, newTrial(t, seed, true).game
		asked.dice = loadedDice{}
		r := newRerun(seed, len(asked.wizards))
		for searched.Advance(); !searched.Over(); {
			for asked.Advance(); !asked.BetweenSets(); asked.Advance() {
				p := asked.OpenPrompts()[0]
				answer := asked.Question(p).Usual
				if p.topic == onGestures {
					answer.Gestures = r.Gestures(p.Wizard)
				}
				if err := asked.Answer(p, answer); err != nil {
					t.Fatal(err)
				}
			}
			if r.playSet(searched); !slices.Equal(asked.Statuses(), searched.Statuses()) || asked.over != searched.over {
				t.Fatalf("seed %d, turn %d:\n%+v, not\n%+v", seed, asked.turn, searched.Statuses(), asked.Statuses())
			}
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	start, _ := New(Setup{Seats: make([]duel.Seat, 3), Silent: true})
	start.Advance()
	var scratch Game
	var reruns []*rerun
	for seed := range uint64(50) {
		reruns = append(reruns, newRerun(seed, 3))
	}
	sets := 0
	allocations := testing.AllocsPerRun(1, func() {
		for _, r := range reruns {
			scratch.CopyFrom(start)
			for r.set = 0; !scratch.Over(); sets++ {
				r.playSet(&scratch)
			}
		}
	})
	if allocations != 0 || sets < 2000 {
		t.Errorf("%v allocations in %d sets of gestures", allocations, sets)
	}
}

// Given the true secrets, a view must be enough to play on from.
func TestAnImaginedGameGoesOnAsTheRealOneDoes(t *testing.T) {
	compared := 0
	for seed := range uint64(trials / 2) {
		for tr := newTrial(t, seed*10+1, false); !tr.game.Over(); tr.playSet() {
			tr.advance()
			view := &tr.views[1]
			if tr.game.BetweenSets() || len(tr.game.casts) > 0 || hasUntold(tr.game) {
				continue
			}
			var secrets []Secrets
			for b := range tr.game.wizards {
				s := tr.game.Being(duel.ID(b + 1)).Secrets()
				binding, _ := tr.game.Being(duel.ID(b + 1)).Binding()
				s.Bound = binding.Hand
				secrets = append(secrets, s)
			}
			imagined, truth := FromView(view, secrets), &Game{}
			truth.CopyFrom(tr.game)
			imagined.rng = truth.rng
			for _, g := range []*Game{imagined, truth} {
				for r := newRerun(seed, len(secrets)); r.set < 4 && !g.Over(); {
					r.playSet(g)
				}
			}
			if compared++; !slices.Equal(imagined.Statuses(), truth.Statuses()) || imagined.phase != truth.phase {
				t.Fatalf("seed %d, from turn %d:\n%+v, not\n%+v", tr.seed, tr.game.turn, imagined.Statuses(), truth.Statuses())
			}
		}
	}
	if compared < 5000 {
		t.Errorf("only %d positions were compared", compared)
	}
}

// hasUntold reports whether the game holds something that neither a view nor Secrets has room for.
func hasUntold(g *Game) bool {
	for b := range g.living {
		if b.victim != b.habit || b.minds[lasting].spell != duel.NoSpell || g.phase != duel.NormalTurn && b.minds != [3]mind{} {
			return true
		}
	}
	return len(g.log.held) > 0
}

// BenchmarkTurns plays the same thousand two-wizard duels with events off, and then on.
func BenchmarkTurns(b *testing.B) {
	var reruns []*rerun
	for seed := range uint64(1000) {
		reruns = append(reruns, newRerun(seed, 2))
	}
	start, _ := New(Setup{Seats: make([]duel.Seat, 2)})
	start.Advance()
	for _, mode := range []string{"search", "events"} {
		b.Run(mode, func(b *testing.B) {
			var g Game
			turns := 0
			for b.ReportAllocs(); b.Loop(); {
				for _, r := range reruns {
					if g.CopyFrom(start); mode == "events" {
						g.log = &log{}
					}
					for r.set = 0; !g.Over(); g.TakeEntries() {
						r.playSet(&g)
					}
					turns += g.turn
				}
			}
			b.ReportMetric(float64(turns)/float64(b.Elapsed())*float64(time.Second), "turns/s")
		})
	}
}

func BenchmarkCopy(b *testing.B) {
	game, _ := New(Setup{Seats: make([]duel.Seat, 2), Silent: true})
	var scratch Game
	for b.Loop() {
		scratch.CopyFrom(game)
	}
}
