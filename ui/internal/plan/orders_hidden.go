package plan

// This file words what a player is told while his plan is hidden from onlookers.

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// HiddenNotices returns what a player who gives all his orders at once should know while he cannot see them.
// The notices depend only on the position, and so give none of his choices away.
func (p *Plan) HiddenNotices() []narrate.Phrase {
	orders, ok := p.ordersForm()
	if !ok {
		return nil
	}
	var notices []narrate.Phrase
	if choices := orders.choicesBesidesSpells(); len(choices) > 0 {
		notices = append(notices, narrate.Text("You also choose: "+strings.Join(choices, ", ")+"."))
	}
	if spell := p.Binding().Spell; p.IsBoundHandUnknown() && spell != duel.Paralysis {
		notices = append(notices, narrate.Format("Under {}, a palm may become a surrender.", narrate.Spell(spell)))
	}
	return notices
}

// choicesBesidesSpells names the orders that the player can give whatever his gestures are.
func (f ordersForm) choicesBesidesSpells() []string {
	binds := func(spell duel.Spell) bool {
		return slices.ContainsFunc(f.legal.Bindings, func(ask duel.AskHand) bool { return ask.Spell == spell })
	}
	withDeadline := func(name string, enchantment duel.Spell) string {
		if f.plan.player.isInLastTurnOf(enchantment) {
			return name + " (last turn)"
		}
		return name
	}
	var names []string
	for _, choice := range []struct {
		isOpen bool
		name   string
	}{
		{binds(duel.Paralysis), "the paralysed hand"},
		{binds(duel.CharmPerson), "the charmed hand"},
		{f.legal.CanBank, withDeadline("what to bank", duel.DelayedEffect)},
		{f.legal.CanExtend, withDeadline("what to make permanent", duel.Permanency)},
		{f.legal.CanRelease, "when to release"},
		{len(f.ownMonsters()) > 0, "your monsters' victims"},
	} {
		if choice.isOpen {
			names = append(names, choice.name)
		}
	}
	return names
}
