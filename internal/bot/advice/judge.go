package advice

import (
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/spells"
)

// isMistake reports whether a choice that gave away that much of a chance of winning was clearly worse than the best.
// The search's margin of error shrinks with the chance, which is small for every wizard in a crowd.
func isMistake(cost, chance float64) bool {
	const usualMargin, leastMargin = 0.03, 0.01
	return cost >= min(usualMargin, max(leastMargin, chance/4))
}

// An ExplainedMove is a move, with what it is good for.
type ExplainedMove struct {
	Move
	Reason Reason
}

// A Mistake is a move for which the search found a clearly better alternative.
type Mistake struct {
	// Cost is how much of the chance of winning the move gave away.
	Cost         float64
	Made, Better ExplainedMove
}

// JudgeMove weighs the gestures, spells and any Orders that the viewer played in his current set, by searching that
// many positions. It returns his chance of winning before the move, and a mistake unless the move was good enough.
func JudgeMove(
	ctx context.Context, view *duel.View, positions int, played Move,
) (chance float64, mistake *Mistake, err error) {
	defer recoverAsError(&err)
	assessment, err := bot.Assess(ctx, view, positions, played.planned())
	if err != nil || !isMistake(assessment.Cost, assessment.Chance) || aimsAtAlliedHand(view, played) {
		return assessment.Chance, nil, err
	}
	x := newExplainer(view, false)
	better := searchedMove(view, assessment.Better)
	return assessment.Chance, &Mistake{
		Cost:   assessment.Cost,
		Made:   ExplainedMove{Move: played, Reason: x.explain(played, played)},
		Better: ExplainedMove{Move: better, Reason: x.explain(better, played)},
	}, nil
}

// aimsAtAlliedHand reports whether a move aims a spell at a monster that the viewer's own side is about to summon. The
// search has no such move, and would take the spell to be wasted.
func aimsAtAlliedHand(view *duel.View, move Move) bool {
	return slices.ContainsFunc(move.Spells, func(aimed spells.AimedSpell) bool {
		return aimed.SubjectHand != duel.NoHand && spells.AreAllies(spells.RosterOf(view), view.You, aimed.Subject)
	})
}

// JudgeAttacks weighs the attacks that the viewer's monsters made, given his view once the spells of that set had
// landed. It compares the position after them with the position after the archmage's orders, and searches that many
// positions for each. The mistake is nil if the orders were good enough.
func JudgeAttacks(
	ctx context.Context, view *duel.View, positions int, orders []duel.PlannedVictim,
) (mistake *Mistake, err error) {
	defer recoverAsError(&err)
	quiet := quietLine(view, true)
	_, question := quiet.playUntilOrders()
	if question == nil {
		return nil, nil
	}
	played, better := Move{Victims: orders}, Move{Victims: ordersIn(*question, quickAnswer(ctx, view, *question))}
	afterPlayed, afterBetter := quiet.with(view.You, played).play(), quiet.with(view.You, better).play()
	cost, isCostly, err := compareOutcomes(ctx, afterPlayed, afterBetter, positions)
	if !isCostly {
		return nil, err
	}
	return &Mistake{
		Cost:   cost,
		Made:   ExplainedMove{Move: played, Reason: explainOrders(view, played)},
		Better: ExplainedMove{Move: better, Reason: explainOrders(view, better)},
	}, nil
}

// compareOutcomes returns how much of the chance of winning one outcome of the monsters' attacks gives away beside a
// better one, and reports whether that is a mistake. It searches that many positions for each.
func compareOutcomes(
	ctx context.Context, played, better outcome, positions int,
) (cost float64, isCostly bool, err error) {
	afterPlayed, afterBetter := played.view(), better.view()
	haveSameHP := func(a, b duel.Being) bool { return a.HP == b.HP }
	if slices.EqualFunc(afterPlayed.Beings, afterBetter.Beings, haveSameHP) {
		return 0, false, nil
	}

	playedChance, err := chanceIn(ctx, afterPlayed, positions)
	if err != nil {
		return 0, false, err
	}
	betterChance, err := chanceIn(ctx, afterBetter, positions)
	if err != nil {
		return 0, false, err
	}
	cost = betterChance - playedChance
	return cost, isMistake(cost, betterChance), nil
}

// chanceIn returns the viewer's chance of winning at the beginning of a set, or at the end of the duel. While his
// team fights on without him, it is taken to be 0.
func chanceIn(ctx context.Context, view *duel.View, positions int) (float64, error) {
	switch {
	case view.Over:
		return FinalChance(view), nil
	case view.Being(view.You).State != duel.Alive:
		return 0, nil
	default:
		assessment, err := bot.Assess(ctx, view, positions, spells.PlannedTurn{})
		return assessment.Chance, err
	}
}

// FinalChance returns the result of a finished duel as the viewer's chance of winning: 1, 0, or 0.5 for a draw.
func FinalChance(view *duel.View) float64 {
	switch {
	case slices.Contains(view.Winners, view.You):
		return 1
	case len(view.Winners) == 0:
		return 0.5
	default:
		return 0
	}
}
