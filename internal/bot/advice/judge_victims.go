package advice

import (
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// JudgeVictims weighs the victims in a move with Orders, which the viewer played in his current set. [JudgeMove] takes
// it that his monsters attack enemies. If any attack nobody or his own side, JudgeVictims compares the move with one
// that sends them at his next opponent, and searches that many positions for each. The mistake is nil if that is no
// better.
func JudgeVictims(ctx context.Context, view *duel.View, positions int, played Move) (mistake *Mistake, err error) {
	defer recoverAsError(&err)
	x := newExplainer(view, false).supposingBoundHand(played)
	quiet := x.lineFor(played).play()
	corrected := *played.Orders
	corrected.Victims = x.withStandingVictims(played.Orders.Victims, quiet)
	hasStray := false
	for i, order := range corrected.Victims {
		if x.isNotEnemy(order.Victim) {
			corrected.Victims[i].Victim = duel.Target{Being: spells.NextOpponent(spells.RosterOf(view), view.You)}
			hasStray = true
		}
	}
	if !hasStray {
		return nil, nil
	}
	better := played
	better.Orders = &corrected
	afterBetter := x.lineFor(better).play()
	cost, isCostly, err := compareOutcomes(ctx, quiet, afterBetter, positions)
	madeClaims, betterClaims := x.victimClaims(played, quiet), x.victimClaims(better, afterBetter)
	if !isCostly || len(madeClaims) == 0 || len(betterClaims) == 0 {
		return nil, err
	}
	return &Mistake{
		Cost:   cost,
		Made:   ExplainedMove{Move: played, Reason: Reason{Claims: madeClaims, Doubt: x.doubt}},
		Better: ExplainedMove{Move: better, Reason: Reason{Claims: betterClaims, Doubt: x.doubt}},
	}, nil
}

// isNotEnemy reports whether a victim is nobody, or is on the viewer's own side.
func (x *explainer) isNotEnemy(victim duel.Target) bool {
	return !slices.Contains(spells.Enemies(spells.RosterOf(x.view), x.view.You), victim.Being)
}
