package search

import (
	"cmp"
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// An Assessment weighs a move that was made against the others that could have been.
type Assessment struct {
	// Chance is that of winning before the move, and Cost how much of that Better would have kept and it did not.
	Chance, Cost float64
	Better       Choice
}

// Assess searches a set of gestures as Advise does, with one move more among the viewer's. That is
// judged against all that the foe should do, and so it does not matter what the foe went on to do.
func Assess(ctx context.Context, v *duel.View, e Options, picked duel.Gestures, shots []spells.AimedSpell) Assessment {
	made := move{gestures: picked}
	for _, shot := range shots {
		u := use{shot.Spell, aimAt(v, shot.Subject)}
		switch shot.Hand {
		case duel.NoHand:
			made.release = u
		case duel.Right:
			made.right = u
		default:
			made.left = u
		}
	}
	advice := advise(ctx, v, e, &made)
	better := slices.MaxFunc(advice.Choices, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(min(a.Share, leastShare), min(b.Share, leastShare)), cmp.Compare(a.Chance, b.Chance))
	})
	own := advice.Choices[slices.IndexFunc(advice.Choices, func(o Choice) bool { return o.move == made })]
	return Assessment{Chance: advice.Chance, Cost: max(0, better.Chance-own.Chance), Better: better}
}

func aimAt(v *duel.View, subject duel.ID) aim {
	roster := spells.RosterOf(v)
	switch b := v.Being(subject); {
	case b == nil:
		return atNobody
	case b.State != duel.Alive:
		return atFallen
	case b.Kind.IsElemental():
		return atElemental
	case b.Kind == duel.Wizard && spells.Allies(roster, v.You, subject):
		return atSelf
	case b.Kind == duel.Wizard:
		return atFoe
	case b.Master == v.You:
		return atPet
	default:
		return atBrute
	}
}

// including makes sure that a move is on the searcher's short list, and as closely looked into as his favourite.
func including(m move, own *stance, all []candidate) []candidate {
	c := candidate{move: m}
	c.stages, _ = own.Hands.After(m.gestures, own.SpentLightning)
	all = slices.DeleteFunc(all, func(other candidate) bool { return other.move == m })
	if len(all) > 0 {
		c.appeal = slices.MaxFunc(all, func(a, b candidate) int { return cmp.Compare(a.appeal, b.appeal) }).appeal
	}
	return append([]candidate{c}, all...)
}
