package search

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
)

// This file gives each wizard of a node his side: the few moves that are searched for him, and his habits.

const (
	// ignoranceShare is how often a wizard who cannot be sure of his foe's hands plays as the network says, instead of
	// answering hands that he cannot see. It makes hiding gestures worth something within the search.
	ignoranceShare = 0.6
	// guessOpinionWeight is how much the moves that answer one guess count at the root, beside those that the network
	// likes for all that the searcher has seen.
	guessOpinionWeight = 0.25
)

// seatWizards gives a node whose game has been set an empty side for each living wizard, and reads their features.
func (t *tree) seatWizards(n *node) {
	g := &n.game
	leader := t.teamLeader(g)
	t.readFeatures(g)
	rival := t.rivalOf(g, leader)
	n.sides = slices.Grow(n.sides[:0], g.WizardCount())[:2]
	n.sides[0].wizard = leader
	n.sides[1].wizard = rival
	n.rolls = 1
	for id := range livingWizards(g) {
		n.foes[id] = foeOf(g, id)
		if id != leader && id != rival {
			n.sides = append(n.sides, side{wizard: id})
			n.rolls = max(n.rolls, crowdRolls)
		}
		if binding := t.features[id].Binding; binding.Spell == duel.Confusion && binding.Gesture == duel.Unseen {
			n.rolls = confusionRolls(g)
		}
	}
	n.foes[rival] = leader
}

// readFeatures sets t.features for every living wizard.
func (t *tree) readFeatures(g *rules.Game) {
	for id := range livingWizards(g) {
		t.features[id].Read(g, id)
	}
}

// scoreMoves returns all the moves of a wizard at the node whose features have been read. They must not be reordered.
func (t *tree) scoreMoves(wizard, foe duel.ID) []nnet.Candidate {
	own := &t.features[wizard]
	return t.score(own, t.features[foe].AsSeen(), t.generator.Moves(own))
}

// score is [nnet.Network.Score], corrected for any house rules.
func (t *tree) score(own, foe *nnet.Features, list *nnet.MoveList) []nnet.Candidate {
	candidates := t.policy.network.Score(own, foe, list)
	if t.house != nil {
		t.house.correctLogits(candidates, foe)
	}
	return candidates
}

// initInnerSide gives a wizard at a node below the roots as many of his best moves as width says.
func (t *tree) initInnerSide(n *node, s *side, width int) {
	foe := n.foes[s.wizard]
	if s == &n.sides[0] {
		foe = n.sides[1].wizard
	}
	candidates := t.scoreMoves(s.wizard, foe)
	if n.isBystander(s) {
		avoidSurrender(candidates)
	}
	t.shortlistMoves(candidates, width)
	s.init(&t.memory, s.wizard, t.shortlist)
	t.addIgnorance(s, foe)
}

// initRootSide sets up the side of a wizard other than the searcher at the root of a guess.
func (t *tree) initRootSide(root *node, s *side, g guess) {
	foe := root.foes[s.wizard]
	candidates := slices.Clone(t.scoreMoves(s.wizard, foe))
	if root.isBystander(s) {
		avoidSurrender(candidates)
	}
	persistent := t.shortlistMoves(t.filterRootMoves(s.wizard, &t.features[s.wizard], candidates), rootWidth)
	s.init(&t.memory, s.wizard, t.shortlist)

	// A search that relied on the foe's persistence in later sets too would put off its defence.
	persistence := max(t.persistence[s.wizard], g.persistence)
	if root.isBystander(s) {
		persistence = max(persistence, bystanderPersistence)
	}
	s.addHabit(persistent, persistence)
	t.addIgnorance(s, foe)
}

// addIgnorance limits how well a wizard can answer a foe whose hands he cannot be sure of.
func (t *tree) addIgnorance(s *side, foe duel.ID) {
	if t.features[foe].IsHidden() {
		s.addHabits(s.prior, ignoranceShare)
	}
}

// rootMoves returns all the searcher's moves at the roots. Their logits mix the network's opinions of what to do
// against each enemy, and against each guess at his hands, so that an answer to any of them is searched.
func (t *tree) rootMoves(guesses []guess) []nnet.Candidate {
	g := guesses[0].game
	var own, enemy nnet.Features
	own.Read(g, t.searcher)
	list := t.generator.Moves(&own)
	if t.madeGestures != nil {
		list = t.generator.MovesWithGestures(&own, *t.madeGestures)
	}

	var mix opinionMix
	for id := range livingEnemies(g, t.searcher) {
		target := duel.Nobody
		if t.crowded {
			target = id
		}
		enemy.Read(g, id)
		mix.add(t.score(&own, enemy.AsSeen(), list), target, 1)
		if !enemy.IsHidden() {
			continue
		}
		for _, guess := range guesses {
			enemy.Read(guess.game, id)
			enemy.Seen = hands.History{} // The hands are treated as if they were in plain sight.
			mix.add(t.score(&own, &enemy, list), target, guessOpinionWeight)
		}
	}
	return t.filterRootMoves(t.searcher, &own, mix.result())
}

// An opinionMix adds up several sets of probabilities for the moves of one list.
type opinionMix struct {
	// candidates holds the total probability of each move in place of its logit.
	candidates []nnet.Candidate
	indexOf    map[nnet.Move]int
}

// add adds the probabilities of scored candidates, times a weight. Spells at the foe go to target, which may be Nobody.
func (m *opinionMix) add(candidates []nnet.Candidate, target duel.ID, weight float32) {
	if m.indexOf == nil {
		m.indexOf = make(map[nnet.Move]int, len(candidates))
	}
	for i, probability := range nnet.Softmax(nil, candidates) {
		c := candidates[i]
		if c.Aims(nnet.AtFoe) {
			c.Move = withDefaultFoe(c.Move, target)
		}
		at, listed := m.indexOf[c.Move]
		if !listed {
			at = len(m.candidates)
			m.indexOf[c.Move] = at
			c.Logit = 0
			m.candidates = append(m.candidates, c)
		}
		m.candidates[at].Logit += weight * probability
	}
}

// result returns the moves, with logits that stand for their total probabilities.
func (m *opinionMix) result() []nnet.Candidate {
	for i := range m.candidates {
		c := &m.candidates[i]
		c.Logit = float32(math.Log(float64(c.Logit) + math.SmallestNonzeroFloat32))
	}
	return m.candidates
}

// shortlistMoves sets t.shortlist to the n candidates with the highest logits, followed by the persistent move if that
// is not among them. It returns the index of the persistent move there.
func (t *tree) shortlistMoves(candidates []nnet.Candidate, n int) (persistentIndex int) {
	persistent := persistentMove(candidates)
	persistentIndex = -1
	t.shortlist = t.shortlist[:0]
	var buf [rootWidth]rank
	for i, r := range topRanks(buf[:0], candidates, n) {
		if r.index() == persistent {
			persistentIndex = i
		}
		t.shortlist = append(t.shortlist, candidates[r.index()])
	}
	if persistentIndex < 0 {
		persistentIndex = len(t.shortlist)
		t.shortlist = append(t.shortlist, candidates[persistent])
	}
	return persistentIndex
}

// A rank packs a candidate's logit and its index into an integer, so that candidates can be sorted with few branches.
// The higher logit has the higher rank, and among equal logits the lower index has.
type rank int64

func rankOf(logit float32, index int) rank {
	const precision = 1 << 16
	return rank(logit*precision)<<32 | rank(^uint32(index))
}

func (r rank) index() int { return int(^uint32(r)) }

// topRanks returns the ranks of the n best candidates, the best first. It reuses the memory of buf.
func topRanks(buf []rank, candidates []nnet.Candidate, n int) []rank {
	top := buf[:0]
	for range min(n, len(candidates)) {
		top = append(top, math.MinInt64)
	}
	for i := range candidates {
		r := rankOf(candidates[i].Logit, i)
		if r < top[len(top)-1] {
			continue
		}
		// Each place keeps the higher of two ranks, and passes the lower on.
		for at, held := range top {
			top[at], r = max(held, r), min(held, r)
		}
	}
	return top
}
