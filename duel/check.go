package duel

import (
	"errors"
	"fmt"
	"slices"
)

// rejectFieldsOtherThan returns an error if the answer sets any field but the one that was asked for.
// The caller passes a copy of the answer that holds that field alone, and the field's name for the error.
func (a Answer) rejectFieldsOtherThan(asked Answer, name string) error {
	if a.Gestures != asked.Gestures || a.Gesture != asked.Gesture || a.Spells != asked.Spells ||
		a.Release != asked.Release || a.Hand != asked.Hand || a.Element != asked.Element ||
		len(a.Targets) != len(asked.Targets) || a.Orders != asked.Orders {
		return fmt.Errorf("this question takes only %q", name)
	}
	return nil
}

func checkGesture(g Gesture) error {
	if g > Knife {
		return fmt.Errorf("%v is not a gesture that a hand can make", g)
	}
	return nil
}

func checkLeftOrRight(h Hand) error {
	if h != Left && h != Right {
		return errors.New("the hand must be left or right")
	}
	return nil
}

func checkTargetCount(a Answer, want int) error {
	if len(a.Targets) != want {
		return fmt.Errorf("the number of targets must be %d, not %d", want, len(a.Targets))
	}
	return nil
}

// Check implements [Ask].
func (q AskGestures) Check(a Answer) error {
	// The gestures that cannot be made have the highest numbers, so one check covers both hands.
	if err := checkGesture(max(a.Gestures.Left, a.Gestures.Right)); err != nil {
		return err
	}
	if q.Orders == nil {
		return a.rejectFieldsOtherThan(Answer{Gestures: a.Gestures}, "gestures")
	}
	if a.rejectFieldsOtherThan(Answer{Gestures: a.Gestures, Orders: a.Orders}, "gestures") != nil {
		return errors.New(`this question takes only "gestures" and "orders"`)
	}
	if a.Orders == nil {
		return nil
	}
	return q.Orders.check(a.Orders)
}

// Check implements [Ask].
func (AskCharmedGesture) Check(a Answer) error {
	if err := checkGesture(a.Gesture); err != nil {
		return err
	}
	return a.rejectFieldsOtherThan(Answer{Gesture: a.Gesture}, "gesture")
}

// oneHandedSpells returns the spells that a hand completed by itself.
func (q AskSpells) oneHandedSpells(h Hand) []Spell {
	if h == Right {
		return q.Right
	}
	return q.Left
}

// Check implements [Ask].
func (q AskSpells) Check(a Answer) error {
	if err := a.rejectFieldsOtherThan(Answer{Spells: a.Spells}, "spells"); err != nil {
		return err
	}
	if a.Spells.Left == a.Spells.Right && slices.Contains(q.Both, a.Spells.Left) {
		return nil
	}
	for h := Left; h <= Right; h++ {
		switch s := a.Spells.Of(h); {
		case slices.Contains(q.Both, s):
			return fmt.Errorf("%v takes both hands", s)
		case s == NoSpell && len(q.oneHandedSpells(h)) > 0:
			return fmt.Errorf("the %v hand must cast a spell that it completed", h)
		case s != NoSpell && !slices.Contains(q.oneHandedSpells(h), s):
			return fmt.Errorf("the %v hand did not complete %v", h, s)
		}
	}
	if a.Spells == (Pair[Spell]{}) {
		return errors.New("a completed spell must be cast")
	}
	return nil
}

// Check implements [Ask].
func (AskRelease) Check(a Answer) error {
	return a.rejectFieldsOtherThan(Answer{Release: a.Release}, "release")
}

// Check implements [Ask].
func (q AskBank) Check(a Answer) error {
	leftToPermanency := q.OrExtend && a.Hand == NoHand
	if !leftToPermanency {
		if err := checkLeftOrRight(a.Hand); err != nil {
			return err
		}
		if q.Spells.Of(a.Hand) == NoSpell {
			return fmt.Errorf("the %v hand has no spell to bank", a.Hand)
		}
	}
	return a.rejectFieldsOtherThan(Answer{Hand: a.Hand}, "hand")
}

// Check implements [Ask].
func (AskExtend) Check(a Answer) error { return AskHand{}.Check(a) }

// Check implements [Ask].
func (q AskSubjects) Check(a Answer) error {
	if err := checkTargetCount(a, len(q.Aims)); err != nil {
		return err
	}
	for i, aim := range q.Aims {
		if !slices.Contains(aim.Legal, a.Targets[i]) {
			return fmt.Errorf("%v cannot be aimed at %v", aim.Spell, a.Targets[i])
		}
	}
	return a.rejectFieldsOtherThan(Answer{Targets: a.Targets}, "targets")
}

// Check implements [Ask].
func (AskElement) Check(a Answer) error {
	if !a.Element.IsElemental() {
		return fmt.Errorf("the element must be %v or %v", FireElemental, IceElemental)
	}
	return a.rejectFieldsOtherThan(Answer{Element: a.Element}, "element")
}

// Check implements [Ask].
func (AskHand) Check(a Answer) error {
	if err := checkLeftOrRight(a.Hand); err != nil {
		return err
	}
	return a.rejectFieldsOtherThan(Answer{Hand: a.Hand}, "hand")
}

// Check implements [Ask].
func (q AskVictims) Check(a Answer) error {
	if err := checkTargetCount(a, len(q.Orders)); err != nil {
		return err
	}
	for i, order := range q.Orders {
		if !slices.Contains(order.Legal, a.Targets[i]) {
			return fmt.Errorf("%v cannot be sent at %v", order.Monster, a.Targets[i])
		}
	}
	return a.rejectFieldsOtherThan(Answer{Targets: a.Targets}, "targets")
}
