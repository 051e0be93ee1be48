package bot

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// An apprentice is the weakest level. It does not search. It scores each pair of gestures by the spells that the pair
// casts now and by the spells that it brings nearer, given the threats that the apprentice has noticed.
//
// It makes a beginner's mistakes on purpose:
//   - It knows few spells, has favourites among them, and does not see the others coming.
//   - It plans with one hand, and lets the other make only short spells.
//   - It watches one of an enemy's hands at a time.
//   - It forgets all danger when a long spell of its own is nearly done.
//   - It leaves a goblin alone until it is almost too late.
//
// When it is sick, it remembers every cure, and makes one with either hand. It also notices a foe who shields in
// every turn, and then prefers the spells that get through.
type apprentice struct {
	seed uint64
	// preference scales the value of each spell. It is 0 for a spell that the apprentice does not know.
	preference [spells.Count]float64
	// planningHand is the hand that aims for spells of more than two gestures.
	planningHand duel.Hand
}

// A repertoire lists the spells that an apprentice uses and recognises.
type repertoire struct {
	// Knows lists the spells that it knows in every duel.
	Knows []duel.Spell `toml:"knows"`
	// MayKnow lists the spells of which it knows about half in each duel.
	MayKnow []duel.Spell `toml:"may_know"`
}

const (
	// gestureDiscount multiplies the value of a spell once for each gesture that the spell still needs.
	gestureDiscount = 0.62
	// maxNoise is the most that chance adds to the score of a pair of gestures.
	maxNoise = 0.3
	// minReleaseValue is the least value at which the apprentice releases a banked spell.
	minReleaseValue = 1
)

// newApprentice returns an apprentice whose planning hand, spells and preferences come from the seed.
func newApprentice(options Options, known *repertoire) Bot {
	const stream = 0xa99e71ce // This is arbitrary, but differs from the streams that pick gestures.
	rng := rand.New(rand.NewPCG(options.Seed, stream))
	a := &apprentice{seed: options.Seed, planningHand: duel.Left + duel.Hand(rng.IntN(2))}
	for spell := range spells.Classic.All {
		preference := 0.6 + 0.8*rng.Float64()
		if slices.Contains(known.Knows, spell) || slices.Contains(known.MayKnow, spell) && rng.IntN(2) == 0 {
			a.preference[spell] = preference
		}
	}
	a.preference[duel.Maladroitness] = a.preference[duel.Confusion]
	return Func(a.answer)
}

// under returns the apprentice as it plays a rule set. If a house rule has banned its usual ways to win, it knows every
// spell that is allowed.
func (a *apprentice) under(ruleset *rulesets.Ruleset) *apprentice {
	allowed := ruleset.Spells()
	if allowed.Has(duel.Missile) && allowed.Has(duel.SummonGoblin) || allowed.Has(duel.CauseLightWounds) {
		return a
	}
	adapted := *a
	for spell := range allowed.All {
		adapted.preference[spell] = cmp.Or(a.preference[spell], 1)
	}
	return &adapted
}

func (a *apprentice) knows(spell duel.Spell) bool { return a.preference[spell] > 0 }

// isDistracted reports whether the planning hand is one gesture from a known spell of three gestures or more.
func (a *apprentice) isDistracted(own hands.State) bool {
	return slices.ContainsFunc(own.Prospects(a.planningHand), func(p hands.Prospect) bool {
		return a.knows(p.Spell) && len(p.Needs()) == 1 && p.Made >= 2
	})
}

// answer returns a legal answer to any question.
func (a *apprentice) answer(view *duel.View, q duel.Question) duel.Answer {
	s := newSituation(a.under(rulesets.Of(view)), view)
	answer := q.Usual
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		rng := rand.New(rand.NewPCG(a.seed, uint64(len(view.Turns))))
		answer.Gestures = s.bestGestures(rulesets.HandState(view, view.You), rng)
		if ask.Orders != nil {
			answer.Orders = s.bestOrders(view, ask.Orders, answer.Gestures)
		}
	case duel.AskSpells:
		answer.Spells, _ = s.bestSpells(spells.OfferIn(ask))
	case duel.AskRelease:
		answer.Release = s.valueNow(ask.Spell) >= minReleaseValue
	case duel.AskSubjects:
		answer.Targets = slices.Clone(q.Usual.Targets)
		for i, aim := range ask.Aims {
			if subject := s.bestSubject(aim.Spell); slices.Contains(aim.Legal, subject) {
				answer.Targets[i] = subject
			}
		}
	case duel.AskElement:
		if view.Being(view.You).Under(duel.ResistCold, view.Now().Turn) {
			answer.Element = duel.IceElemental
		}
	case duel.AskHand:
		answer.Hand = moreDangerousHand(rulesets.HandState(view, ask.Subject))
	case duel.AskVictims:
		answer.Targets = s.bestVictims(view, ask, q.Usual.Targets)
	case duel.AskBank:
		answer.Hand = spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand}.StrongerHand()
	case duel.AskExtend:
		answer.Hand = spells.Claim{Spells: ask.Spells, Usual: q.Usual.Hand}.StrongerHand()
	case duel.AskCharmedGesture:
		// The usual answer is no gesture, which breaks whatever spell the charmed hand was making.
	}
	return answer
}

// bestGestures returns the pair of gestures with the highest score, among those that cannot be a surrender.
func (s *situation) bestGestures(own hands.State, rng *rand.Rand) duel.Gestures {
	binding := own.Next()
	best, bestScore := duel.Gestures{}, math.Inf(-1)
	for left := duel.Nothing; left <= duel.Knife; left++ {
		for right := duel.Nothing; right <= duel.Knife; right++ {
			pair := duel.Gestures{Left: left, Right: right}
			if hands.IsSurrender(pair) || binding.MightSurrender(pair) {
				continue
			}
			made, _ := binding.Apply(pair)
			after := own.After(made)
			_, score := s.bestSpells(after.Completed())
			score += s.prospectsValue(after) + maxNoise*rng.Float64()
			if score > bestScore {
				best, bestScore = pair, score
			}
		}
	}
	return best
}

// bestSpells returns the best legal choice from an offer, and its value.
func (s *situation) bestSpells(offer spells.Offer) (best spells.Pair, bestValue float64) {
	best = offer.Usual()
	bestValue = s.pairValue(best)
	for _, left := range append(offer.Of(duel.Left).List(), duel.NoSpell) {
		for _, right := range append(offer.Right.List(), duel.NoSpell) {
			pair := offer.Fill(spells.Pair{Left: left, Right: right})
			if value := s.pairValue(pair); value > bestValue {
				best, bestValue = pair, value
			}
		}
	}
	return best, bestValue
}

// bestSubject returns the being at which a spell is best aimed, which may not be a legal subject.
func (s *situation) bestSubject(spell duel.Spell) duel.ID {
	damage := spells.Damage(spell)
	killsMonster := s.monster.ID != duel.Nobody && damage >= s.monster.HP
	wastedOnMonster := damage >= s.foe.HP || damage > 2*s.monster.Kind.MaxHP()
	switch {
	case s.cures.Has(spell):
		return s.self.ID
	case spell == duel.CharmMonster, killsMonster && !wastedOnMonster:
		return s.monster.ID
	case spells.IsOffensive(spell):
		return s.foe.ID
	default:
		return s.self.ID
	}
}

// bestVictims sends each of the apprentice's monsters at the foe. While the enemy monster lives, an attacker goes for
// that instead if the foe is shielded, or if the attacker can kill the monster but not the foe.
func (s *situation) bestVictims(view *duel.View, ask duel.AskVictims, usual []duel.ID) []duel.ID {
	monsterHP := s.monster.HP
	foeShielded := s.foe.Under(duel.Protection, s.turn) || s.foe.Under(duel.Invisibility, s.turn)
	for _, cast := range view.Casts {
		if cast.Failure != "" {
			continue
		}
		if cast.Subject == s.monster.ID {
			monsterHP -= cast.Damage
		}
		if cast.Subject == s.foe.ID && shieldingSpells.Has(cast.Spell) {
			foeShielded = true
		}
	}

	victims := slices.Clone(usual)
	for i, order := range ask.Orders {
		victim := s.foe.ID
		strength := view.Being(order.Monster).Kind.MaxHP()
		if monsterHP > 0 && (foeShielded || strength >= monsterHP && strength < s.foe.HP) {
			victim = s.monster.ID
			monsterHP -= strength
		}
		if slices.Contains(order.Legal, victim) {
			victims[i] = victim
		}
	}
	return victims
}

// moreDangerousHand returns the hand of a wizard whose spell has the most weight for each gesture that it still needs.
func moreDangerousHand(state hands.State) duel.Hand {
	worst, worstDanger := duel.Left, 0.0
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for _, p := range state.Prospects(hand) {
			if danger := float64(spells.Weight(p.Spell)) / float64(len(p.Needs())); danger > worstDanger {
				worst, worstDanger = hand, danger
			}
		}
	}
	return worst
}
