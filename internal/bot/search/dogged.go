package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A perfect foe gives up a spell that can be stopped, so a perfect defence stops it only just often enough.
// People, and simple bots, press on. So the search always looks at the dogged move, which goes on with the
// longest spell that each hand has begun, and expects the foe to play it now with some chance.

// headway says how far a hand has come with a spell, which it may just have finished.
func headway(stage hands.Prefix, spell duel.Spell) int {
	return max(stage.Len(), spells.Length(spell))
}

// doggedMove returns the candidate that makes the most headway. The judge settles only which of those that are level.
func doggedMove(candidates []candidate) candidate {
	best, most := 0, float32(0)
	for i := range candidates {
		c := &candidates[i]
		left, right := headway(c.stages.Left, c.left.spell), headway(c.stages.Right, c.right.spell)
		if score := 2*float32(left*left+right*right) + c.appeal; i == 0 || score > most {
			best, most = i, score
		}
	}
	return candidates[best]
}

// shortlist returns the n most appealing candidates and the dogged one, and the index of that.
func shortlist(candidates []candidate, n int) (list []candidate, dogged int) {
	extra := doggedMove(candidates)
	list = foremost(candidates, n)
	if dogged = slices.IndexFunc(list, func(c candidate) bool { return c.move == extra.move }); dogged >= 0 {
		return list, dogged
	}
	return append(list, extra), len(list)
}

// doggedness returns the share of his turns in which a wizard is expected to press on, by how often he has when he was free to.
func doggedness(w *duel.Being) float32 {
	// These stand for what is thought of him before he has shown anything.
	pressed, chances := float32(2), float32(3)
	var state hands.Prefixes
	for _, move := range w.Moves {
		next, offer := state.After(unfogged(move.Gestures), false)
		for i, stages := range [2][2]hands.Prefix{{state.Left, next.Left}, {state.Right, next.Right}} {
			if hand := duel.Left + duel.Hand(i); stages[0].Len() >= 2 && !move.Forced.Includes(hand) && !foggy(move) {
				if chances++; headway(stages[1], offer.Of(hand).Longest()) > stages[0].Len() {
					pressed++
				}
			}
		}
		if state = next; move.Broken {
			state = hands.Prefixes{}
		}
	}
	return max(leastDogged, min(mostDogged, (pressed/chances-usualPressing)/(1-usualPressing)))
}

const (
	leastDogged, mostDogged = 0.1, 0.9
	// usualPressing is about the most that a good player presses on.
	usualPressing = 0.8
)
