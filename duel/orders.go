package duel

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Target is a being, nobody, or whatever monster one of a wizard's hands summons in the current set of gestures.
type Target struct {
	Being ID
	// Hand is NoHand unless the target is a hand of the wizard Being.
	Hand Hand
}

// String returns the being's ID, followed by ".left" or ".right" for a hand.
func (t Target) String() string {
	if t.Hand == NoHand {
		return t.Being.String()
	}
	return t.Being.String() + "." + t.Hand.String()
}

// MarshalText returns the same text as String.
func (t Target) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (t *Target) UnmarshalText(text []byte) error {
	being, hand, isHand := strings.Cut(string(text), ".")
	*t = Target{}
	if err := t.Being.UnmarshalText([]byte(being)); err != nil || !isHand {
		return err
	}
	return t.Hand.UnmarshalText([]byte(hand))
}

// Orders are all that a wizard decides besides his gestures, under rules that take everything at once. He gives them
// before he knows what his hands really do, so an order that turns out not to apply is ignored. The zero Orders leaves
// everything to the usual answers.
type Orders struct {
	// Spells holds the spell that each hand should cast, or NoSpell for the usual one.
	Spells Pair[Spell] `json:"spells,omitzero"`
	// Subjects holds the subject of whatever each hand casts, or nil for the usual one. The left hand's serves for a
	// two-handed spell.
	Subjects Pair[*Target] `json:"subjects,omitzero"`
	// Release casts the banked spell, at the subject that it was banked with.
	Release bool `json:"release,omitzero"`
	// Bank and Extend are the hands whose spells Delayed Effect and Permanency take, or NoHand. Left stands for a
	// two-handed spell too.
	Bank   Hand `json:"bank,omitzero"`
	Extend Hand `json:"extend,omitzero"`
	// Victims holds at most one order for each monster.
	Victims []VictimOrder `json:"victims,omitempty"`
	// Bindings holds at most one order for each wizard.
	Bindings []BindingOrder `json:"bindings,omitempty"`
}

// A VictimOrder gives a monster its standing victim, if the wizard who gives the order is its master when it attacks.
type VictimOrder struct {
	Monster Target `json:"monster"`
	Victim  Target `json:"victim"`
}

// A BindingOrder names the hand of a wizard who is paralysed or charmed, and the gesture of a charmed hand. Without
// one, the left hand is bound, and a charmed hand does nothing.
type BindingOrder struct {
	Subject ID      `json:"subject"`
	Hand    Hand    `json:"hand"`
	Gesture Gesture `json:"gesture,omitzero"`
}

// OrderChoices says which [Orders] a wizard can give in one set of gestures.
type OrderChoices struct {
	// Targets lists the legal subjects and victims: the living beings, the hands that gesture, and nobody.
	Targets []Target `json:"targets"`
	// Monsters lists the monsters and the hands to which a victim may be given, whoever their masters are now. It is
	// empty in an extra turn.
	Monsters []Target `json:"monsters,omitempty"`
	// Bindings lists the wizards for whom this wizard names a hand, each with the spell that lets him.
	Bindings []AskHand `json:"bindings,omitempty"`
	// CanRelease, CanBank and CanExtend say that the wizard has a banked spell, a Delayed Effect and a Permanency.
	CanRelease bool `json:"canRelease,omitzero"`
	CanBank    bool `json:"canBank,omitzero"`
	CanExtend  bool `json:"canExtend,omitzero"`
}

// check returns the reason why orders are illegal, or nil if they are legal.
func (c *OrderChoices) check(orders *Orders) error {
	for hand := Left; hand <= Right; hand++ {
		if spell := orders.Spells.Of(hand); int(spell) >= len(spellIDs) {
			return fmt.Errorf("%v is not a spell", spell)
		}
		if subject := orders.Subjects.Of(hand); subject != nil && !slices.Contains(c.Targets, *subject) {
			return fmt.Errorf("the %v hand's spell cannot be aimed at %v", hand, subject)
		}
	}
	if orders.Bank > Right || orders.Extend > Right {
		return errors.New("a spell to bank or to make permanent is named by the left or the right hand")
	}
	if err := c.checkVictims(orders.Victims); err != nil {
		return err
	}
	return checkBindings(orders.Bindings)
}

func (c *OrderChoices) checkVictims(orders []VictimOrder) error {
	isOrdered := map[Target]bool{}
	for _, order := range orders {
		switch {
		case !slices.Contains(c.Monsters, order.Monster):
			return fmt.Errorf("%v takes no orders now", order.Monster)
		case !slices.Contains(c.Targets, order.Victim):
			return fmt.Errorf("%v cannot be sent at %v", order.Monster, order.Victim)
		case isOrdered[order.Monster]:
			return fmt.Errorf("%v is given two victims", order.Monster)
		}
		isOrdered[order.Monster] = true
	}
	return nil
}

func checkBindings(orders []BindingOrder) error {
	var isBound [MaxWizards + 1]bool
	for _, order := range orders {
		if !order.Subject.IsWizard() {
			return fmt.Errorf("%v has no hand to bind", order.Subject)
		}
		if isBound[order.Subject] {
			return fmt.Errorf("two hands are named for %v", order.Subject)
		}
		isBound[order.Subject] = true
		if err := errors.Join(checkLeftOrRight(order.Hand), checkGesture(order.Gesture)); err != nil {
			return err
		}
	}
	return nil
}
