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

// Assess searches a set of gestures as [Advise] does, and weighs a move that the viewer played in it. The move is
// played against the foe's mixed strategy, so it does not matter what the foe went on to do. Its orders must name only
// hands that the viewer was asked to name.
func Assess(ctx context.Context, view *duel.View, options Options, played spells.PlannedTurn) Assessment {
	made := moveFrom(view, played)
	advice := advise(ctx, view, options, &made)
	best := slices.MaxFunc(advice.Moves, func(a, b RatedMove) int {
		// Capping the shares makes a tie of all the moves that are played, and their chances then decide.
		byShare := cmp.Compare(min(a.Share, minShare), min(b.Share, minShare))
		return cmp.Or(byShare, cmp.Compare(a.Chance, b.Chance))
	})
	actual := advice.Moves[advice.indexOf(made)]
	return Assessment{Chance: advice.Chance, Cost: max(0, best.Chance-actual.Chance), Better: best}
}

// moveFrom describes the viewer's gestures, spells and orders as a move of the search.
func moveFrom(view *duel.View, played spells.PlannedTurn) nnet.Move {
	move := nnet.Move{Gestures: played.Gestures}
	for _, cast := range played.Spells {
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
	if played.Orders != nil {
		return withOrders(view, move, played.Orders)
	}
	return move
}

// withOrders returns a move with what the viewer's orders decide besides his spells.
func withOrders(view *duel.View, move nnet.Move, orders *duel.Orders) nnet.Move {
	if move.Release.Spell != duel.NoSpell { // The spell was aimed when it was banked.
		move.Release.Aim = nnet.DefaultAim(move.Release.Spell)
	}
	if orders.Bank != duel.NoHand {
		canBank := view.Being(view.You).Under(duel.DelayedEffect, view.Now().Turn)
		banked := move.CastingOf(orders.Bank).Spell
		move.Banks = canBank && banked != duel.NoSpell && banked != duel.Stab
	}
	// A move names one hand for all the wizards whom it binds, so an enemy's comes before a team-mate's.
	for _, order := range orders.Bindings {
		if move.BoundHand == duel.NoHand || !spells.AreAllies(spells.RosterOf(view), view.You, order.Subject) {
			move.BoundHand = order.Hand
			move.ForcePalm = order.Gesture == duel.Palm
		}
	}
	move.HuntsMonsters = view.Now().Phase == duel.NormalTurn && huntsMonsters(view, move, orders.Victims)
	return move
}

// huntsMonsters reports whether any monster that the viewer has, or that a move summons, attacks a monster that is not
// his own after some orders.
func huntsMonsters(view *duel.View, move nnet.Move, orders []duel.VictimOrder) bool {
	victims := map[duel.Target]duel.ID{}
	for _, monster := range view.Beings {
		if monster.Master == view.You && monster.State == duel.Alive {
			victims[duel.Target{Being: monster.ID}] = monster.StandingVictim
		}
	}
	for _, order := range orders {
		_, isOwn := victims[order.Monster]
		if isOwn || order.Monster.Being == view.You && spells.IsSummons(move.CastingOf(order.Monster.Hand).Spell) {
			victims[order.Monster] = order.Victim.Being
		}
	}
	for _, victim := range victims {
		if aim := aimAt(view, victim); aim == nnet.AtEnemyMonster || aim == nnet.AtElemental {
			return true
		}
	}
	return false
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
