package hands

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Prospect is a spell that a hand has begun, and can still finish.
type Prospect struct {
	Spell duel.Spell
	// Steps is the spell's whole sequence.
	Steps []Step
	// Made is how many of the steps the hand has made.
	Made int
	// Uncertain says that the prospect is uncertain: it depends on gestures that the viewer
	// did not see, or on a gesture that a charmer has yet to pick.
	Uncertain bool
}

// Needs returns the steps that are still to be made.
func (p Prospect) Needs() []Step { return p.Steps[p.Made:] }

// These factors reduce the urgency of a prospect.
const (
	uncertainFactor = 0.7     // the prospect is only Possible
	duplicateFactor = 1.0 / 8 // an earlier prospect needs exactly the same gestures
)

// Urgency says how much attention a prospect deserves in an ordinary position.
func (p Prospect) Urgency() float64 { return p.Discount(float64(spells.Weight(p.Spell))) }

// Discount halves a weight for each gesture that is still needed, and reduces it further if the prospect is uncertain.
func (p Prospect) Discount(weight float64) float64 {
	urgency := math.Ldexp(weight, -len(p.Needs()))
	if p.Uncertain {
		return urgency * uncertainFactor
	}
	return urgency
}

// MostUrgent returns the n most urgent of the prospects, in the order in which they were given.
// A prospect that needs the same gestures as an earlier one counts as much less urgent.
func MostUrgent(prospects []Prospect, n int) []Prospect {
	urgencies := make([]float64, len(prospects))
	for i, p := range prospects {
		urgencies[i] = p.Urgency()
		needsTheSame := func(earlier Prospect) bool { return slices.Equal(earlier.Needs(), p.Needs()) }
		if slices.ContainsFunc(prospects[:i], needsTheSame) {
			urgencies[i] *= duplicateFactor
		}
	}

	const taken = -1 // lower than any real urgency
	count := max(0, min(n, len(prospects)))
	for range count {
		urgencies[slices.Index(urgencies, slices.Max(urgencies))] = taken
	}
	mostUrgent := make([]Prospect, 0, count)
	for i, p := range prospects {
		if urgencies[i] == taken {
			mostUrgent = append(mostUrgent, p)
		}
	}
	return mostUrgent
}

// Prospects returns each unfinished spell that a hand has begun, with the shortest way to finish it.
// The spells that need the fewest gestures come first, and among those the weightiest.
func (s State) Prospects(hand duel.Hand) []Prospect {
	var prospects []Prospect
	for spell := range s.Matcher.table.All {
		// Under a mind spell Progress is slow, so it is not asked about a spell that the hand has not begun.
		if len(s.Ahead) > 0 && s.Matcher.MostStepsMade(s.History, hand, spell) == 0 {
			continue
		}
		if p, ok := s.Progress(hand, spell); ok && p.Made > 0 {
			prospects = append(prospects, p)
		}
	}
	slices.SortStableFunc(prospects, func(a, b Prospect) int {
		return cmp.Or(
			cmp.Compare(len(a.Needs()), len(b.Needs())),
			cmp.Compare(spells.Weight(b.Spell), spells.Weight(a.Spell)),
		)
	})
	return prospects
}

// Progress returns the shortest way for a hand to finish a spell, which may be from the spell's first gesture.
// Of two equally short ways it prefers a certain one. It reports false if the hand cannot even begin the spell now.
// The prospect then has no steps if the rules lack the spell.
func (s State) Progress(hand duel.Hand, spell duel.Spell) (best Prospect, ok bool) {
	patterns := s.Matcher.bySpell[spell]
	if len(patterns) == 0 {
		return Prospect{Spell: spell}, false
	}
	best = Prospect{Spell: spell, Steps: patterns[0].steps}
	if spell == duel.QuickLightning && s.SpentLightning {
		return best, false
	}
	for _, p := range patterns {
		for made := len(p.steps) - 1; made >= 0 && (!ok || len(p.steps)-made <= len(best.Needs())); made-- {
			remaining := p.steps[made:]
			matches, usesUnseen := s.History.endsWith(hand, p.steps[:made])
			if !matches || !s.canMake(hand, remaining) {
				continue
			}
			uncertain := usesUnseen || s.dependsOnCharmer(hand, remaining)
			if !ok || len(remaining) < len(best.Needs()) || best.Uncertain && !uncertain {
				best = Prospect{Spell: spell, Steps: p.steps, Made: made, Uncertain: uncertain}
				ok = true
			}
		}
	}
	return best, ok
}

// CanFinish reports whether the mind spells ahead leave a hand any way to finish a prospect.
func (s State) CanFinish(hand duel.Hand, p Prospect) bool { return s.canMake(hand, p.Needs()) }

// canMake reports whether the mind spells ahead leave a hand any way to make the steps in the coming sets.
// Amnesia and Paralysis repeat the set before, so it tracks every set of gestures that the wizard could have made.
func (s State) canMake(hand duel.Hand, steps []Step) bool {
	if s.surrenders == noGesture && IsSurrender(s.Last) {
		return false
	}
	reachable := []duel.Gestures{s.Last}
	for i, step := range steps[:min(len(steps), len(s.Ahead))] {
		var next []duel.Gestures
		for otherGesture := duel.Nothing; otherGesture <= duel.Knife; otherGesture++ {
			if step.Both && otherGesture != step.Gesture {
				continue
			}
			made := duel.Gestures{Left: otherGesture, Right: otherGesture}.With(hand, step.Gesture)
			maySurrender := s.surrenders == anyGesture || s.surrenders == onlyLastGesture && i == len(steps)-1
			if (maySurrender || !IsSurrender(made)) && s.bindingAhead(i).allowsAfterAny(reachable, made) {
				next = append(next, made)
			}
		}
		if len(next) == 0 {
			return false
		}
		reachable = next
	}
	return true
}

// allowsAfterAny reports whether the binding allows the gestures made, after at least one of the previous sets.
func (b Binding) allowsAfterAny(previous []duel.Gestures, made duel.Gestures) bool {
	for _, last := range previous {
		b.Last = last
		if b.allows(made) {
			return true
		}
	}
	return false
}

// dependsOnCharmer reports whether one of the steps may need a hand whose gesture a charmer has yet to pick.
func (s State) dependsOnCharmer(hand duel.Hand, steps []Step) bool {
	for i, b := range s.Ahead[:min(len(steps), len(s.Ahead))] {
		mayNeedBoundHand := b.Hand != hand.Other() || steps[i].Both
		if b.Spell == duel.CharmPerson && b.Gesture == duel.Unseen && mayNeedBoundHand {
			return true
		}
	}
	return false
}
