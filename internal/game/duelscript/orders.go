package duelscript

// This file reads and plays a line of gestures under rules that take all of a wizard's orders at once.

import (
	"errors"
	"slices"
	"strings"

	"spellcast/duel"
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
func (p *setParser) parseTarget(text string) (duel.Target, error) {
	name, handName, isHand := strings.Cut(text, ".")
	if !isHand {
		being, err := p.seats.parseBeing(text)
		return duel.Target{Being: being}, err
	}
	wizard, err := p.seats.parseWizard(name)
	if err != nil {
		return duel.Target{}, err
	}
	hand, err := parseHand(handName)
	return duel.Target{Being: wizard, Hand: hand}, err
}

// playOrders is [runner.playSet] for these rules. It gives the referee every wizard's orders from a line.
func (r *runner) playOrders(set *gestureSet) error {
	r.answerer = newAnswerer(r.script.seats, set)
	r.game.Advance()
	forfeiters := r.forfeitersIn(set)
	for _, wizard := range forfeiters {
		if set.cells[wizard-1].idle {
			r.game.Forfeit(wizard)
		}
	}
	if err := r.checkWhoGestures(set); err != nil {
		return err
	}
	if err := r.answerOpenQuestions(); err != nil {
		return err
	}
	for _, wizard := range forfeiters {
		r.game.Forfeit(wizard)
	}
	r.recorder.addForfeitsToStep(forfeiters)
	r.game.Advance()
	for _, c := range r.answerer.set.choices {
		if r.hasApplied(c) {
			r.answerer.use(c.choiceKey)
		}
	}
	r.answerer.rejectUnusedChoices()
	return r.answerer.err
}

// forfeitersIn returns the wizards who forfeit in a line. Those who gesture in it come last, because a match plays on
// when it waits for none of them.
func (r *runner) forfeitersIn(set *gestureSet) []duel.ID {
	var bystanders, gesturers []duel.ID
	for i, cell := range set.cells {
		switch wizard := duel.ID(i + 1); {
		case !cell.forfeits || r.game.Forfeited(wizard):
		case r.game.MakesGestures(wizard):
			gesturers = append(gesturers, wizard)
		default:
			bystanders = append(bystanders, wizard)
		}
	}
	return slices.Concat(bystanders, gesturers)
}

// orders returns a wizard's orders in the line. It rejects a choice whose monster or target is not legal.
func (a *answerer) orders(wizard duel.ID, legal *duel.OrderChoices) *duel.Orders {
	orders := &duel.Orders{}
	for _, c := range a.set.choices {
		switch {
		case c.kind == choiceOrder && c.giver == wizard:
			monster := duel.Target{Being: c.being, Hand: c.hand}
			a.checkMonster(c, monster, legal)
			a.checkTarget(c, c.target, legal)
			orders.Victims = append(orders.Victims, duel.VictimOrder{Monster: monster, Victim: c.target})
		case c.being != wizard:
		case c.kind == choiceSpell:
			orders.Spells = orders.Spells.With(c.hand, c.spell)
		case c.kind == choiceSubject:
			a.checkTarget(c, c.target, legal)
			orders.Subjects = orders.Subjects.With(c.hand, &c.target)
		case c.kind == choiceRelease:
			orders.Release = true
		case c.kind == choiceBank:
			orders.Bank = c.answer.Hand
		case c.kind == choiceExtend:
			orders.Extend = c.answer.Hand
		}
	}
	for _, bound := range legal.Bindings {
		orders.Bindings = append(orders.Bindings, a.bindingOrder(bound.Subject))
	}
	return orders
}

// checkTarget rejects a choice if nothing can be aimed at its target in this line.
func (a *answerer) checkTarget(c choice, target duel.Target, legal *duel.OrderChoices) {
	switch {
	case slices.Contains(legal.Targets, target):
	case slices.Contains(legal.Targets, duel.Target{Being: target.Being}):
		a.reject(c, errors.New("that hand makes no gesture now"))
	default:
		a.reject(c, errors.New("the target is not in the duel"))
	}
}

// checkMonster rejects a choice if its monster takes no order in this line.
func (a *answerer) checkMonster(c choice, monster duel.Target, legal *duel.OrderChoices) {
	a.checkTarget(c, monster, legal)
	switch {
	case slices.Contains(legal.Monsters, monster):
	case len(legal.Monsters) == 0:
		a.reject(c, errors.New("monsters take no orders in an extra turn"))
	case monster.Being < duel.FirstMonster:
		a.reject(c, errors.New("only a monster takes orders"))
	default:
		a.reject(c, errors.New("an elemental takes no orders"))
	}
}

// bindingOrder returns what the line says, in any cell, of a wizard's bound hand and its gesture.
func (a *answerer) bindingOrder(subject duel.ID) duel.BindingOrder {
	order := duel.BindingOrder{Subject: subject, Hand: duel.Left}
	if i, ok := a.set.indexOf[choiceKey{kind: choiceBoundHand, being: subject}]; ok {
		order.Hand = a.set.choices[i].answer.Hand
	}
	if i, ok := a.set.indexOf[choiceKey{kind: choiceCharmedGesture, being: subject}]; ok {
		order.Gesture = a.set.choices[i].answer.Gesture
	}
	return order
}

// hasApplied reports whether an order came to anything in the line that has just been played. An order to a monster may
// lapse, if its giver gestures at all. A roll is not an order, and is counted when it is made.
func (r *runner) hasApplied(c choice) bool {
	switch c.kind {
	case choiceOrder:
		return r.game.MakesGestures(c.giver)
	case choiceSpell:
		return r.game.UseOfOrders(c.being).Spells.Of(c.hand)
	case choiceSubject:
		return r.game.UseOfOrders(c.being).Subjects.Of(c.hand)
	case choiceRelease:
		return r.game.UseOfOrders(c.being).Release
	case choiceBank:
		return r.game.UseOfOrders(c.being).Bank
	case choiceExtend:
		return r.game.UseOfOrders(c.being).Extend
	case choiceBoundHand:
		return r.game.UseOfOrders(c.being).BoundHand
	case choiceCharmedGesture:
		return r.game.UseOfOrders(c.being).CharmedGesture
	default:
		return false
	}
}
