package search

import (
	"cmp"
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/spells"
)

// An Assessment compares a move that was made with the best move that could have been made.
type Assessment struct {
	// Chance is the probability of winning before the move.
	Chance float64
	// Cost is how much likelier a win would have been after Better. It is never negative.
	Cost float64
	// Better is the move with the best chance, among the moves that the search would play.
	Better RatedMove
}

// Assess searches a set of gestures as [Advise] does, and weighs the move in which the viewer picked those gestures
// and cast those spells. The move is played against the foe's mixed strategy, so it does not matter what the foe went
// on to do.
func Assess(
	ctx context.Context, view *duel.View, options Options, picked duel.Gestures, casts []spells.AimedSpell,
) Assessment {
	made := moveFrom(view, picked, casts)
	advice := advise(ctx, view, options, &made)
	best := slices.MaxFunc(advice.Moves, func(a, b RatedMove) int {
		// Capping the shares makes a tie of all the moves that are played, and their chances then decide.
		byShare := cmp.Compare(min(a.Share, minShare), min(b.Share, minShare))
		return cmp.Or(byShare, cmp.Compare(a.Chance, b.Chance))
	})
	actual := advice.Moves[advice.indexOf(made)]
	return Assessment{Chance: advice.Chance, Cost: max(0, best.Chance-actual.Chance), Better: best}
}

// moveFrom describes the viewer's gestures and spells as a move of the search.
func moveFrom(view *duel.View, picked duel.Gestures, casts []spells.AimedSpell) nnet.Move {
	move := nnet.Move{Gestures: picked}
	for _, cast := range casts {
		casting := nnet.Casting{Spell: cast.Spell, Aim: aimAt(view, cast.Subject)}
		if cast.SubjectHand != duel.NoHand {
			casting.Aim = nnet.AtNewMonster
		}
		switch cast.Hand {
		case duel.NoHand:
			move.Release = casting
		case duel.Right:
			move.Right = casting
		default:
			move.Left = casting
		}
	}
	return move
}

// aimAt returns the aim that best describes a subject of the viewer's spell. A team-mate counts as the viewer himself.
func aimAt(view *duel.View, id duel.ID) nnet.Aim {
	subject := view.Being(id)
	switch {
	case subject == nil:
		return nnet.AtNobody
	case subject.State != duel.Alive:
		return nnet.AtCorpse
	case subject.Kind.IsElemental():
		return nnet.AtElemental
	case subject.Kind == duel.Wizard && spells.AreAllies(spells.RosterOf(view), view.You, id):
		return nnet.AtSelf
	case subject.Kind == duel.Wizard:
		return nnet.AtFoe
	case subject.Master == view.You:
		return nnet.AtOwnMonster
	default:
		return nnet.AtEnemyMonster
	}
}

// withFavourite puts a move first among a wizard's candidates, with a logit as high as any other's. The move is then
// sure to be shortlisted, and is searched as closely as the network's favourite.
func withFavourite(candidates []nnet.Candidate, move nnet.Move, wizard *nnet.Features) []nnet.Candidate {
	favourite := nnet.Candidate{Move: move}
	favourite.Prefixes, _ = wizard.After(move.Gestures)
	others := slices.DeleteFunc(candidates, func(c nnet.Candidate) bool { return c.Move == move })
	if len(others) > 0 {
		favourite.Logit = nnet.MaxLogit(others)
	}
	return append([]nnet.Candidate{favourite}, others...)
}
