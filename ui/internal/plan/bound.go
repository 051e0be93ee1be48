package plan

// This file says what a mind spell does, or may do, to the player's own gestures.

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// Binding returns the control that a mind spell has over the gestures being planned.
func (p *Plan) Binding() hands.Binding {
	if p.player.id() == duel.Nobody { // A spectator has no hands.
		return hands.Binding{}
	}
	binding := p.player.handState().Next()
	isUnnamed := spells.BindsHand(binding.Spell) && binding.Hand == duel.NoHand
	if isUnnamed && p.binder() == p.player.id() {
		order := p.bindingOrder(duel.AskHand{Spell: binding.Spell, Subject: p.player.id()})
		binding.Hand, binding.Gesture = order.Hand, order.Gesture
	}
	return binding
}

// binder returns the wizard who names the player's bound hand with his orders, or Nobody if none is known to.
func (p *Plan) binder() duel.ID {
	return rulesets.MindSpellNow(p.player.view, p.player.wizard()).Caster
}

// BoundHands returns the hands whose gesture a mind spell decides, so that the player need not pick it.
func (p *Plan) BoundHands() duel.Hand {
	switch binding := p.Binding(); binding.Spell {
	case duel.Amnesia:
		return duel.BothHands
	case duel.Fear:
		return duel.NoHand
	default:
		return binding.Hand
	}
}

// IsBoundHandUnknown reports whether the player must give all his orders without knowing which of his hands a mind
// spell will move.
func (p *Plan) IsBoundHandUnknown() bool {
	binding := p.Binding()
	movesOneHand := spells.BindsHand(binding.Spell) || binding.Spell == duel.Confusion
	return movesOneHand && binding.Hand == duel.NoHand && p.TakesOrders()
}

// MovesHandsTogether reports whether the player picks one gesture for both hands.
func (p *Plan) MovesHandsTogether() bool { return p.Binding().Spell == duel.Maladroitness }

// outcomes returns each thing that the hands may do if the player picks those gestures. If the bound hand is unknown,
// the first has the left hand bound and the second the right. A gesture that he cannot foresee is Unseen.
func (p *Plan) outcomes(picked duel.Gestures) []duel.Gestures {
	binding := p.Binding()
	asKnown, _ := binding.Apply(picked)
	if !p.IsBoundHandUnknown() {
		return []duel.Gestures{asKnown}
	}
	var outcomes []duel.Gestures
	for binding.Hand = duel.Left; binding.Hand <= duel.Right; binding.Hand++ {
		made, _ := binding.Apply(picked)
		outcomes = append(outcomes, made)
	}
	if spells.BindsHand(binding.Spell) && p.binder() == duel.Nobody { // An unseen caster may not be gesturing.
		outcomes = append(outcomes, asKnown)
	}
	return outcomes
}

// A Risk says how surely something will happen.
type Risk uint8

// The degrees of risk.
const (
	NoRisk Risk = iota
	Possible
	Certain
)

// SurrenderRisk says how surely some picked gestures come out as two palms. It is Possible only while
// [Plan.IsBoundHandUnknown].
func (p *Plan) SurrenderRisk(picked duel.Gestures) Risk {
	outcomes, binding := p.outcomes(picked), p.Binding()
	mayBeGivenPalm := p.IsBoundHandUnknown() && binding.Spell != duel.Paralysis && binding.MightSurrender(picked)
	switch {
	case !slices.ContainsFunc(outcomes, func(made duel.Gestures) bool { return !hands.IsSurrender(made) }):
		return Certain
	case mayBeGivenPalm, slices.ContainsFunc(outcomes, hands.IsSurrender):
		return Possible
	default:
		return NoRisk
	}
}

// WouldSurrender reports whether committing now would show both palms. If the player does not know which hand
// is paralysed, it also reports true when one of the two possibilities would show both palms.
func (p *Plan) WouldSurrender() bool {
	isSparedByBinding := p.IsBoundHandUnknown() && p.SurrenderRisk(p.picked) == NoRisk
	return p.AwaitsGestures() && p.Binding().WouldSurrender(p.picked) && !isSparedByBinding
}

// surrenderWarning warns that the picked gestures are, or may become, a surrender. It returns nil if they cannot.
func surrenderWarning(p *Plan) narrate.Phrase {
	binding := p.Binding()
	if binding.Spell != duel.Paralysis || !p.IsBoundHandUnknown() {
		return narrate.SurrenderWarning(binding, p.picked)
	}
	const ifTaken = "If Paralysis takes your %v hand, you show both palms and surrender."
	outcomes := p.outcomes(p.picked)
	switch ifLeft, ifRight := hands.IsSurrender(outcomes[0]), hands.IsSurrender(outcomes[1]); {
	case ifLeft && !ifRight:
		return narrate.Text(fmt.Sprintf(ifTaken, duel.Left))
	case ifRight && !ifLeft:
		return narrate.Text(fmt.Sprintf(ifTaken, duel.Right))
	case slices.ContainsFunc(outcomes, hands.IsSurrender):
		return narrate.SurrenderWarning(binding, p.picked)
	default:
		return nil
	}
}

// bindingNotice says what a mind spell does or may do to the player's gestures. It returns nil if none binds them.
func bindingNotice(p *Plan) narrate.Phrase {
	binding := p.Binding()
	spell := narrate.Spell(binding.Spell)
	paralysed := func(hand duel.Hand) narrate.Phrase {
		return emphasised(narrate.GestureName(binding.Rules.Paralysed(binding.Last.Of(hand))))
	}
	switch {
	case binding.Spell == duel.Paralysis && binding.Hand == duel.NoHand:
		return narrate.Format("{} may turn your left hand to {}, or your right to {}.",
			spell, paralysed(duel.Left), paralysed(duel.Right))
	case binding.Spell == duel.Paralysis:
		return narrate.Format("{} holds your "+binding.Hand.String()+" hand, at {}.", spell, paralysed(binding.Hand))
	case binding.Spell == duel.CharmPerson && binding.Hand == duel.NoHand:
		return narrate.Format("{} may turn either of your hands to any gesture.", spell)
	case binding.Spell == duel.Confusion:
		return narrate.Format("{} gives one of your hands a random gesture.", spell)
	case binding.Spell == duel.Maladroitness:
		return narrate.Format("{}: both your hands make the one gesture that you pick.", spell)
	case binding.Spell == duel.Amnesia && binding.Last == duel.Gestures{}:
		return narrate.Format("{} has no gestures to repeat, so your hands do nothing.", spell)
	case binding.Spell == duel.Amnesia:
		return narrate.Format("{} makes your hands repeat their last gestures.", spell)
	default:
		return nil
	}
}
