package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A Player answers one wizard's questions. It remembers its latest search only to save doing it again.
type Player struct {
	Options
	// planned is the number of the set, counted from 1, that plan is for.
	planned int
	plan    move
}

// Answer returns a legal answer to any question.
func (m *Player) Answer(ctx context.Context, v *duel.View, q duel.Question) duel.Answer {
	c := &crew{judge: trainedJudge()}
	if needsMove(q) {
		if v.Being(v.You).State != duel.Alive || spells.NextOpponent(spells.RosterOf(v), v.You) == duel.Nobody {
			return q.Usual
		}
		c.moves[v.You] = m.move(ctx, v)
		v = atStart(v, false)
	}
	c.game = rules.FromView(v, allSecretsIn(v))
	for _, w := range v.Wizards() {
		c.foes[w.ID] = foeOf(c.game, w.ID)
	}
	if answer := c.answer(v.You, q); q.Ask.Check(answer) == nil {
		return answer
	}
	return q.Usual // as a hackfest server may ask what our rules would not
}

// Searches reports whether answering a question may take a search.
func (m *Player) Searches(v *duel.View, q duel.Question) bool {
	made, ok := madeNow(v)
	return needsMove(q) && (m.planned != len(v.Turns) || ok && made != m.plan.gestures)
}

// needsMove reports whether a question comes before the gestures are revealed, and is settled by a move.
func needsMove(q duel.Question) bool {
	switch q.Ask.(type) {
	case duel.AskGestures, duel.AskCharmedGesture, duel.AskSpells, duel.AskRelease, duel.AskSubjects:
		return true
	default:
		return false
	}
}

// move returns the plan for the current set, or a new one if the gestures have come out otherwise.
func (m *Player) move(ctx context.Context, v *duel.View) move {
	if m.planned != len(v.Turns) {
		m.planned, m.plan = len(v.Turns), m.choose(ctx, atStart(v, false))
	}
	if made, ok := madeNow(v); ok && made != m.plan.gestures {
		trap := m.plan.trap
		m.plan = m.choose(ctx, v)
		m.plan.trap = trap
	}
	return m.plan
}

func (m *Player) choose(ctx context.Context, v *duel.View) move {
	rng := rand.New(rand.NewPCG(^m.Seed, uint64(len(v.Turns))))
	options := Advise(ctx, v, m.Options).Choices
	shares := make([]float32, len(options))
	for i, o := range options {
		shares[i] = float32(o.Share)
	}
	chosen := options[draw(shares, rng.Float32())].move
	own := stance{Secrets: secretsIn(v, v.Being(v.You)), binding: hands.StateOf(v, v.You).Next()}
	if _, made := madeNow(v); !made && own.alike() && rng.IntN(2) == 0 {
		return chosen.mirrored()
	}
	return chosen
}

// answer spells out what the crew does in a search.
func (c *crew) answer(you duel.ID, q duel.Question) (a duel.Answer) {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		a.Gestures = c.Gestures(you)
	case duel.AskCharmedGesture:
		if a.Gesture = c.CharmedGesture(you); c.game.Allies(you, ask.Subject) {
			a.Gesture = c.lend(ask.Subject, ask.Hand)
		}
	case duel.AskSpells:
		a.Spells = c.Spells(you, spells.OfferIn(ask))
	case duel.AskRelease:
		a.Release = c.Release(you)
	case duel.AskBank:
		a.Hand = c.Claim(spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand, OrExtend: ask.OrExtend})
	case duel.AskExtend:
		a.Hand = c.Claim(spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand})
	case duel.AskElement:
		a.Element = c.Element(you)
	case duel.AskHand:
		a.Hand = c.Hand(you, ask.Spell, ask.Subject)
	case duel.AskSubjects:
		a.Targets = slices.Clone(q.Usual.Targets)
		for i, aim := range ask.Aims {
			if subject := c.Subject(you, aim.Spell, aim.Hand); slices.Contains(aim.Legal, subject) {
				a.Targets[i] = subject
			}
		}
	case duel.AskVictims:
		a.Targets = slices.Clone(q.Usual.Targets)
		for i, order := range ask.Orders {
			if victim := c.Victim(you, order.Monster); slices.Contains(order.Legal, victim) {
				a.Targets[i] = victim
			}
		}
	}
	return a
}

// lend returns the gesture that the judge likes best for the charmed hand of a friend, or of
// the charmer himself. It is never a palm, since the other hand may make one.
func (c *crew) lend(friend duel.ID, hand duel.Hand) duel.Gesture {
	var own, foe stance
	own.read(c.game, friend)
	foe.read(c.game, c.foes[friend])
	own.binding = hands.Binding{}
	candidates := slices.DeleteFunc(new(lister).list(&own), func(m candidate) bool { return m.gestures.Of(hand) == duel.Palm })
	c.judge.rate(&own, &foe, candidates)
	return foremost(candidates, 1)[0].gestures.Of(hand)
}
