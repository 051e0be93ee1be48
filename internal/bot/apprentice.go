package bot

import (
	"math"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/reading"
)

// An apprentice looks one set of gestures ahead. It weighs what each pair
// would cast now and how far it would bring each hand, against what it sees coming.
type apprentice struct {
	seed uint64
	// taste scales each spell's worth, so that no two apprentices open alike.
	taste map[duel.Spell]float64
}

func newApprentice(seed uint64) Bot {
	a := apprentice{seed, map[duel.Spell]float64{}}
	rng := rand.New(rand.NewPCG(seed, 0xa99e71ce))
	for s := duel.Shield; s <= duel.Stab; s++ {
		a.taste[s] = 0.75 + rng.Float64()/2
	}
	return a
}

const (
	// patience is what a spell keeps of its worth for each gesture that it still needs.
	patience = 0.62
	// whim is the most that chance adds to the score of a pair.
	whim = 0.25
	// composure is how many turns it stays fully on guard while no wizard is hurt.
	composure = 4
)

func (a apprentice) Answer(view *duel.View, q duel.Question) duel.Answer {
	s := survey(view, a.taste)
	s.caution = caution(s)
	answer := q.Usual
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		answer.Gestures = s.gestures(view, rand.New(rand.NewPCG(a.seed, uint64(len(view.Turns)))))
	case duel.AskSpells:
		answer.Spells, _ = s.bestSpells(reading.OfferIn(ask))
	case duel.AskRelease:
		answer.Release = s.worth(ask.Spell) >= 1
	case duel.AskSubjects:
		answer.Targets = slices.Clone(answer.Targets)
		for i, aim := range ask.Aims {
			if subject := s.subject(aim.Spell); slices.Contains(aim.Legal, subject) {
				answer.Targets[i] = subject
			}
		}
	case duel.AskElement:
		if view.Being(view.You).Under(duel.ResistCold, view.Now().Turn) {
			answer.Element = duel.IceElemental
		}
	case duel.AskHand:
		answer.Hand = busierHand(reading.HandsOf(view, ask.Subject))
	case duel.AskCharmedGesture:
		// Nothing, the usual answer, breaks whatever that hand was making.
	}
	return answer
}

// caution falls from 1 to 0 as a stand-off drags on. Without that, two shields could face each other for ever.
func caution(s *scene) float64 {
	return max(0, min(1, 2-float64(s.turn-1-max(s.me.HPTurn, s.foe.HPTurn))/composure))
}

func (s *scene) gestures(view *duel.View, rng *rand.Rand) duel.Gestures {
	hands := reading.HandsOf(view, view.You)
	binding := hands.Next()
	best, bestScore := duel.Gestures{}, math.Inf(-1)
	for left := duel.Nothing; left <= duel.Knife; left++ {
		for right := duel.Nothing; right <= duel.Knife; right++ {
			pair := duel.Gestures{Left: left, Right: right}
			if reading.Surrenders(pair) || binding.MightSurrender(pair) {
				continue
			}
			made, _ := binding.Apply(pair)
			after := hands.After(made)
			_, score := s.bestSpells(after.Completed())
			if score += s.promise(after) + whim*rng.Float64(); score > bestScore {
				best, bestScore = pair, score
			}
		}
	}
	return best
}

// promise is the worth of the best spell that each hand is on its way to. The two must differ, since a second of most is wasted.
func (s *scene) promise(h reading.Hands) float64 {
	total, taken := 0.0, duel.NoSpell
	for hand := duel.Left; hand <= duel.Right; hand++ {
		best, aim := 0.0, duel.NoSpell
		for _, p := range h.Prospects(hand) {
			value := s.laterWorth(p.Spell) * math.Pow(patience, float64(len(p.Needs())))
			if slices.ContainsFunc(p.Needs(), func(step reading.Step) bool { return step.Both }) {
				value *= patience // it will cost the other hand a gesture
			}
			if !p.Possible && p.Spell != taken && value > best {
				best, aim = value, p.Spell
			}
		}
		total, taken = total+best, aim
	}
	return total
}

// busierHand returns the hand of a wizard that is nearer to something weighty.
func busierHand(h reading.Hands) duel.Hand {
	best, busier := 0.0, duel.Left
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for _, p := range h.Prospects(hand) {
			if menace := float64(reading.Weight(p.Spell)) / float64(len(p.Needs())); menace > best {
				best, busier = menace, hand
			}
		}
	}
	return busier
}
