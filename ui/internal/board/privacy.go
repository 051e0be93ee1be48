package board

import (
	"spellcast/duel"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/plan"
)

// privacy decides when the player's plan is hidden from other people at the same desktop. While
// [Options.HidePlan] is set, a plan is hidden once both gestures are picked, or once the player has left
// the window with the plan begun. Under rules that take all orders at once, even an untouched plan holds secrets,
// such as a banked spell's subject, so it is also hidden for as long as the window lacks the focus.
type privacy struct {
	options *Options
	view    *duel.View
	plan    *plan.Plan
	// revealed is true if the player has asked to see the hidden plan.
	revealed bool
	// unattended is true if the window has lost the focus since the player began the plan.
	unattended bool
	// unfocused is true while another window has the keyboard.
	unfocused bool
}

// hidesPlan reports whether the plan is hidden at the moment.
func (p *privacy) hidesPlan() bool {
	if !p.options.HidePlan || p.revealed || p.view.Over {
		return false
	}
	return p.unattended || p.unfocused && p.plan.TakesOrders() || p.plan.FilledHands() == duel.BothHands
}

// hidesLatestMove reports whether a wizard's latest gestures are hidden. That is needed only for the player's own,
// which the server sends back early, while the other wizards are still choosing their spells.
func (p *privacy) hidesLatestMove(wizard duel.ID) bool {
	if wizard != p.view.You || !p.hidesPlan() || !views.HasMoved(p.view, wizard) {
		return false
	}
	for _, other := range p.view.Wizards() {
		if other.ID != wizard && views.HasMoved(p.view, other.ID) {
			return false // The gestures have been shown to everyone.
		}
	}
	return true
}

func (p *privacy) reset() {
	p.revealed = false
	p.unattended = false
}

// blur hides a plan that has been begun, because the window has lost the focus.
func (p *privacy) blur() {
	p.revealed = false
	p.unattended = p.plan.IsBegun()
}

// reveal shows the plan if it is hidden.
func (p *privacy) reveal() {
	if p.hidesPlan() {
		p.revealed = true
	}
}

// conceal undoes reveal.
func (p *privacy) conceal() { p.revealed = false }

// togglePeek reveals a hidden plan, or hides a visible one. It also turns hiding on, except in a lesson or a replay.
func (p *privacy) togglePeek() {
	p.revealed = p.hidesPlan()
	p.options.HidePlan = p.options.Overlay == nil
}

// toggleHiding turns hiding on or off.
func (p *privacy) toggleHiding() {
	p.options.HidePlan = !p.options.HidePlan
	p.reset()
}
