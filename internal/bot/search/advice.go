package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// minShare is the smallest share with which a move is played.
// A smaller share is mostly left over from the first steps of solving the root.
const minShare = 0.04

// Advice is the result of searching a set of gestures: a mixed strategy for the viewer.
type Advice struct {
	// Moves is sorted by falling Share, and then by falling Chance.
	Moves []RatedMove
	// Chance is the probability that the viewer's team wins.
	Chance float64
}

// A RatedMove is one of the viewer's moves.
type RatedMove struct {
	Gestures duel.Gestures
	// Spells are the spells that the move casts, with their subjects.
	Spells []spells.AimedSpell
	// Orders is all of the move but its gestures, under rules that take all orders at once. Otherwise it is nil.
	Orders *duel.Orders
	// Share is the probability with which the move should be played. It may be 0.
	Share float64
	// Chance is the probability of winning after the move, against the foe's mixed strategy.
	Chance float64

	move nnet.Move
}

// CharmedGesture returns the gesture that the move gives to the hand of an enemy whom the viewer has charmed.
func (m RatedMove) CharmedGesture() duel.Gesture { return m.move.CharmedGesture() }

// treePool lets a search reuse the nodes of an earlier search.
var treePool = sync.Pool{New: func() any { return &tree{} }}

// Advise searches the current set of gestures for the viewer, who must be alive. If he has already made his gestures,
// it searches only what he can still do with them. If the context ends, it returns the best advice so far.
func Advise(ctx context.Context, view *duel.View, options Options) Advice {
	return advise(ctx, view, options, nil)
}

// advise implements Advise and Assess. If assessed is not nil, that move is searched among the viewer's, and the
// foe is assumed to be the viewer's equal.
func advise(ctx context.Context, view *duel.View, options Options, assessed *nnet.Move) Advice {
	t, _ := treePool.Get().(*tree)
	defer treePool.Put(t)
	t.searcher = view.You
	t.method = options.Method
	t.policy.network = options.networkFor(view)
	t.house = newHouseModel(rulesets.Of(view))
	t.assumeEqualFoe = assessed != nil
	t.rng = rand.New(rand.NewPCG(options.Seed, uint64(len(view.Turns))))

	t.madeGestures = nil
	made, hasGestured := currentGestures(view)
	view = viewAtStartOfSet(view)
	if hasGestured {
		t.madeGestures = &made
		removeSettledBindings(view)
	}
	for _, wizard := range view.Wizards() {
		t.persistence[wizard.ID] = estimatePersistence(rulesets.Of(view), &wizard)
	}
	if options.Character != nil {
		view = options.Character.perceive(view, options.Seed)
	}
	guesses := t.guessGames(view)
	t.temperament = nil
	if options.Character != nil {
		t.temperament = newTemperament(options.Character, view, foeOf(guesses[0].game, view.You), options.Seed)
	}
	t.filterRootMoves = func(wizard duel.ID, features *nnet.Features, all []nnet.Candidate) []nnet.Candidate {
		if wizard != view.You {
			return all
		}
		safe := slices.DeleteFunc(all, func(c nnet.Candidate) bool { return c.RisksSurrender })
		if assessed != nil {
			return withFavourite(safe, *assessed, features)
		}
		if t.temperament != nil {
			return t.temperament.reweigh(safe)
		}
		return safe
	}

	positions := options.positionsFor(countLiving(guesses[0].game))
	if t.house != nil {
		positions = max(positions, t.house.minPositions())
	}
	var advice Advice
	if t.method.isRegretMatching() {
		t.search(ctx, guesses, positions)
		advice.accumulate(t, 1)
	} else {
		// A baseline searches each guess by itself.
		for _, g := range guesses {
			t.search(ctx, []guess{{game: g.game, likelihood: 1}}, positions/len(guesses))
			advice.accumulate(t, float64(g.likelihood))
		}
	}
	advice.finish()
	return advice
}

// currentGestures returns the viewer's gestures in the current set, and reports whether he has made them.
func currentGestures(view *duel.View) (duel.Gestures, bool) {
	if move := views.CurrentMove(view, view.You); move != nil {
		return move.Gestures, true
	}
	return duel.Gestures{}, false
}

// viewAtStartOfSet returns a copy of a view without the gestures and casts of the current set.
// The copy has its own Beings, and shares all other memory with the original.
func viewAtStartOfSet(view *duel.View) *duel.View {
	start := *view
	start.Beings = slices.Clone(view.Beings)
	start.Casts = nil
	for i := range start.Wizards() {
		wizard := &start.Beings[i]
		if views.HasMoved(view, wizard.ID) {
			wizard.Moves = wizard.Moves[:len(wizard.Moves)-1]
		}
	}
	return &start
}

// removeSettledBindings frees the viewer from any Confusion or Charm Person that acts in this turn. Once such a spell
// has settled his gestures, the search must be able to make those gestures without the spell changing them again.
func removeSettledBindings(view *duel.View) {
	for i := range view.Wizards() {
		if wizard := &view.Beings[i]; wizard.ID == view.You {
			wizard.Effects = slices.DeleteFunc(slices.Clone(wizard.Effects), func(e duel.Effect) bool {
				return (e.Spell == duel.Confusion || e.Spell == duel.CharmPerson) && e.ActiveIn(view.Now().Turn)
			})
		}
	}
}

// accumulate adds the result of a tree's search, with that weight.
// Until finish is called, the Chance of each move is relative to the Chance of the advice.
func (a *Advice) accumulate(t *tree, weight float64) {
	own := t.roots.own()
	shares, payoffs := own.averageStrategy(), t.roots.payoffs()
	chance := t.winChance(t.roots.value())
	a.Chance += weight * chance
	for i, move := range own.moves {
		at := a.indexOf(move)
		if at < 0 {
			at = len(a.Moves)
			a.Moves = append(a.Moves, t.describe(move))
		}
		a.Moves[at].Share += weight * float64(shares[i])
		a.Moves[at].Chance += weight * (t.winChance(payoffs[i]) - chance)
	}
}

// indexOf returns the index of a move among the choices, or -1.
func (a *Advice) indexOf(move nnet.Move) int {
	return slices.IndexFunc(a.Moves, func(c RatedMove) bool { return c.move == move })
}

// finish prepares the moves to be shown. Each move's Chance arrives as a difference from the position's chance, and
// becomes a chance of its own. Shares under minShare are dropped, except the largest, and the rest are scaled to sum
// to 1. The moves are then sorted, with the largest share first.
func (a *Advice) finish() {
	slices.SortStableFunc(a.Moves, func(x, y RatedMove) int { return cmp.Compare(y.Share, x.Share) })
	var sum float64
	for i := range a.Moves {
		move := &a.Moves[i]
		move.Chance = max(0, min(1, move.Chance+a.Chance))
		if i > 0 && move.Share < minShare {
			move.Share = 0
		}
		sum += move.Share
	}
	for i := range a.Moves {
		a.Moves[i].Share /= sum
	}
	slices.SortStableFunc(a.Moves, func(x, y RatedMove) int {
		return cmp.Or(cmp.Compare(y.Share, x.Share), cmp.Compare(y.Chance, x.Chance))
	})
}

// describe returns a move of the searcher at the first root, with the subjects and orders that the policy picks for it.
func (t *tree) describe(move nnet.Move) RatedMove {
	root := t.roots.nodes[0]
	rated := RatedMove{Gestures: move.Gestures, move: move}
	t.policy.beginSet(&root.game, &root.foes)
	t.policy.moves[t.searcher] = withDefaultFoe(move, root.sides[1].wizard)
	pair := spells.Pair{Left: move.Left.Spell, Right: move.Right.Spell}
	for _, cast := range []spells.AimedSpell{
		{Spell: pair.Left, Hand: spells.CastingHandsAfter(move.Gestures, pair, duel.Left)},
		{Spell: pair.Right, Hand: duel.Right},
		{Spell: move.Release.Spell, Hand: duel.NoHand},
	} {
		if cast.Spell != duel.NoSpell {
			target := t.policy.target(t.searcher, cast.Spell, cast.Hand)
			cast.Subject, cast.SubjectHand = target.Being, target.Hand
			rated.Spells = append(rated.Spells, cast)
		}
	}
	if root.game.Rules().TakesOrders() {
		t.policy.beginSet(&root.game, &root.foes)
		rated.Orders = t.policy.realOrders(t.searcher)
	}
	return rated
}
