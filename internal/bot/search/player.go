package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A Player answers the questions of one wizard. One search settles several questions, so the Player caches the move
// that it has chosen. A new Player with the same Options would give the same answers.
type Player struct {
	Options
	// plan is the move that has been chosen.
	plan nnet.Move
	// plannedSet is the number of the set of gestures that plan is for, counted from 1.
	plannedSet int
}

// Answer returns a legal answer to any question.
func (p *Player) Answer(ctx context.Context, view *duel.View, q duel.Question) duel.Answer {
	answerer := &policy{network: p.networkFor(view)}
	if isSettledByMove(q) {
		hasFoe := spells.NextOpponent(spells.RosterOf(view), view.You) != duel.Nobody
		if view.Being(view.You).State != duel.Alive || !hasFoe {
			return q.Usual
		}
		p.updatePlan(ctx, view)
		answerer.moves[view.You] = p.plan
		view = viewAtStartOfSet(view)
	}
	answerer.game = rules.FromView(view, suspectedSecrets(view))
	for _, wizard := range view.Wizards() {
		answerer.foes[wizard.ID] = foeOf(answerer.game, wizard.ID)
	}
	answer := answerer.answer(view.You, q)
	if q.Ask.Check(answer) != nil {
		return q.Usual // A hackfest server may ask what our rules would not.
	}
	return answer
}

// MaySearch reports whether answering a question may take a search. If not, [Player.Answer] returns at once.
func (p *Player) MaySearch(view *duel.View, q duel.Question) bool {
	return isSettledByMove(q) && (p.plannedSet != len(view.Turns) || p.gesturesDifferFromPlan(view))
}

// isSettledByMove reports whether a question comes before the gestures are revealed, so that a move holds its answer.
func isSettledByMove(q duel.Question) bool {
	switch q.Ask.(type) {
	case duel.AskGestures, duel.AskCharmedGesture, duel.AskSpells, duel.AskRelease, duel.AskSubjects:
		return true
	default:
		return false
	}
}

// gesturesDifferFromPlan reports whether the viewer has made other gestures than he planned, as under a mind spell.
func (p *Player) gesturesDifferFromPlan(view *duel.View) bool {
	made, hasGestured := currentGestures(view)
	return hasGestured && made != p.plan.Gestures
}

// updatePlan chooses a move for the current set, unless it has one. If the gestures have come out otherwise than
// planned, it chooses again among the moves that make those gestures.
func (p *Player) updatePlan(ctx context.Context, view *duel.View) {
	if p.plannedSet != len(view.Turns) {
		p.plan = p.chooseMove(ctx, viewAtStartOfSet(view))
		p.plannedSet = len(view.Turns)
	}
	if p.gesturesDifferFromPlan(view) {
		forcePalm := p.plan.ForcePalm
		p.plan = p.chooseMove(ctx, view)
		p.plan.ForcePalm = forcePalm
	}
}

// chooseMove searches, and draws a move from the mixed strategy that results.
func (p *Player) chooseMove(ctx context.Context, view *duel.View) nnet.Move {
	choices := Advise(ctx, view, p.Options).Moves
	shares := make([]float32, len(choices))
	for i, choice := range choices {
		shares[i] = float32(choice.Share)
	}
	// Inverting the seed keeps these random numbers apart from those of the search.
	rng := rand.New(rand.NewPCG(^p.Seed, uint64(len(view.Turns))))
	move := choices[nnet.Sample(shares, rng.Float32())].move
	if _, hasGestured := currentGestures(view); hasGestured {
		return move
	}
	own := nnet.Features{
		Secrets: rules.KnownSecretsOf(view, view.Being(view.You)),
		Binding: rulesets.HandState(view, view.You).Next(),
	}
	return mirrorAtRandom(move, &own, rng)
}

// mirrorAtRandom swaps the hands of a move half the time if the wizard's hands are symmetric, since the move generator
// then lists only one of each two mirror images.
func mirrorAtRandom(move nnet.Move, wizard *nnet.Features, rng *rand.Rand) nnet.Move {
	if wizard.IsSymmetric() && rng.IntN(2) == 0 {
		return move.Mirrored()
	}
	return move
}

// answer gives the answer to a real question that the policy gives to the same question within a search.
// The exception is the gesture of a charmed ally, which the search does not model.
func (p *policy) answer(wizard duel.ID, q duel.Question) duel.Answer {
	var answer duel.Answer
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		answer.Gestures = p.Gestures(wizard)
		if ask.Orders != nil {
			answer.Orders = p.realOrders(wizard)
		}
	case duel.AskCharmedGesture:
		if p.game.AreAllies(wizard, ask.Subject) {
			answer.Gesture = p.gestureForAlly(ask.Subject, ask.Hand)
		} else {
			answer.Gesture = p.CharmedGesture(wizard)
		}
	case duel.AskSpells:
		answer.Spells = p.Spells(wizard, spells.OfferIn(ask))
	case duel.AskRelease:
		answer.Release = p.Release(wizard)
	case duel.AskBank:
		answer.Hand = p.Claim(spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand, OrExtend: ask.OrExtend})
	case duel.AskExtend:
		answer.Hand = p.Claim(spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand})
	case duel.AskElement:
		answer.Element = p.Element(wizard)
	case duel.AskHand:
		answer.Hand = p.Hand(wizard, ask.Spell, ask.Subject)
	case duel.AskSubjects:
		answer.Targets = slices.Clone(q.Usual.Targets)
		for i, aim := range ask.Aims {
			if subject := p.Subject(wizard, aim.Spell, aim.Hand); slices.Contains(aim.Legal, subject) {
				answer.Targets[i] = subject
			}
		}
	case duel.AskVictims:
		answer.Targets = slices.Clone(q.Usual.Targets)
		for i, order := range ask.Orders {
			if victim := p.Victim(wizard, order.Monster); slices.Contains(order.Legal, victim) {
				answer.Targets[i] = victim
			}
		}
	}
	return answer
}

// gestureForAlly returns the network's favourite gesture for the charmed hand of a team-mate, or of the charmer
// himself. It is never a palm, since the other hand may make a palm too.
func (p *policy) gestureForAlly(ally duel.ID, hand duel.Hand) duel.Gesture {
	var own, foe nnet.Features
	own.Read(p.game, ally)
	foe.Read(p.game, p.foes[ally])
	own.Binding = hands.Binding{}
	var generator nnet.MoveGenerator
	candidates := p.network.Score(&own, foe.AsSeen(), generator.Moves(&own))
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c nnet.Candidate) bool {
		return c.Gestures.Of(hand) == duel.Palm
	})
	best := slices.MaxFunc(candidates, func(a, b nnet.Candidate) int { return cmp.Compare(a.Logit, b.Logit) })
	return best.Gestures.Of(hand)
}
