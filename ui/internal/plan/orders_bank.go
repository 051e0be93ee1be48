package plan

// This file holds the part of an ordersForm that concerns Delayed Effect, Permanency and the bank.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// wantedBank returns the hand whose spell the player has chosen to bank, or NoHand.
func (p *Plan) wantedBank() duel.Hand {
	if p.bankedHand == nil {
		return duel.NoHand
	}
	return *p.bankedHand
}

// claimableHands returns the hands whose planned spells Delayed Effect or Permanency can take. There are none unless
// that enchantment is waiting.
func (f ordersForm) claimableHands(enchantment duel.Spell) []duel.Hand {
	var claimable []duel.Hand
	for hand := duel.Left; hand <= duel.Right; hand++ {
		spell := f.chosen.Of(hand)
		canTake := f.legal.CanBank && spell != duel.Stab
		if enchantment == duel.Permanency {
			canTake = f.legal.CanExtend && f.plan.player.rules().Spells().IsExtendable(spell)
		}
		if canTake && castingHands(f.offer, f.chosen, hand) != duel.NoHand {
			claimable = append(claimable, hand)
		}
	}
	return claimable
}

// bankedHand returns the hand whose spell is banked, or NoHand.
func (f ordersForm) bankedHand() duel.Hand {
	if hand := f.plan.wantedBank(); slices.Contains(f.claimableHands(duel.DelayedEffect), hand) {
		return hand
	}
	return duel.NoHand
}

// extendedHand returns the hand whose spell is made permanent, or NoHand. A banked spell cannot be.
func (f ordersForm) extendedHand() duel.Hand {
	hand := f.plan.extendedHand
	if hand != f.bankedHand() && slices.Contains(f.claimableHands(duel.Permanency), hand) {
		return hand
	}
	return duel.NoHand
}

// claimFields returns the fields for Delayed Effect and for Permanency, each only if it can take a planned spell.
func (f ordersForm) claimFields() []Field {
	bank := func(hand duel.Hand) { f.plan.bankedHand = &hand }
	extend := func(hand duel.Hand) {
		f.plan.extendedHand = hand
		if hand == f.plan.wantedBank() {
			f.plan.bankedHand = nil
		}
	}
	return slices.Concat(
		f.claimField(Field{Key: "bank", Label: "Bank"}, duel.DelayedEffect, f.bankedHand(), bank),
		f.claimField(Field{Key: "extend", Label: "Make permanent"}, duel.Permanency, f.extendedHand(), extend),
	)
}

// claimField fills in the field for which spell an enchantment takes. It returns nil if there is none to take.
func (f ordersForm) claimField(field Field, enchantment duel.Spell, current duel.Hand, set func(duel.Hand)) []Field {
	claimable := f.claimableHands(enchantment)
	if len(claimable) == 0 {
		return nil
	}
	field.IsLastChance = slices.Contains(f.unusedLastChances(), enchantment)
	describe := func(hand duel.Hand) narrate.Phrase {
		switch {
		case hand == duel.NoHand:
			return narrate.Text("Nothing")
		case len(claimable) == 2 && f.chosen.Left == f.chosen.Right:
			return narrate.Format("The "+hand.String()+" {}", narrate.Spell(f.chosen.Of(hand)))
		default:
			return narrate.Spell(f.chosen.Of(hand))
		}
	}
	return []Field{picker[duel.Hand]{
		title:    spells.Name(enchantment) + " takes",
		values:   append([]duel.Hand{duel.NoHand}, claimable...),
		current:  current,
		describe: describe,
		set:      set,
	}.fill(field)}
}

func (f ordersForm) releases() bool { return f.legal.CanRelease && f.plan.release }

// bankedCast returns the cast that a release would make. Its subject was fixed when the spell was banked.
func (f ordersForm) bankedCast() orderedCast {
	wizard := f.plan.player.wizard()
	cast := orderedCast{spell: wizard.Bank}
	if f.plan.player.roster().IsAlive(wizard.BankSubject) {
		cast.subject.Being = wizard.BankSubject
	}
	return cast
}

// releaseFields returns the field for the banked spell, if there is one.
func (f ordersForm) releaseFields() []Field {
	if !f.legal.CanRelease {
		return nil
	}
	cast := f.bankedCast()
	describe := func(release bool) narrate.Phrase {
		if release {
			return narrate.Format("Release {}", f.describeCast(cast))
		}
		return narrate.Format("Keep {}", f.describeCast(cast))
	}
	field := picker[bool]{
		values:   []bool{false, true},
		current:  f.releases(),
		describe: describe,
		set:      func(release bool) { f.plan.release = release },
	}.fill(handField(duel.NoHand))
	field.IsLabelOptional = true
	if f.releases() {
		field.Aim = &Aim{From: duel.Target{Being: f.plan.player.id()}, To: cast.subject, Spell: cast.spell}
	}
	return []Field{field}
}

// unusedLastChances returns those of Delayed Effect and Permanency that run out after this turn, and take nothing.
func (f ordersForm) unusedLastChances() []duel.Spell {
	var unused []duel.Spell
	if f.plan.player.isInLastTurnOf(duel.DelayedEffect) && f.bankedHand() == duel.NoHand {
		unused = append(unused, duel.DelayedEffect)
	}
	if f.plan.player.isInLastTurnOf(duel.Permanency) && f.extendedHand() == duel.NoHand {
		unused = append(unused, duel.Permanency)
	}
	return unused
}

// LastChanceReminder says that the plan lets Delayed Effect or Permanency run out, or returns nil if it does not.
// It also reports whether a planned spell could be taken.
func (p *Plan) LastChanceReminder() (reminder narrate.Phrase, isUsable bool) {
	orders, ok := p.ordersForm()
	if !ok {
		return nil, false
	}
	unused := orders.unusedLastChances()
	if len(unused) == 0 {
		return nil, false
	}
	names := narrate.Spell(unused[0])
	if len(unused) > 1 {
		names = narrate.Format("{} and {}", names, narrate.Spell(unused[1]))
	}
	canTake := func(enchantment duel.Spell) bool { return len(orders.claimableHands(enchantment)) > 0 }
	return narrate.Format("This is the last turn to use your {}.", names), slices.ContainsFunc(unused, canTake)
}
