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
	// Steps is its whole sequence, of which the first Made are made.
	Steps []Step
	Made  int
	// Possible says that this rests on gestures that the viewer did not see, or on a charmer's goodwill.
	Possible bool
}

// Needs returns the gestures that are still to be made.
func (p Prospect) Needs() []Step { return p.Steps[p.Made:] }

// Urgency weighs how much a spell matters against how soon it can come, and how surely.
func (p Prospect) Urgency() float64 {
	urgency := math.Ldexp(float64(spells.Weight(p.Spell)), -len(p.Needs()))
	if p.Possible {
		return urgency * 0.7
	}
	return urgency
}

// MostUrgent returns the n most urgent of the prospects, in the order that they
// were given. The first to go are those that need just what an earlier one does.
func MostUrgent(prospects []Prospect, n int) []Prospect {
	urgencies := make([]float64, len(prospects))
	for i, p := range prospects {
		if urgencies[i] = p.Urgency(); slices.ContainsFunc(prospects[:i], func(q Prospect) bool { return slices.Equal(q.Needs(), p.Needs()) }) {
			urgencies[i] /= 8
		}
	}
	var kept []int
	for range min(n, len(prospects)) {
		i := slices.Index(urgencies, slices.Max(urgencies))
		kept, urgencies[i] = append(kept, i), -1
	}
	slices.Sort(kept)
	foremost := make([]Prospect, len(kept))
	for j, i := range kept {
		foremost[j] = prospects[i]
	}
	return foremost
}

// Prospects returns each unfinished spell that a hand has begun, by the
// shortest way to finish it: the soonest first, then the weightiest.
func (h State) Prospects(hand duel.Hand) []Prospect {
	var found []Prospect
	for s := duel.Shield; s <= duel.Stab; s++ {
		if p, ok := h.Progress(hand, s); ok && p.Made > 0 {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b Prospect) int {
		return cmp.Or(len(a.Needs())-len(b.Needs()), spells.Weight(b.Spell)-spells.Weight(a.Spell))
	})
	return found
}

// Progress returns the shortest way for a hand to finish a spell, which may be
// from its very beginning. It reports false if the hand cannot even begin it now.
func (h State) Progress(hand duel.Hand, s duel.Spell) (best Prospect, ok bool) {
	best = Prospect{Spell: s, Steps: patternsOf[s][0].steps}
	if s == duel.QuickLightning && h.SpentLightning {
		return best, false
	}
	for _, p := range patternsOf[s] {
		for made := len(p.steps) - 1; made >= best.Made; made-- {
			fits, fog := h.History.endsWith(hand, p.steps[:made])
			if !fits || !h.canMake(hand, p.steps[made:]) {
				continue
			}
			found := Prospect{s, p.steps, made, fog || h.charmed(hand, p.steps[made:])}
			if !ok || made > best.Made || best.Possible && !found.Possible {
				best, ok = found, true
			}
		}
	}
	return best, ok
}

// endsWith reports whether a hand's latest gestures can be those steps, and whether that takes fog.
func (h History) endsWith(hand duel.Hand, steps []Step) (fits, fog bool) {
	own, other := h.from(hand)
	matches := func(packed uint32, want duel.Gesture) bool {
		made := duel.Gesture(packed & 0xf)
		fog = fog || made == duel.Unseen
		return made == want || made == duel.Unseen
	}
	for _, step := range slices.Backward(steps) {
		if !matches(own, step.Gesture) || step.Both && !matches(other, step.Gesture) {
			return false, false
		}
		own, other = own>>4, other>>4
	}
	return true, fog
}

// canMake reports whether the mind spells ahead leave a hand any way to make those steps.
func (h State) canMake(hand duel.Hand, steps []Step) bool {
	reached := []duel.Gestures{h.Last}
	for i, step := range steps[:min(len(steps), len(h.Ahead))] {
		var next []duel.Gestures
		for other := duel.Nothing; other <= duel.Knife; other++ {
			made := duel.Gestures{Left: other, Right: other}.With(hand, step.Gesture)
			allowed := slices.ContainsFunc(reached, func(last duel.Gestures) bool {
				binding := h.Ahead[i]
				binding.Last = last
				return binding.allows(made)
			})
			if allowed && (!step.Both || other == step.Gesture) {
				next = append(next, made)
			}
		}
		if reached = next; len(reached) == 0 {
			return false
		}
	}
	return true
}

// charmed reports whether one of the steps needs a hand whose gesture a charmer has yet to pick.
func (h State) charmed(hand duel.Hand, steps []Step) bool {
	for i, b := range h.Ahead[:min(len(steps), len(h.Ahead))] {
		if b.Spell == duel.CharmPerson && b.Gesture == duel.Unseen && (b.Hand != hand.Other() || steps[i].Both) {
			return true
		}
	}
	return false
}
