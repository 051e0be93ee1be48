package worstcase_test

// This file finds the true worst case under rules that take orders, by playing answers through the referee.

import (
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// scriptedPlayers implements the part of rules.Players that rules with orders use.
type scriptedPlayers struct {
	rules.Players
	answers [duel.MaxWizards + 1]duel.Answer
	rolls   [duel.MaxWizards + 1]loadedDice
}

func (s *scriptedPlayers) Gestures(wizard duel.ID) duel.Gestures { return s.answers[wizard].Gestures }

func (s *scriptedPlayers) Orders(wizard duel.ID) *duel.Orders { return s.answers[wizard].Orders }

func (s *scriptedPlayers) Confusion(wizard duel.ID) (duel.Hand, duel.Gesture) {
	return s.rolls[wizard].hand, s.rolls[wizard].gesture
}

// A menu holds what the wizards may answer in one set of gestures.
type menu struct {
	game    *rules.Game
	choices map[duel.ID]*duel.OrderChoices
}

func menuOf(game *rules.Game) menu {
	m := menu{game: game, choices: map[duel.ID]*duel.OrderChoices{}}
	for _, prompt := range game.OpenPrompts() {
		ask, _ := game.Question(prompt).Ask.(duel.AskGestures)
		m.choices[prompt.Wizard] = ask.Orders
	}
	return m
}

// offerTo returns the spells that some gestures complete for a wizard, if no mind spell changes them.
func (m menu) offerTo(wizard duel.ID, gestures duel.Gestures) spells.Offer {
	_, offer := m.game.Rules().Matcher().After(m.game.Being(wizard).Prefixes(), gestures, false)
	return offer
}

// victimOrders sends every monster that takes orders at one victim.
func victimOrders(choices *duel.OrderChoices, victim duel.ID) []duel.VictimOrder {
	var orders []duel.VictimOrder
	for _, monster := range choices.Monsters {
		orders = append(orders, duel.VictimOrder{Monster: monster, Victim: duel.Target{Being: victim}})
	}
	return orders
}

func pick[T any](rng *rand.Rand, options ...T) T { return options[rng.IntN(len(options))] }

// randomAnswer returns any legal answer for another wizard. It prefers gestures that complete spells, and an enemy
// prefers to aim at the viewer. A team-mate aims at nobody, and releases nothing.
func (m menu) randomAnswer(rng *rand.Rand, wizard duel.ID) duel.Answer {
	choices := m.choices[wizard]
	orders := &duel.Orders{Release: rng.IntN(2) == 0, Bank: duel.Hand(rng.IntN(3)), Extend: duel.Hand(rng.IntN(3))}
	answer := duel.Answer{Orders: orders}
	isFriend := m.game.AreAllies(wizard, viewer)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for range 4 {
			g := duel.Gesture(rng.IntN(int(duel.Unseen)))
			offer := m.offerTo(wizard, duel.Gestures{Left: g, Right: g})
			answer.Gestures = answer.Gestures.With(hand, g)
			if completed := offer.Of(hand) &^ spells.SetOf(duel.Shield); completed != 0 {
				spell := pick(rng, completed.List()...)
				orders.Spells = orders.Spells.With(hand, spell)
				if offer.Both.Has(spell) {
					answer.Gestures = duel.Gestures{Left: g, Right: g}
				}
				break
			}
		}
		target := pick(rng, duel.Target{Being: viewer}, duel.Target{Being: wizard}, pick(rng, choices.Targets...))
		if isFriend {
			target = duel.Target{}
		}
		orders.Subjects = orders.Subjects.With(hand, &target)
	}
	for _, bound := range choices.Bindings {
		r := randomRoll(rng)
		order := duel.BindingOrder{Subject: bound.Subject, Hand: r.hand, Gesture: r.gesture}
		orders.Bindings = append(orders.Bindings, order)
	}
	if isFriend {
		orders.Release = false
		return answer
	}
	orders.Victims = victimOrders(choices, viewer)
	if len(orders.Victims) > 0 && rng.IntN(4) == 0 {
		orders.Victims[rng.IntN(len(orders.Victims))].Victim = pick(rng, choices.Targets...)
	}
	return answer
}

func randomRoll(rng *rand.Rand) loadedDice {
	return loadedDice{hand: pick(rng, duel.Left, duel.Right), gesture: duel.Gesture(rng.IntN(int(duel.Unseen)))}
}

// lossIn returns what the viewer has lost in a game since the position.
func (p position) lossIn(game *rules.Game) int {
	hp := p.view.Being(viewer).HP
	if status := game.Statuses()[viewer-1]; status.State != duel.Dead {
		return max(0, hp-status.HP)
	}
	return hp
}

// sampledWorst returns the most that the viewer loses to so many random answers: in the coming set, and by the time
// that he gestures again.
func (p position) sampledWorst(rng *rand.Rand, samples int) (inSet, inAll int) {
	var game rules.Game
	first, players := menuOf(p.game), &scriptedPlayers{}
	for range samples {
		game.CopyFrom(p.game)
		game.SetDice(loadedDice{})
		for m := first; ; m = menuOf(&game) {
			for wizard := duel.ID(1); int(wizard) <= game.WizardCount(); wizard++ {
				players.rolls[wizard] = randomRoll(rng)
				if m.choices[wizard] != nil && wizard != viewer {
					players.answers[wizard] = m.randomAnswer(rng, wizard)
				}
			}
			players.answers[viewer] = duel.Answer{Gestures: p.move.Gestures, Orders: p.move.Orders}
			game.PlaySet(players)
			if m.game == p.game {
				inSet = max(inSet, p.lossIn(&game))
			}
			if _, phase := game.Turn(); game.Over() || phase == duel.NormalTurn || game.MakesGestures(viewer) {
				break
			}
		}
		inAll = max(inAll, p.lossIn(&game))
	}
	return inSet, inAll
}

// everyRoll returns each roll of Confusion, or each hand and gesture that a wizard can name for another.
func everyRoll() []loadedDice {
	var rolls []loadedDice
	for gesture := range duel.Unseen {
		rolls = append(rolls, loadedDice{duel.Left, gesture}, loadedDice{duel.Right, gesture})
	}
	return rolls
}

// everyAim returns the orders of a wizard who has made some gestures, with every choice of spells and subjects.
func (m menu) everyAim(wizard duel.ID, made duel.Gestures) []duel.Orders {
	offer, targets := m.offerTo(wizard, made), m.choices[wizard].Targets
	all := []duel.Orders{{}}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		var longer []duel.Orders
		for _, orders := range all {
			for spell := range offer.Of(hand).All {
				for i := range targets {
					orders.Spells = orders.Spells.With(hand, spell)
					orders.Subjects = orders.Subjects.With(hand, &targets[i])
					longer = append(longer, orders)
				}
			}
		}
		if longer != nil {
			all = longer
		}
	}
	return all
}

// exhaustiveWorst returns the most that the viewer loses in the coming set to a single enemy with no bank, over every
// gesture, spell, subject, banking, binding and roll.
func (p position) exhaustiveWorst() int {
	const enemy duel.ID = 2
	m, players := menuOf(p.game), &scriptedPlayers{}
	players.answers[viewer] = duel.Answer{Gestures: p.move.Gestures, Orders: p.move.Orders}
	var game rules.Game
	worst := 0
	play := func() {
		game.CopyFrom(p.game)
		game.SetDice(loadedDice{})
		game.PlaySet(players)
		worst = max(worst, p.lossIn(&game))
	}
	ownRolls := everyRoll()[:1]
	if own, _ := p.game.Being(viewer).Binding(); own.Spell == duel.Confusion || spells.BindsHand(own.Spell) {
		ownRolls = everyRoll()
	}
	for _, players.rolls[viewer] = range ownRolls {
		if m.choices[enemy] == nil {
			play()
			continue
		}
		for _, answer := range p.everyAnswer(m, enemy, players.rolls[viewer]) {
			players.answers[enemy], players.rolls[enemy] = answer.Answer, answer.roll
			play()
		}
	}
	return worst
}

// A rolledAnswer is an answer, with the roll that Confusion gives the wizard.
type rolledAnswer struct {
	duel.Answer
	roll loadedDice
}

// everyAnswer returns an enemy's answers for each pair of gestures that he can end up making. If he binds the viewer,
// he names the hand and the gesture of a roll.
func (p position) everyAnswer(m menu, enemy duel.ID, atViewer loadedDice) []rolledAnswer {
	binding, controller := p.game.Being(enemy).Binding()
	rolls := []loadedDice{{binding.Hand, binding.Gesture}}
	switch {
	case controller == viewer:
		ordered := rulesets.OrderedHandState(p.view, enemy, rulesets.HandState(p.view, enemy), p.move.Orders).Next()
		rolls = []loadedDice{{ordered.Hand, ordered.Gesture}}
	case controller == enemy || binding.Spell == duel.Confusion:
		rolls = everyRoll()
	}
	banks := []duel.Hand{duel.NoHand}
	if m.choices[enemy].CanBank {
		banks = append(banks, duel.Left, duel.Right)
	}
	victims := victimOrders(m.choices[enemy], viewer)
	var answers []rolledAnswer
	isTried := map[spells.Offer]bool{}
	for _, r := range rolls {
		binding.Hand, binding.Gesture = r.hand, r.gesture
		bindings := []duel.BindingOrder{
			{Subject: viewer, Hand: atViewer.hand, Gesture: atViewer.gesture},
			{Subject: enemy, Hand: r.hand, Gesture: r.gesture},
		}
		for i := range duel.Unseen * duel.Unseen {
			picked := duel.Gestures{Left: i / duel.Unseen, Right: i % duel.Unseen}
			made, _ := binding.Apply(picked)
			if isTried[m.offerTo(enemy, made)] {
				continue
			}
			isTried[m.offerTo(enemy, made)] = true
			for _, orders := range m.everyAim(enemy, made) {
				orders.Victims, orders.Bindings = victims, bindings
				for _, orders.Bank = range banks {
					answers = append(answers, rolledAnswer{duel.Answer{Gestures: picked, Orders: new(orders)}, r})
				}
			}
		}
	}
	return answers
}
