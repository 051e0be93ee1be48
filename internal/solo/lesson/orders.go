package lesson

// This file lists a player's answers under rules that take all his orders with his gestures. Most legal orders come to
// nothing, such as a subject for a hand that casts no spell, and the lists leave those out.

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// answersWithGestures returns the player's answers that make the given gestures, with the usual orders first.
func answersWithGestures(p *position, ask duel.AskGestures, gestures duel.Gestures) []duel.Answer {
	if ask.Orders == nil {
		return []duel.Answer{{Gestures: gestures}}
	}
	var answers []duel.Answer
	for _, bindings := range bindingOrders(ask.Orders) {
		preview := previewSet(p, duel.Answer{Gestures: gestures, Orders: &bindings})
		for _, chosen := range preview.spellChoices() {
			base := bindings
			base.Spells = chosen
			for _, orders := range preview.completions(p, ask.Orders, base) {
				answers = append(answers, duel.Answer{Gestures: gestures, Orders: &orders})
			}
		}
	}
	return answers
}

// vary returns each of the orders with each of the values, which set puts into a copy of them.
func vary[T any](list []duel.Orders, values []T, set func(*duel.Orders, T)) []duel.Orders {
	varied := make([]duel.Orders, 0, len(list)*len(values))
	for _, orders := range list {
		for _, value := range values {
			changed := orders
			set(&changed, value)
			varied = append(varied, changed)
		}
	}
	return varied
}

// bindingOrders returns every way to name the bound hands and their gestures, as orders that hold nothing else.
func bindingOrders(choices *duel.OrderChoices) []duel.Orders {
	list := []duel.Orders{{}}
	for _, bound := range choices.Bindings {
		var options []duel.BindingOrder
		for hand := duel.Left; hand <= duel.Right; hand++ {
			for gesture := range duel.Unseen {
				if bound.Spell == duel.CharmPerson || gesture == duel.Nothing {
					options = append(options, duel.BindingOrder{Subject: bound.Subject, Hand: hand, Gesture: gesture})
				}
			}
		}
		list = vary(list, options, func(orders *duel.Orders, option duel.BindingOrder) {
			orders.Bindings = append(slices.Clip(orders.Bindings), option)
		})
	}
	return list
}

// A setPreview holds what follows from everyone's gestures in a set, whatever else the player orders.
type setPreview struct {
	// offer holds the spells that the player's hands complete.
	offer spells.Offer
	// summoners holds the other wizards' hands that cast a summons.
	summoners []duel.Target
}

// previewSet plays the current set of gestures in a copy of a position, with the player's answer.
func previewSet(p *position, answer duel.Answer) setPreview {
	var preview setPreview
	prefixes := p.referee.Being(playerWizard).Prefixes()
	trial := p.clone()
	_ = trial.answer(answer) // The answer holds only gestures and legal bindings.
	trial.advance(func(entry rules.Entry) {
		switch e := entry.Event.(type) {
		case duel.Gestured:
			if e.Wizard == playerWizard {
				_, preview.offer = p.referee.Rules().Matcher().After(prefixes, e.Gestures, false)
			}
		case duel.Cast:
			if e.Caster != playerWizard && spells.IsSummons(e.Spell) {
				preview.summoners = append(preview.summoners, handOf(e.Caster, e.Hand))
			}
		}
	})
	return preview
}

// handOf returns the target by which orders name the hand or hands that cast a spell.
func handOf(wizard duel.ID, hand duel.Hand) duel.Target {
	if hand == duel.BothHands {
		hand = duel.Left
	}
	return duel.Target{Being: wizard, Hand: hand}
}

// spellChoices returns every choice of spells from the offer, the usual choice first.
func (s setPreview) spellChoices() []spells.Pair {
	question := duel.Question{Ask: s.offer.Ask(), Usual: duel.Answer{Spells: s.offer.Usual()}}
	var choices []spells.Pair
	for _, answer := range spells.LegalAnswers(question, math.MaxInt16) {
		choices = append(choices, answer.Spells)
	}
	return choices
}

// completions returns every way to complete orders that so far name only the bindings and the spells.
func (s setPreview) completions(p *position, choices *duel.OrderChoices, base duel.Orders) []duel.Orders {
	casting := []duel.Hand{duel.Left, duel.Right}
	if s.offer.Both.Has(base.Spells.Left) {
		casting = casting[:1]
	}
	casting = slices.DeleteFunc(casting, func(hand duel.Hand) bool { return base.Spells.Of(hand) == duel.NoSpell })
	targets := slices.DeleteFunc(slices.Clone(choices.Targets), func(target duel.Target) bool {
		return target.Hand != duel.NoHand && !s.summons(target, base.Spells)
	})

	list := []duel.Orders{base}
	for _, hand := range casting {
		usual := duel.Target{Being: p.referee.UsualSubject(playerWizard, base.Spells.Of(hand))}
		list = vary(list, withFirst(targets, usual), func(orders *duel.Orders, target duel.Target) {
			orders.Subjects = orders.Subjects.With(hand, &target)
		})
	}
	for _, monster := range choices.Monsters {
		if slices.Contains(targets, monster) && mayServePlayer(p, monster, base.Spells) {
			victims := withFirst(targets, duel.Target{Being: opponentWizard})
			list = vary(list, victims, func(orders *duel.Orders, victim duel.Target) {
				orders.Victims = append(slices.Clip(orders.Victims), duel.VictimOrder{Monster: monster, Victim: victim})
			})
		}
	}
	handOrNone := append([]duel.Hand{duel.NoHand}, casting...)
	if choices.CanRelease {
		list = vary(list, []bool{false, true}, func(orders *duel.Orders, release bool) { orders.Release = release })
	}
	if choices.CanBank {
		list = vary(list, handOrNone, func(orders *duel.Orders, hand duel.Hand) { orders.Bank = hand })
	}
	if choices.CanExtend {
		list = vary(list, handOrNone, func(orders *duel.Orders, hand duel.Hand) { orders.Extend = hand })
	}
	return list
}

// summons reports whether a hand casts a summons, if the player casts the chosen spells.
func (s setPreview) summons(hand duel.Target, chosen spells.Pair) bool {
	if hand.Being == playerWizard {
		return spells.IsSummons(chosen.Of(hand.Hand))
	}
	return slices.Contains(s.summoners, hand)
}

// mayServePlayer reports whether a monster, or the monster that a hand summons, may be the player's when it attacks.
func mayServePlayer(p *position, monster duel.Target, chosen spells.Pair) bool {
	cast := p.readySpells() | spells.SetOf(chosen.Left, chosen.Right)
	if cast.Has(duel.CharmMonster) || cast.Has(duel.MagicMirror) {
		return true
	}
	return monster.Being == playerWizard || p.referee.Being(monster.Being).Master() == playerWizard
}

// withFirst returns a copy of the targets that begins with the given target.
func withFirst(targets []duel.Target, first duel.Target) []duel.Target {
	others := slices.DeleteFunc(slices.Clone(targets), func(target duel.Target) bool { return target == first })
	return slices.Insert(others, 0, first)
}
