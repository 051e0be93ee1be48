// Package search is the archmage's mind: a search for simultaneous moves, guided by a judge
// that was trained by self-play. It works from a View alone, and plays with the real rules.
// docs/bots.md says how it works, and how the judge is trained.
package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// An Options says how to search. The same effort and view give the same result, unless the context ends first.
type Options struct {
	Seed uint64
	// Positions is how many to look at in a duel of two. In a crowd each takes longer, and so there are fewer.
	Positions int
	Method    Method
}

// among returns the positions for so many wizards. Each costs in proportion to their number, and
// there may be as many searchers to share the second. An effort that is small already is left alone.
func (e Options) among(wizards int) int {
	return max(min(e.Positions, 200), e.Positions*4/max(4, wizards*wizards))
}

// A Method is a way to search. The zero Method is the archmage's.
type Method struct {
	// step looks into the position once more.
	step func(*tree, *node)
}

// PositionsPerSecond is about what one core of a small machine manages.
const PositionsPerSecond = 100_000

// Advice is what a search makes of a set of gestures.
type Advice struct {
	// Choices has the most played first.
	Choices []Choice
	// Chance is that of the viewer's team winning, from 0 to 1.
	Chance float64
}

// An Choice is one move.
type Choice struct {
	Gestures duel.Gestures
	// Spells are the spells that it casts.
	Spells []spells.AimedSpell
	// Share is how often to play it. Chance is that of winning after it, against all that the foe should do.
	Share, Chance float64

	move move
}

var trees = sync.Pool{New: func() any { return &tree{} }}

// Advise searches the current set of gestures for the viewer, who must be alive. If he has made
// his gestures already, it searches only what he can still do with them.
func Advise(ctx context.Context, v *duel.View, e Options) Advice { return advise(ctx, v, e, nil) }

// advise has one move more among the viewer's, unless that is nil. It is then to be judged, and so the foe is taken for an equal.
func advise(ctx context.Context, v *duel.View, e Options, extra *move) Advice {
	t, _ := trees.Get().(*tree)
	defer trees.Put(t)
	t.wizard, t.method, t.crew.judge, t.evenHanded = v.You, e.Method, trainedJudge(), extra != nil
	t.rng = rand.New(rand.NewPCG(e.Seed, uint64(len(v.Turns))))

	made, gestured := madeNow(v)
	v = atStart(v, gestured)
	t.narrow = func(wizard duel.ID, s *stance, all []candidate) []candidate {
		switch {
		case wizard != v.You:
			return all
		case gestured:
			return t.rated(t.lister.listWith(s, made), s)
		}
		if all = slices.DeleteFunc(all, func(c candidate) bool { return c.risky }); extra != nil {
			all = including(*extra, s, all)
		}
		return all
	}

	standing := 0
	for _, w := range v.Wizards() {
		if t.doggedness[w.ID] = doggedness(&w); w.State == duel.Alive {
			standing++
		}
	}
	t.doggedness[v.You] = 0
	var advice Advice
	guesses := t.guess(v)
	for _, secrets := range guesses {
		root := t.search(ctx, rules.FromView(v, secrets), max(1, e.among(standing)/len(guesses)))
		advice.add(t, root, 1/float64(len(guesses)))
	}
	advice.prune()
	return advice
}

// rated has the judge rate a list of the searcher's moves at the root.
func (t *tree) rated(candidates []candidate, own *stance) []candidate {
	var foe stance
	foe.read(&t.nodes[0].game, t.nodes[0].foes[t.wizard])
	t.crew.judge.rate(own, &foe, candidates)
	return candidates
}

// madeNow returns the viewer's gestures of the current set, if he has made them.
func madeNow(v *duel.View) (duel.Gestures, bool) {
	if move := views.CurrentMove(v, v.You); move != nil {
		return move.Gestures, true
	}
	return duel.Gestures{}, false
}

// atStart returns the view as it was when the current set began. If the viewer's gestures are
// settled, it leaves out the passing mind spell that settled them, so that they can be made again.
func atStart(v *duel.View, settled bool) *duel.View {
	start := *v
	start.Beings, start.Casts = slices.Clone(v.Beings), nil
	for i := range start.Wizards() {
		w := &start.Beings[i]
		if views.HasMoved(v, w.ID) {
			w.Moves = w.Moves[:len(w.Moves)-1]
		}
		if w.ID == v.You && settled {
			w.Effects = slices.DeleteFunc(slices.Clone(w.Effects), func(e duel.Effect) bool {
				return (e.Spell == duel.Confusion || e.Spell == duel.CharmPerson) && e.ActiveIn(v.Now().Turn)
			})
		}
	}
	return &start
}

// add takes in what one guess at the secrets has led to.
func (a *Advice) add(t *tree, root *node, weight float64) {
	us := &root.sides[0]
	shares, gains := root.verdict()
	a.Chance += weight * chance(root.worth)
	for i, m := range us.moves {
		at := slices.IndexFunc(a.Choices, func(o Choice) bool { return o.move == m })
		if at < 0 {
			at = len(a.Choices)
			a.Choices = append(a.Choices, Choice{Gestures: m.gestures, Spells: t.shots(root, m), move: m})
		}
		a.Choices[at].Share += weight * float64(shares[i])
		a.Choices[at].Chance += weight * (chance(gains[i]) - chance(root.worth))
	}
}

func chance(worth float32) float64 { return float64(worth+1) / 2 }

// prune sorts the options, and takes the share from those that have too little. The rest of them go by their chances.
func (a *Advice) prune() {
	slices.SortStableFunc(a.Choices, func(x, y Choice) int { return cmp.Compare(y.Share, x.Share) })
	var sum float64
	for i := range a.Choices {
		o := &a.Choices[i]
		if o.Chance = max(0, min(1, o.Chance+a.Chance)); i > 0 && o.Share < leastShare {
			o.Share = 0
		}
		sum += o.Share
	}
	for i := range a.Choices {
		a.Choices[i].Share /= sum
	}
	slices.SortStableFunc(a.Choices, func(x, y Choice) int { return cmp.Or(cmp.Compare(y.Share, x.Share), cmp.Compare(y.Chance, x.Chance)) })
}

func (t *tree) shots(root *node, m move) (shots []spells.AimedSpell) {
	c := &t.crew
	c.game, c.foes, c.blows, c.moves[t.wizard] = &root.game, root.foes, c.blows[:0], m
	chosen := spells.Pair{Left: m.left.spell, Right: m.right.spell}
	for _, shot := range []spells.AimedSpell{{Spell: chosen.Left, Hand: spells.CastingHands(chosen, duel.Left)}, {Spell: chosen.Right, Hand: duel.Right}, {Spell: m.release.spell}} {
		if shot.Spell != duel.NoSpell {
			shot.Subject = c.Subject(t.wizard, shot.Spell, shot.Hand)
			shots = append(shots, shot)
		}
	}
	return shots
}
