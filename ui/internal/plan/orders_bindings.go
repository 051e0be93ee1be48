package plan

// This file holds the part of an ordersForm that concerns the wizards whom the player has paralysed or charmed.

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// bindingOrders returns an order for each wizard whose hand the player names.
func (f ordersForm) bindingOrders() []duel.BindingOrder {
	var orders []duel.BindingOrder
	for _, ask := range f.legal.Bindings {
		orders = append(orders, f.plan.bindingOrder(ask))
	}
	return orders
}

// bindingOrder returns the planned order about a wizard whom the player has paralysed or charmed.
func (p *Plan) bindingOrder(ask duel.AskHand) duel.BindingOrder {
	order := duel.BindingOrder{Subject: ask.Subject, Hand: p.handToBind(ask.Subject)}
	if ask.Spell == duel.CharmPerson {
		order.Gesture = p.charmedGestures[ask.Subject]
	}
	return order
}

// bindingFields returns a field for each wizard whose hand the player names.
func (f ordersForm) bindingFields() []Field {
	var fields []Field
	for _, ask := range f.legal.Bindings {
		field := handForm{plan: f.plan, ask: ask}.field()
		field.Label = "Paralyse"
		field.IsRequired = true
		if ask.Spell == duel.CharmPerson {
			field = f.withCharmedGesture(field, f.plan.bindingOrder(ask))
		}
		fields = append(fields, field)
	}
	return fields
}

// withCharmedGesture returns the field for a charmed hand with the choice of its gesture added.
func (f ordersForm) withCharmedGesture(field Field, order duel.BindingOrder) Field {
	gesture := charmForm{plan: f.plan, ask: duel.AskCharmedGesture{Subject: order.Subject, Hand: order.Hand}}.field()
	field.Label = "Charm"
	field.Value = narrate.Format("{}, to {}", field.Value, gesture.Value)
	field.Groups = append(field.Groups, gesture.Groups...)
	field.Groups[1].Title = "It makes"
	return field
}
