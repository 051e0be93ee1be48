package bot

import (
	"math"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// An apprentice weighs what each pair of gestures would cast now, and how far it would bring its hands,
// against what it sees coming. Its mistakes are a beginner's. It knows few spells, and does not see the others
// coming. It has favourites. It plans with one hand, and lets the other do what comes easily. It watches one of
// an enemy's hands at a time. It forgets all danger when a spell of its own is nearly done.
// And it leaves a goblin alone until it is almost too late.
type apprentice struct {
	seed uint64
	// taste scales each spell's worth. It is 0 for one that it does not know.
	taste [duel.Stab + 1]float64
	// planning is the hand that looks more than a gesture ahead.
	planning duel.Hand
}

// primer holds the spells that every apprentice has learnt, and extras those of which each knows about half.
var (
	primer = spells.SetOf(duel.Shield, duel.Missile, duel.Stab, duel.SummonGoblin, duel.CauseLightWounds, duel.CounterSpell, duel.Amnesia)
	extras = spells.SetOf(duel.SummonOgre, duel.CauseHeavyWounds, duel.LightningBolt, duel.Fireball, duel.CureLightWounds,
		duel.Protection, duel.Paralysis, duel.Confusion, duel.Fear, duel.MagicMirror, duel.CharmMonster, duel.AntiSpell)
)

func newApprentice(t Options) Bot {
	rng := rand.New(rand.NewPCG(t.Seed, 0xa99e71ce))
	a := &apprentice{seed: t.Seed, planning: duel.Left + duel.Hand(rng.IntN(2))}
	for s := duel.Shield; s <= duel.Stab; s++ {
		if liking := 0.6 + 0.8*rng.Float64(); primer.Has(s) || extras.Has(s) && rng.IntN(2) == 0 {
			a.taste[s] = liking
		}
	}
	return Func(a.answer)
}

const (
	// patience is what a spell keeps of its worth for each gesture that it still needs.
	patience = 0.62
	// whim is the most that chance adds to the score of a pair.
	whim = 0.3
	// composure is how many turns it stays fully on guard while no wizard is hurt.
	composure = 4
)

func (a *apprentice) answer(view *duel.View, q duel.Question) duel.Answer {
	s := survey(view, a)
	if s.caution = caution(s); a.absorbed(hands.StateOf(view, view.You)) {
		s.blows, s.curses = 0, 0
	}
	answer := q.Usual
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		answer.Gestures = s.gestures(view, rand.New(rand.NewPCG(a.seed, uint64(len(view.Turns)))))
	case duel.AskSpells:
		answer.Spells, _ = s.bestSpells(spells.OfferIn(ask))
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
		answer.Hand = busierHand(hands.StateOf(view, ask.Subject))
	case duel.AskVictims:
		answer.Targets = s.victims(view, ask, q.Usual.Targets)
	case duel.AskBank:
		answer.Hand = spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand}.StrongerHand()
	case duel.AskExtend:
		answer.Hand = spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand}.StrongerHand()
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
	state := hands.StateOf(view, view.You)
	binding := state.Next()
	best, bestScore := duel.Gestures{}, math.Inf(-1)
	for left := duel.Nothing; left <= duel.Knife; left++ {
		for right := duel.Nothing; right <= duel.Knife; right++ {
			pair := duel.Gestures{Left: left, Right: right}
			if hands.Surrenders(pair) || binding.MightSurrender(pair) {
				continue
			}
			made, _ := binding.Apply(pair)
			after := state.After(made)
			_, score := s.bestSpells(after.Completed())
			if score += s.promise(after) + whim*rng.Float64(); score > bestScore {
				best, bestScore = pair, score
			}
		}
	}
	return best
}

// promise is the worth of the best spell that each hand is on its way to. The two must differ, since a second of most is wasted.
func (s *scene) promise(h hands.State) float64 {
	total, taken := 0.0, duel.NoSpell
	for hand := duel.Left; hand <= duel.Right; hand++ {
		best, aim := 0.0, duel.NoSpell
		for _, p := range h.Prospects(hand) {
			value := s.laterWorth(p.Spell) * math.Pow(patience, float64(len(p.Needs())))
			if slices.ContainsFunc(p.Needs(), func(step hands.Step) bool { return step.Both }) {
				value *= patience // it will cost the other hand a gesture
			}
			inSight := s.planning.Includes(hand) || len(p.Steps) <= 2
			if inSight && !p.Possible && p.Spell != taken && value > best {
				best, aim = value, p.Spell
			}
		}
		total, taken = total+best, aim
	}
	return total
}

// busierHand returns the hand of a wizard that is nearer to something weighty.
func busierHand(h hands.State) duel.Hand {
	best, busier := 0.0, duel.Left
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for _, p := range h.Prospects(hand) {
			if menace := float64(spells.Weight(p.Spell)) / float64(len(p.Needs())); menace > best {
				best, busier = menace, hand
			}
		}
	}
	return busier
}

// victims sends each monster at the foe, or at the brute if it kills that or the foe is shielded.
func (s *scene) victims(view *duel.View, ask duel.AskVictims, usual []duel.ID) []duel.ID {
	targets, brute := slices.Clone(usual), s.brute.HP
	shielded := s.foe.Under(duel.Protection, s.turn) || s.foe.Under(duel.Invisibility, s.turn)
	for _, c := range view.Casts {
		if c.Failure == "" && c.Subject == s.brute.ID {
			brute -= c.Damage
		}
		shielded = shielded || c.Failure == "" && c.Subject == s.foe.ID && guards.Has(c.Spell)
	}
	for i, order := range ask.Orders {
		victim, strength := s.foe.ID, view.Being(order.Monster).Kind.MaxHP()
		if brute > 0 && (shielded || strength >= brute && strength < s.foe.HP) {
			victim, brute = s.brute.ID, brute-strength
		}
		if slices.Contains(order.Legal, victim) {
			targets[i] = victim
		}
	}
	return targets
}

// watched returns the enemy's hand that the apprentice has its eye on: the one that last cast a spell.
func watched(enemy *duel.Being) duel.Hand {
	for _, move := range slices.Backward(enemy.Moves) {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if s := move.Spells.Of(hand); s != duel.NoSpell && s != duel.Shield {
				return hand
			}
		}
	}
	return duel.Left
}

// absorbed reports whether it is one gesture from a long spell.
func (a *apprentice) absorbed(hands hands.State) bool {
	for _, prospect := range hands.Prospects(a.planning) {
		if a.taste[prospect.Spell] > 0 && len(prospect.Needs()) == 1 && prospect.Made >= 2 {
			return true
		}
	}
	return false
}
