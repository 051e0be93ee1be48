//go:build train

package search

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

var (
	from      = flag.String("from", "", "the judge's `file` to go on from (default one that knows nothing)")
	to        = flag.String("to", "judge.gz", "the `file` to write after each round")
	rounds    = flag.Int("rounds", 20, "how often to play and then study")
	duels     = flag.Int("duels", 1800, "duels in a round")
	positions = flag.Int("positions", 300, "positions searched for each move")
	memory    = flag.Int("memory", 6, "how many rounds' lessons are kept")
	pace      = flag.Float64("pace", 0.1, "the size of a step")
	trainSeed = flag.Uint64("seed", 1, "what settles the duels")
)

// TestTrain is no test: it trains the judge by self-play, as docs/bots.md describes.
func TestTrain(t *testing.T) {
	rng := rand.New(rand.NewPCG(*trainSeed, 0))
	j := newJudge(rng)
	if *from != "" {
		j = mustRead(t, *from)
	}
	p := &pupil{judge: j, pace: float32(*pace)}
	var kept [][]lesson
	for round := range *rounds {
		fresh := make([][]lesson, *duels)
		inParallel(*duels, func(t *tree, i int) {
			t.crew.judge, t.rng = j, rand.New(rand.NewPCG(*trainSeed<<20+uint64(round), uint64(i)))
			fresh[i] = t.selfPlay()
		})
		kept = append(kept[max(0, len(kept)+1-*memory):], slices.Concat(fresh...))
		newest := kept[len(kept)-1]
		p.worthError, p.moveError = 0, 0
		for _, i := range rng.Perm(len(newest)) {
			p.study(&newest[i])
		}
		fmt.Printf("round %d: %d sets a duel, errors %.4f in worth and %.3f in moves\n",
			round+1, len(newest) / *duels, math.Sqrt(p.worthError/float64(len(newest))), p.moveError/float64(len(newest)))
		for range 3 * len(newest) {
			lessons := kept[rng.IntN(len(kept))]
			p.study(&lessons[rng.IntN(len(lessons))])
		}
		if err := os.WriteFile(*to, j.file(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func mustRead(t *testing.T, path string) *judge {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	j, err := readJudge(file)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func inParallel(jobs int, do func(t *tree, job int)) {
	var workers sync.WaitGroup
	for first := range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			t := &tree{wizard: 1, evenHanded: true}
			for job := first; job < jobs; job += runtime.GOMAXPROCS(0) {
				do(t, job)
			}
		})
	}
	workers.Wait()
}

const (
	// hindsight is how much of what later searches find is carried back for each set of gestures.
	hindsight = 0.8
	// whimsy is how often a wizard takes it into his head to make some spell, so that the judge meets them all.
	whimsy = 0.025
)

// selfPlay plays one duel with nothing hidden, and returns its lessons.
func (t *tree) selfPlay() (lessons []lesson) {
	g, sets := t.opening()
	t.narrow = func(_ duel.ID, _ *stance, all []candidate) []candidate {
		// Lifting a few moves from nowhere lets the search correct a judge who never thinks of them.
		top := slices.MaxFunc(all, func(a, b candidate) int { return cmp.Compare(a.appeal, b.appeal) }).appeal
		for range 2 {
			c := &all[t.rng.IntN(len(all))]
			c.appeal = max(c.appeal, top-2.5)
		}
		return all
	}
	var whims [2]whim
	// expected is what the search thought of the moves that were then made, and strayed says that one was a whim.
	var expected []float32
	var strayed []bool
	for !g.Over() && len(lessons) < sets {
		root, l := t.search(context.Background(), g, *positions), newLesson(g)
		l.worth = root.worth
		var picks [2]int
		stray := false
		for i := range picks {
			s := &root.sides[i]
			l.moves[i], l.shares[i] = slices.Clone(s.moves), s.teaching()
			picks[i] = draw(l.shares[i], t.rng.Float32())
			if m, ok := whims[i].next(t, &l.stances[i], &l.stances[1-i]); ok {
				s.moves[picks[i]], stray = m, true
			}
		}
		cell := picks[0]*len(root.sides[1].moves) + picks[1]
		lessons, expected, strayed = append(lessons, l), append(expected, root.worths[cell]), append(strayed, stray || root.visits[cell] == 0)
		t.play(g, root, cell, t.rng.IntN(rolls))
	}
	later, _ := t.judge(g)
	for i := range slices.Backward(lessons) {
		if l := &lessons[i]; !strayed[i] {
			l.worth = max(-1, min(1, l.worth+hindsight*(discount*later-expected[i])))
		}
		later = lessons[i].worth
	}
	return lessons
}

// teaching returns the shares that the judge is to learn: half how the side played, and half how near each move came to the best.
func (s *side) teaching() []float32 {
	shares, near := slices.Clone(s.total), make([]float32, len(s.moves))
	for i, gain := range s.gain {
		near[i] = float32(math.Exp(float64(gain-slices.Max(s.gain))/0.03) * math.Sqrt(float64(s.prior[i])))
	}
	normalise(shares)
	normalise(near)
	for i := range shares {
		shares[i] = (shares[i] + near[i]) / 2
	}
	return shares
}

// A whim is what one hand has still to do of a spell that was picked at random.
type whim struct {
	hand  duel.Hand
	steps []hands.Step
}

// next returns a move that follows the whim, if there is one to follow.
func (w *whim) next(t *tree, own, foe *stance) (move, bool) {
	if len(w.steps) == 0 && t.rng.Float64() < whimsy {
		w.hand, w.steps = duel.Left+duel.Hand(t.rng.IntN(2)), hands.Sequences(duel.Shield + duel.Spell(t.rng.IntN(int(duel.Stab))))[0]
	}
	if len(w.steps) == 0 || !own.acts {
		return move{}, false
	}
	step := w.steps[0]
	candidates := slices.DeleteFunc(t.lister.list(own), func(c candidate) bool {
		return c.gestures.Of(w.hand) != step.Gesture || step.Both && c.gestures.Left != c.gestures.Right
	})
	if w.steps = w.steps[1:]; len(candidates) == 0 {
		w.steps = nil
		return move{}, false
	}
	t.crew.judge.rate(own, foe, candidates)
	return candidates[draw(chances(nil, candidates), t.rng.Float32())].move, true
}

// opening returns where a duel begins, and the most sets of it to play. Good players seldom let a rare spell
// through, so two duels in three are short ones from a made-up position, in which one may have come already.
func (t *tree) opening() (g *rules.Game, sets int) {
	const turn = 10
	v, secrets := &duel.View{Limit: 1000}, make([]rules.Secrets, 2)
	_ = v.Apply(duel.Started{Seats: make([]duel.Seat, 2), Limit: v.Limit})
	_ = v.Apply(duel.TurnBegan{Turn: turn})
	if t.rng.IntN(3) == 0 {
		return rules.FromView(v, secrets), 70
	}
	for i := range secrets {
		id := duel.ID(i + 1)
		secrets[i] = t.begunSpells()
		_ = v.Apply(duel.HealthChanged{Being: id, HP: min(15, 4+t.rng.IntN(15))})
		for t.rng.IntN(3) == 0 {
			_ = v.Apply(duel.Enchanted{Subject: id, Effect: t.oddEffect(turn)})
		}
		for t.rng.IntN(5) == 0 {
			kind, master := duel.Goblin+duel.Kind(t.rng.IntN(6)), id
			if kind.IsElemental() {
				master = duel.Nobody
			}
			_ = v.Apply(duel.Summoned{Monster: duel.FirstMonster + duel.ID(len(v.Beings)-2), Kind: kind, Master: master})
		}
		if t.rng.IntN(15) == 0 {
			secrets[i].Bank = t.anySpell()
		}
	}
	return rules.FromView(v, secrets), 12
}

func (t *tree) anySpell() duel.Spell {
	return duel.Shield + duel.Spell(t.rng.IntN(int(duel.Permanency)))
}

// begunSpells has each hand part of the way through a spell. Long spells are the likelier.
func (t *tree) begunSpells() (s rules.Secrets) {
	var begun [2][]hands.Step
	for i := range begun {
		one, other := t.anySpell(), t.anySpell()
		steps := hands.Sequences(spells.SetOf(one, other).Longest())[0]
		if t.rng.IntN(8) == 0 {
			steps = hands.Sequences(duel.Paralysis)[0]
		}
		begun[i] = steps[:t.rng.IntN(len(steps))]
	}
	for back := max(len(begun[0]), len(begun[1])); back > 0; back-- {
		s.Last = duel.Gestures{}
		for i, steps := range begun {
			if hand := duel.Left + duel.Hand(i); back <= len(steps) {
				if steps[len(steps)-back].Both {
					hand = duel.BothHands
				}
				s.Last = s.Last.With(hand, steps[len(steps)-back].Gesture)
			}
		}
		s.Hands, _ = s.Hands.After(s.Last, false)
	}
	s.SpentLightning, s.Bound = t.rng.IntN(5) == 0, duel.Left+duel.Hand(t.rng.IntN(2))
	return s
}

func (t *tree) oddEffect(turn int) duel.Effect {
	chosen := []duel.Spell{
		duel.Poison, duel.Poison, duel.Disease, duel.Disease, duel.Blindness, duel.Invisibility, duel.Protection, duel.ResistHeat, duel.ResistCold,
		duel.DelayedEffect, duel.Permanency, duel.Paralysis, duel.Paralysis, duel.Fear, duel.Confusion, duel.CharmPerson,
	}
	e := duel.Effect{Spell: chosen[t.rng.IntN(len(chosen))], From: turn, Until: turn + t.rng.IntN(3)}
	if e.Spell == duel.Poison || e.Spell == duel.Disease {
		e.Until += 2
	}
	e.Permanent = e.Spell == duel.ResistHeat || e.Spell == duel.ResistCold || spells.Extendable(e.Spell) && t.rng.IntN(8) == 0
	return e
}
