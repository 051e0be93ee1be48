package duelscript

// This file reads and plays a line of gestures under rules that take all of a wizard's orders at once.

import (
	"errors"
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// parseOrder parses one word of a wizard's cell.
func (p *setParser) parseOrder(wizard duel.ID, word string) (choice, error) {
	if name, value, ok := strings.Cut(word, "="); ok {
		return p.parseOrderAssignment(wizard, name, value)
	}
	name, targetName, ok := strings.Cut(word, "@")
	if !ok {
		return choice{}, errUnknownChoice
	}
	if strings.EqualFold(name, "release") {
		return choice{}, errors.New("under these rules a spell is aimed when it is banked")
	}
	target, err := p.parseTarget(targetName)
	if err != nil {
		return choice{}, err
	}
	if hand, err := parseHand(name); err == nil {
		return choice{choiceKey: choiceKey{kind: choiceSubject, being: wizard, hand: hand}, target: target}, nil
	}
	monster, err := p.parseTarget(name)
	if err != nil {
		return choice{}, errUnknownChoice
	}
	key := choiceKey{kind: choiceOrder, being: monster.Being, hand: monster.Hand, giver: wizard}
	return choice{choiceKey: key, target: target}, nil
}

// parseOrderAssignment parses a choice of the form NAME=VALUE. A confused monster's roll, such as "m1.roll=Bob", is the
// only one that the classic notation lacks.
func (p *setParser) parseOrderAssignment(wizard duel.ID, name, value string) (choice, error) {
	if monsterName, isRoll := strings.CutSuffix(strings.ToLower(name), ".roll"); isRoll {
		monster, err := p.seats.parseBeing(monsterName)
		if err != nil || monster < duel.FirstMonster {
			return choice{}, errUnknownChoice
		}
		victim, err := p.seats.parseBeing(value)
		key := choiceKey{kind: choiceVictim, being: monster}
		return choice{choiceKey: key, answer: duel.Answer{Targets: []duel.ID{victim}}}, err
	}
	c, err := p.parseAssignment(wizard, name, value)
	if err == nil && (c.kind == choiceElement || c.kind == choiceBank && c.answer.Hand == duel.NoHand) {
		return choice{}, errors.New("these rules have no such choice")
	}
	return c, err
}

// parseTarget parses a being, "nobody", or a wizard's hand such as "Bob.R".
func (p *setParser) parseTarget(text string) (rules.Target, error) {
	name, handName, isHand := strings.Cut(text, ".")
	if !isHand {
		being, err := p.seats.parseBeing(text)
		return rules.Target{Being: being}, err
	}
	wizard, err := p.seats.parseWizard(name)
	if err != nil {
		return rules.Target{}, err
	}
	hand, err := parseHand(handName)
	return rules.Target{Being: wizard, Hand: hand}, err
}

// playOrders gives the referee every wizard's orders from the current line, and plays the line to its end.
func (r *runner) playOrders() error {
	for len(r.game.OpenPrompts()) > 0 {
		wizard := r.game.OpenPrompts()[0].Wizard
		orders, err := r.ordersOf(wizard)
		if err != nil {
			return err
		}
		if err := r.game.GiveOrders(wizard, orders); err != nil {
			return err
		}
	}
	for i, cell := range r.answerer.set.cells {
		if cell.forfeits {
			r.game.Forfeit(duel.ID(i + 1))
		}
	}
	r.game.Advance()
	for _, c := range r.answerer.set.choices {
		if r.hasApplied(c) {
			r.answerer.use(c.choiceKey)
		}
	}
	r.answerer.rejectUnusedChoices()
	return r.answerer.err
}

// ordersOf returns a wizard's orders in the current line. The hand that a mind spell binds may be written in any cell,
// so every wizard's orders have all of those.
func (r *runner) ordersOf(wizard duel.ID) (rules.Orders, error) {
	set := r.answerer.set
	orders := rules.Orders{Gestures: set.cells[wizard-1].gestures, Bindings: bindingOrdersIn(set)}
	for _, c := range set.choices {
		var err error
		switch {
		case c.kind == choiceOrder && c.giver == wizard:
			order := rules.VictimOrder{Monster: rules.Target{Being: c.being, Hand: c.hand}, Victim: c.target}
			orders.Victims = append(orders.Victims, order)
			err = r.game.CheckVictimOrder(order)
		case c.being != wizard:
		case c.kind == choiceSpell:
			orders.Spells = orders.Spells.With(c.hand, c.spell)
		case c.kind == choiceSubject:
			orders.Subjects = orders.Subjects.With(c.hand, &c.target)
			err = r.game.CheckTarget(c.target)
		case c.kind == choiceRelease:
			orders.Release = true
		case c.kind == choiceBank:
			orders.Bank = c.answer.Hand
		case c.kind == choiceExtend:
			orders.Extend = c.answer.Hand
		}
		if err != nil {
			return rules.Orders{}, fmt.Errorf("%s: %w", c.word, err)
		}
	}
	return orders, nil
}

// bindingOrdersIn returns an order for each wizard, with whatever a line says of his bound hand and its gesture.
func bindingOrdersIn(set *gestureSet) []rules.BindingOrder {
	orders := make([]rules.BindingOrder, len(set.cells))
	for i := range orders {
		orders[i].Subject = duel.ID(i + 1)
	}
	for _, c := range set.choices {
		switch c.kind {
		case choiceBoundHand:
			orders[c.being-1].Hand = c.answer.Hand
		case choiceCharmedGesture:
			orders[c.being-1].Gesture = c.answer.Gesture
		default:
		}
	}
	return orders
}

// hasApplied reports whether an order came to anything in the line that has just been played. An order to a monster may
// lapse, if its giver gestures at all. A roll is not an order, and is counted when it is made.
func (r *runner) hasApplied(c choice) bool {
	switch c.kind {
	case choiceOrder:
		return r.game.MakesGestures(c.giver)
	case choiceRoll, choiceVictim:
		return false
	default:
	}
	use := r.game.UseOfOrders(c.being)
	return map[choiceKind]bool{
		choiceSpell:          use.Spells.Of(c.hand),
		choiceSubject:        use.Subjects.Of(c.hand),
		choiceRelease:        use.Release,
		choiceBank:           use.Bank,
		choiceExtend:         use.Extend,
		choiceBoundHand:      use.BoundHand,
		choiceCharmedGesture: use.CharmedGesture,
	}[c.kind]
}
