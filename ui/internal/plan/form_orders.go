package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// An ordersForm is the form for the player's gestures together with all his orders, under rules that take everything at
// once. The orders_*.go files hold its parts.
type ordersForm struct {
	plan  *Plan
	legal *duel.OrderChoices
	// offer holds the spells that the expected gestures complete, and chosen those of them that are planned.
	offer  spells.Offer
	chosen spells.Pair
	// targets lists the legal targets that are worth offering: it leaves out the hands that cannot summon.
	targets []duel.Target
}

func newOrdersForm(p *Plan, legal *duel.OrderChoices) ordersForm {
	f := ordersForm{plan: p, legal: legal, offer: p.expectedOffer()}
	f.chosen = p.Spells(f.offer)
	f.targets = slices.DeleteFunc(slices.Clone(legal.Targets), p.isIdleHand)
	return f
}

// ordersForm returns the form for the open question, if that question takes orders.
func (p *Plan) ordersForm() (ordersForm, bool) {
	for _, q := range p.open {
		if ask, ok := q.Ask.(duel.AskGestures); ok && ask.Orders != nil {
			return newOrdersForm(p, ask.Orders), true
		}
	}
	return ordersForm{}, false
}

// TakesOrders reports whether the duel's rules take all the player's orders with his gestures.
func (p *Plan) TakesOrders() bool { return p.player.rules().TakesOrders() }

func (f ordersForm) instruction() narrate.Phrase { return gesturesForm{plan: f.plan}.instruction() }

// answer names each spell that is planned. It names a subject only if that is not the usual one, because a named
// subject would also serve for whatever a mind spell made the hand cast instead.
func (f ordersForm) answer() duel.Answer {
	orders := &duel.Orders{
		Spells:   f.chosen,
		Release:  f.releases(),
		Bank:     f.bankedHand(),
		Extend:   f.extendedHand(),
		Victims:  f.victimOrders(),
		Bindings: f.bindingOrders(),
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		orders.Subjects = orders.Subjects.With(hand, f.namedSubject(hand))
	}
	return duel.Answer{Gestures: f.plan.picked, Orders: orders}
}

func (ordersForm) addTo(*duel.Plan) {}

// fields returns the fields with those first that the player is likeliest to need.
func (f ordersForm) fields() []Field {
	newMonsters, ownMonsters := f.newMonsters(), f.ownMonsters()
	return slices.Concat(
		f.handFields(),
		f.bindingFields(),
		f.victimFields(newMonsters),
		f.claimFields(),
		f.releaseFields(),
		f.victimFields(ownMonsters),
		f.otherMonsterFields(),
	)
}

// withOptionalTarget returns the field with one group, in which the player names one of the targets or else none.
// The first option names none, and has the given label. It calls set with nil.
func (f ordersForm) withOptionalTarget(field Field, none string, current *duel.Target, set func(*duel.Target)) Field {
	group := Group{Options: []Option{{Label: narrate.Text(none), Current: current == nil, Choose: func() { set(nil) }}}}
	for _, target := range f.targets {
		group.Options = append(group.Options, Option{
			Label:   describeTarget(f.plan.player.narrator(), target).Capitalised(),
			Current: current != nil && *current == target,
			Choose:  func() { set(&target) },
			Target:  target,
		})
	}
	field.Groups = []Group{group}
	return field
}

// chosenAmong returns the target that a map holds for a key, or nil if it holds none that is among the legal ones.
func chosenAmong[K comparable](chosen map[K]duel.Target, key K, legal []duel.Target) *duel.Target {
	if target, ok := chosen[key]; ok && slices.Contains(legal, target) {
		return &target
	}
	return nil
}

// setOrDelete stores a target in a map, or removes the key if the target is nil.
func setOrDelete[K comparable](chosen map[K]duel.Target, key K, target *duel.Target) {
	if target == nil {
		delete(chosen, key)
	} else {
		chosen[key] = *target
	}
}
