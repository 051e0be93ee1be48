package advice

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// maxClaimsBeforeGoals is how many claims about this turn leave room to say what the hands are heading for.
const maxClaimsBeforeGoals = 2

// An explainer finds the reasons for the viewer's moves in one position.
type explainer struct {
	view *duel.View
	// quiet is the line in which no wizard has a move yet.
	quiet Line
	// pursuits holds those of all the enemies.
	pursuits []pursuit
	// binding is the control that a mind spell has over the viewer's coming gestures, as the lines suppose it.
	binding hands.Binding
	doubt   Doubt
}

// newExplainer returns an explainer for the beginning of the view's current set, or for its monsters' attacks.
func newExplainer(view *duel.View, inMidSet bool) *explainer {
	x := &explainer{view: view, quiet: quietLine(view, inMidSet)}
	x.binding = rulesets.HandState(view, view.You).Next()
	if x.binding.Spell == duel.Confusion && x.binding.Gesture == duel.Unseen {
		x.doubt.MindSpell = duel.Confusion
	}
	for _, enemy := range enemyWizards(view) {
		x.pursuits = append(x.pursuits, pursuitsOf(x.quiet, enemy)...)
	}
	return x
}

// lineFor returns the line in which the viewer makes a move, and nobody else casts anything.
func (x *explainer) lineFor(move Move) Line { return x.quiet.with(x.view.You, move) }

// explain returns the reason for a move at the beginning of a set. Its defences are compared with those of a baseline.
func (x *explainer) explain(move, baseline Move) Reason {
	x = x.supposingBoundHand(move)
	quiet := x.lineFor(move).play()
	if made, _ := x.binding.Apply(move.Gestures); hands.IsSurrender(made) {
		surrender := Reason{Claims: []Claim{{Kind: Surrenders, Line: quiet.line}}}
		if x.doubt.SupposedHand != duel.NoHand {
			surrender.Doubt = x.doubt
		}
		return surrender
	}
	move = x.withUnplannedSpells(move, quiet)

	defences := x.defenceClaims(quiet, x.lineFor(baseline).play())
	casts := x.spellClaims(move, quiet)
	claims := slices.DeleteFunc(slices.Clone(casts), x.isNeedlessShield)
	if !slices.ContainsFunc(defences, isAboutThisTurn) {
		claims = slices.DeleteFunc(claims, x.isOwnShield) // A Palm is mostly made for the spells that it leads to.
	}
	sickness := x.sicknessClaims(quiet)
	claims = slices.Concat(x.restraintClaims(move), claims, sickness,
		x.guardClaims(move, baseline), x.boundHandClaims(move, quiet), defences)
	if slices.ContainsFunc(defences, func(c Claim) bool { return c.Kind == SavesLife }) {
		claims = withHitsLast(claims)
	}
	var goals []Claim
	if len(claims) <= maxClaimsBeforeGoals && len(sickness) == 0 { // Any other goal would distract from a cure.
		goals = x.goalClaims(quiet, claims)
	}
	if len(claims)+len(goals) == 0 {
		claims = casts
	}
	if len(claims)+len(goals) == 0 {
		claims = []Claim{{Kind: CastsNothing, Line: quiet.line}}
	}
	return Reason{Claims: slices.Concat(claims, x.victimClaims(move, quiet), goals), Doubt: x.doubt}
}

// withHitsLast returns the claims with those of Hits moved to the end.
func withHitsLast(claims []Claim) []Claim {
	var hits, others []Claim
	for _, c := range claims {
		if c.Kind == Hits {
			hits = append(hits, c)
		} else {
			others = append(others, c)
		}
	}
	return append(others, hits...)
}

// isAboutThisTurn reports whether a claim of defence concerns a spell or an attack that lands now.
func isAboutThisTurn(c Claim) bool { return c.Kind != Breaks && c.Kind != Prepares }

func (x *explainer) isOwnShield(c Claim) bool {
	return c.Kind == Casts && c.Spell == duel.Shield && c.Subject == x.view.You
}

// isNeedlessShield reports whether a claim is about a Shield at the viewer that fails. A Palm has to cast that Shield
// even if the viewer's other hand casts Counter-spell, and nothing is lost by it.
func (x *explainer) isNeedlessShield(c Claim) bool {
	return c.Kind == Wastes && c.Spell == duel.Shield && c.Subject == x.view.You
}

// goalClaims names the most urgent spell that each hand can go on to after the move of a quiet line. It leaves out
// any spell that one of the other claims names as an answer.
func (x *explainer) goalClaims(quiet outcome, others []Claim) []Claim {
	you := x.view.You
	state := rulesets.HandState(x.view, you)
	made, _ := x.binding.Apply(quiet.line.firstMove(you).Gestures)
	var claims []Claim
	isNamed := func(p hands.Prospect) bool {
		return p.Uncertain ||
			slices.ContainsFunc(others, func(c Claim) bool { return c.Answer == p.Spell }) ||
			slices.ContainsFunc(claims, func(c Claim) bool { return c.Spell == p.Spell })
	}
	after := state.After(made).WithoutSurrender()
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for _, goal := range hands.MostUrgent(slices.DeleteFunc(after.Prospects(hand), isNamed), 1) {
			subject := spells.UsualSubject(spells.RosterOf(x.view), you, goal.Spell)
			line := quiet.line.then(you, movesFor(goal.Spell, goal.Needs(), hand, subject)...)
			if countOwnCasts(line.play(), goal.Spell) > countOwnCasts(quiet, goal.Spell) {
				claims = append(claims, Claim{Kind: HeadsFor, Line: line, Spell: goal.Spell})
			}
		}
	}
	return claims
}

// countOwnCasts returns how many times the viewer cast or banked a spell.
func countOwnCasts(o outcome, spell duel.Spell) int {
	count := 0
	for cast := range eventsOf[duel.Cast](o) {
		if cast.Caster == o.line.View.You && cast.Spell == spell {
			count++
		}
	}
	for banked := range eventsOf[duel.Banked](o) {
		if banked.Wizard == o.line.View.You && banked.Spell == spell {
			count++
		}
	}
	return count
}

// boundHandClaims says what a move does with each hand that the viewer has charmed, or that its orders name.
func (x *explainer) boundHandClaims(move Move, quiet outcome) []Claim {
	if move.Orders != nil {
		return x.namedHandClaims(move.Orders, quiet)
	}
	var claims []Claim
	for _, wizard := range x.view.Wizards() {
		gesture, isCharmed := move.Charmed[wizard.ID]
		if !isCharmed {
			continue
		}
		hand := rulesets.HandState(x.view, wizard.ID).Next().Hand
		claims = append(claims, bindingClaim(quiet, wizard.ID, hand))
		if gesture == duel.Palm {
			claims = append(claims, x.trapClaims(quiet, wizard.ID, hand)...)
		}
	}
	return claims
}

// trapClaims returns a claim if another wizard, whose hand shows a palm in a quiet line, can be led to surrender.
func (x *explainer) trapClaims(quiet outcome, wizard duel.ID, charmed duel.Hand) []Claim {
	if wizard == x.view.You {
		return nil
	}
	trap := quiet.line.with(wizard, Move{Gestures: duel.Gestures{}.With(charmed.Other(), duel.Palm)})
	if fell, _ := trap.play().fall(wizard); fell.Cause != duel.CauseSurrender {
		return nil
	}
	return []Claim{{Kind: Traps, Line: trap, Wizard: wizard}}
}

// bindingClaim says what a hand that the viewer has bound did in an outcome.
func bindingClaim(o outcome, wizard duel.ID, hand duel.Hand) Claim {
	claim := Claim{Kind: BindsTooLate, Line: o.line, Wizard: wizard, Hand: hand}
	forced, wasForced := findEvent(o, func(e duel.Gestured) bool { return e.Wizard == wizard && e.Forced == hand })
	if wasForced {
		claim.Kind = Binds
		claim.Gesture = forced.Gestures.Of(hand)
	}
	return claim
}
