package advice

import (
	"slices"

	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/threats"
)

// sicknessClaims says what the move of a quiet line does about the viewer's Disease or Poison. It returns nothing if he
// has neither, or if the move makes no difference to it.
func (x *explainer) sicknessClaims(quiet outcome) []Claim {
	you := x.view.You
	sickness, isSick := threats.SicknessOf(x.view)
	if _, falls := quiet.fall(you); !isSick || falls {
		return nil
	}
	next := quiet.view()
	if _, isStillSick := threats.SicknessOf(next); !isStillSick {
		return []Claim{{Kind: Cures, Line: quiet.line, Spell: sickness.Spell}}
	}
	if !threats.CanTimeAnswers(x.view, you) || !threats.CanTimeAnswers(next, you) {
		return nil
	}

	cure, canCure := sickness.SoonestCure(next)
	if !canCure {
		line := quiet.line.then(you, make([]Move, sickness.FatalTurn-x.view.Now().Turn)...)
		if _, couldCure := sickness.LatestCure(x.view); couldCure && line.play().isFatalTo(you) {
			return []Claim{{Kind: Succumbs, Line: line, Spell: sickness.Spell}}
		}
		return nil
	}
	line := quiet.line.then(you, make([]Move, cure.Wait)...)
	line = line.then(you, movesFor(cure.Spell, cure.Steps, cure.Hand, you)...)
	played := line.play()
	_, falls := played.fall(you)
	if _, isStillSick := threats.SicknessOf(played.view()); falls || isStillSick || !x.isBegun(cure) {
		return nil
	}
	return []Claim{{Kind: PreparesCure, Line: line, Spell: sickness.Spell, Answer: cure.Spell}}
}

// isBegun reports whether some of an answer's gestures have been made already.
func (x *explainer) isBegun(answer threats.Answer) bool {
	return !slices.ContainsFunc(rulesets.Of(x.view).Matcher().Sequences(answer.Spell), func(steps []hands.Step) bool {
		return slices.Equal(steps, answer.Steps)
	})
}
