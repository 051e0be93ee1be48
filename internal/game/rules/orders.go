package rules

import (
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Target is a being, nobody, or whatever monster one of a wizard's hands summons in the current set of gestures.
type Target struct {
	Being duel.ID
	// Hand is NoHand unless the target is a hand of the wizard Being.
	Hand duel.Hand
}

// Orders are all that a wizard decides for one set of gestures, under rules that take them at once. He gives them
// before he knows what his hands really do, so an order that turns out not to apply is ignored.
type Orders struct {
	Gestures duel.Gestures
	// Spells holds the spell that each hand should cast, or NoSpell for the usual one.
	Spells spells.Pair
	// Subjects holds the subject of whatever each hand casts, or nil for the usual one. The left hand's serves for
	// a two-handed spell.
	Subjects duel.Pair[*Target]
	// Release casts the banked spell.
	Release bool
	// Bank and Extend are the hands whose spells Delayed Effect and Permanency take, or NoHand.
	Bank, Extend duel.Hand
	Victims      []VictimOrder
	Bindings     []BindingOrder
}

// A VictimOrder gives a monster its standing victim, if the wizard is its master when it attacks.
type VictimOrder struct{ Monster, Victim Target }

// A BindingOrder names the hand of a wizard who is paralysed or charmed, and the gesture of a charmed hand.
type BindingOrder struct {
	Subject duel.ID
	// Hand is NoHand for the usual hand, which is the left.
	Hand    duel.Hand
	Gesture duel.Gesture
}

// An OrderUse says which parts of a wizard's orders, and of others' orders about him, applied in a set of gestures.
type OrderUse struct {
	// Spells and Subjects say whose named spell was cast, and whose subject was needed.
	Spells, Subjects      duel.Pair[bool]
	Release, Bank, Extend bool
	// BoundHand and CharmedGesture say that another wizard's BindingOrder about this wizard was asked for.
	BoundHand, CharmedGesture bool
}

// givenOrders is a wizard's orders for the current set of gestures, and what has come of them so far.
type givenOrders struct {
	Orders
	use OrderUse
	// summoned holds the monster that each hand has summoned.
	summoned duel.Pair[duel.ID]
	// bankedAt is the target of the spell that has been banked, until the monsters have appeared.
	bankedAt Target
}

// askOrders begins a set of gestures by asking each wizard who takes part for his orders. An answer to that question
// gives only his gestures, and [Game.GiveOrders] gives the rest too.
func askOrders(g *Game) {
	clear(g.orders)
	g.gesturers = 0
	for b, w := range g.roster.actingWizards {
		g.gesturers |= only(b.id)
		w.move = move{}
		g.prompts.add(Prompt{Wizard: b.id, topic: topicGestures})
	}
}

// GiveOrders closes a wizard's open question with his orders. If they are illegal, it returns the reason and the
// question stays open. The game keeps the orders' slices and pointers, and never changes them.
func (g *Game) GiveOrders(wizard duel.ID, orders Orders) error {
	if !g.rules.TakesOrders() {
		return fmt.Errorf("the %v rules do not take all orders at once", g.rules)
	}
	if err := g.checkOrders(orders); err != nil {
		return err
	}
	prompt := Prompt{Wizard: wizard, topic: topicGestures}
	if err := g.Answer(prompt, duel.Answer{Gestures: orders.Gestures}); err != nil {
		return err
	}
	g.orders[wizard-1].Orders = orders
	return nil
}

// UseOfOrders returns which orders by or about a wizard have applied in the latest set of gestures.
func (g *Game) UseOfOrders(wizard duel.ID) OrderUse { return g.orders[wizard-1].use }

func (g *Game) checkOrders(orders Orders) error {
	var errs []error
	for _, subject := range []*Target{orders.Subjects.Left, orders.Subjects.Right} {
		if subject != nil {
			errs = append(errs, g.CheckTarget(*subject))
		}
	}
	for _, order := range orders.Victims {
		errs = append(errs, g.CheckVictimOrder(order))
	}
	for _, order := range orders.Bindings {
		if order.Hand > duel.Right || order.Gesture >= duel.Unseen {
			errs = append(errs, errors.New("a binding must name one hand, and a gesture that can be made"))
		}
	}
	if orders.Bank > duel.Right || orders.Extend > duel.Right {
		errs = append(errs, errors.New("a spell to bank or make permanent is named by one hand"))
	}
	return errors.Join(errs...)
}

// CheckTarget returns the reason why nothing can be aimed at a target in this set of gestures, or nil.
func (g *Game) CheckTarget(target Target) error {
	switch {
	case target == Target{}:
		return nil
	case !g.roster.has(target.Being) || !g.roster.IsAlive(target.Being):
		return errors.New("the target is not in the duel")
	case target.Hand != duel.NoHand && (target.Hand > duel.Right || !target.Being.IsWizard()):
		return errors.New("a target's hand must be the left or the right hand of a wizard")
	case target.Hand != duel.NoHand && !g.MakesGestures(target.Being):
		return errors.New("that hand makes no gesture now")
	default:
		return nil
	}
}

// CheckVictimOrder returns the reason why an order cannot be given to a monster in this set of gestures, or nil.
func (g *Game) CheckVictimOrder(order VictimOrder) error {
	if err := errors.Join(g.CheckTarget(order.Monster), g.CheckTarget(order.Victim)); err != nil {
		return err
	}
	switch monster := order.Monster; {
	case g.now.phase != duel.NormalTurn:
		return errors.New("monsters take no orders in an extra turn")
	case monster.Hand != duel.NoHand:
		return nil
	case monster.Being < duel.FirstMonster:
		return errors.New("only a monster takes orders")
	case g.roster.being(monster.Being).kind.IsElemental():
		return errors.New("an elemental takes no orders")
	default:
		return nil
	}
}

// resolveTarget returns the being that a target stands for, once this set's monsters have appeared.
func (g *Game) resolveTarget(target Target) duel.ID {
	if target.Hand == duel.NoHand {
		return target.Being
	}
	return g.orders[target.Being-1].summoned.Of(target.Hand)
}
