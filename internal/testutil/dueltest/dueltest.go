// Package dueltest provides random seats and random players for tests.
// Its players pursue real spells, since gestures picked blindly would seldom complete a long one.
package dueltest

import (
	"fmt"
	"math/rand/v2"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// wizardCounts lists the sizes of duel that Seats picks from. Small duels are the commonest.
var wizardCounts = []int{2, 2, 2, 3, 3, 4, 5, 8}

// Seats returns two to eight wizards, who are in teams about one time in three.
func Seats(rng *rand.Rand) []duel.Seat {
	seats := make([]duel.Seat, pick(rng, wizardCounts))
	inTeams := len(seats) > 2 && oneIn(rng, 2)
	for i := range seats {
		seats[i].Name = fmt.Sprintf("W%d", i+1)
		if inTeams {
			seats[i].Team = i % 3
		}
	}
	return seats
}

// A Player gives random legal answers for one wizard.
type Player struct {
	rng *rand.Rand
	// table holds the spells that the hands pursue.
	table *spells.Table
	// remaining holds, for the left hand and the right, the gestures still to make of the spell that the hand pursues.
	remaining [2]string
}

// NewPlayer returns a player whose answers depend only on the seed and the questions.
func NewPlayer(seed uint64) *Player { return NewPlayerOf(spells.Classic, seed) }

// NewPlayerOf is like [NewPlayer], for a player who pursues the spells of any rule set.
func NewPlayerOf(table *spells.Table, seed uint64) *Player {
	return &Player{rng: rand.New(rand.NewPCG(seed, 1)), table: table}
}

// RuleNames lists the rule sets that property tests play: the classic rules, the Warlocks rules with every combination
// of options, and each of the two with house rules.
var RuleNames = []duel.Rules{
	"",
	"warlocks", "warlocks,parafc", "warlocks,maladroit", "warlocks,parafdf", "warlocks,parafc,maladroit",
	"warlocks,parafc,parafdf", "warlocks,maladroit,parafdf", "warlocks,parafc,maladroit,parafdf",
	"classic,hp=22,ban=summon-goblin+finger-of-death+amnesia",
	"warlocks,parafc,maladroit,hp=9,ban=counter-spell+missile",
}

// Answer returns a legal answer. It ignores the view, which it takes only so that it can stand in for a bot.
func (p *Player) Answer(_ *duel.View, q duel.Question) duel.Answer {
	var answer duel.Answer
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		answer.Gestures = p.nextGestures()
		if ask.Orders != nil {
			answer.Orders = p.giveOrders(ask.Orders)
		}
	case duel.AskCharmedGesture:
		answer.Gesture = duel.Gesture(p.rng.IntN(int(duel.Unseen)))
	case duel.AskSpells:
		answer = p.chooseSpells(spells.OfferIn(ask), q.Usual)
	case duel.AskRelease:
		answer.Release = oneIn(p.rng, 3)
	case duel.AskBank:
		answer.Hand = pick(p.rng, []duel.Hand{duel.NoHand, duel.Left, duel.Right})
		if ask.Check(answer) != nil {
			answer = q.Usual
		}
	case duel.AskExtend, duel.AskHand:
		answer.Hand = p.pickHand()
	case duel.AskElement:
		answer.Element = pick(p.rng, []duel.Kind{duel.FireElemental, duel.IceElemental})
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			anySubject := pick(p.rng, aim.Legal)
			answer.Targets = append(answer.Targets, pick(p.rng, []duel.ID{q.Usual.Targets[i], anySubject}))
		}
	case duel.AskVictims:
		for _, order := range ask.Orders {
			answer.Targets = append(answer.Targets, pick(p.rng, order.Legal))
		}
	}
	return answer
}

func (p *Player) pickHand() duel.Hand { return pick(p.rng, []duel.Hand{duel.Left, duel.Right}) }

// chooseSpells mostly returns the usual answer, and one time in five picks one hand's spell at random.
func (p *Player) chooseSpells(offer spells.Offer, usual duel.Answer) duel.Answer {
	hand := p.pickHand()
	if !oneIn(p.rng, 5) {
		return usual
	}
	spell := pick(p.rng, append(offer.Of(hand).List(), duel.NoSpell))
	return duel.Answer{Spells: offer.Fill(spells.Pair{}.With(hand, spell))}
}

// giveOrders returns random legal orders, which often name a hand as a target.
func (p *Player) giveOrders(choices *duel.OrderChoices) *duel.Orders {
	anyHand := []duel.Hand{duel.NoHand, duel.Left, duel.Right}
	orders := &duel.Orders{Release: oneIn(p.rng, 3), Bank: pick(p.rng, anyHand), Extend: pick(p.rng, anyHand)}
	if oneIn(p.rng, 5) {
		orders.Spells = orders.Spells.With(p.pickHand(), p.pickSpell())
	}
	if oneIn(p.rng, 2) {
		orders.Subjects = orders.Subjects.With(p.pickHand(), new(pick(p.rng, choices.Targets)))
	}
	for _, monster := range choices.Monsters {
		if oneIn(p.rng, 4) {
			order := duel.VictimOrder{Monster: monster, Victim: pick(p.rng, choices.Targets)}
			orders.Victims = append(orders.Victims, order)
		}
	}
	for _, bound := range choices.Bindings {
		gesture := duel.Gesture(p.rng.IntN(int(duel.Unseen)))
		order := duel.BindingOrder{Subject: bound.Subject, Hand: p.pickHand(), Gesture: gesture}
		orders.Bindings = append(orders.Bindings, order)
	}
	return orders
}

// favouredSpells are pursued more often than the rest, because they matter only in combination with other spells.
var favouredSpells = []duel.Spell{
	duel.DelayedEffect, duel.Permanency, duel.Haste, duel.TimeStop, duel.Protection, duel.Paralysis,
}

// pickSpell returns the next spell for a hand to pursue.
func (p *Player) pickSpell() duel.Spell {
	spell := pick(p.rng, p.table.Set().List())
	if !oneIn(p.rng, 4) {
		return spell
	}
	if favoured := pick(p.rng, favouredSpells); p.table.Has(favoured) {
		return favoured
	}
	return spell
}

// pickSequence returns the gestures of the next spell for a hand to pursue.
func (p *Player) pickSequence() string {
	sequences := p.table.Sequences(p.pickSpell())
	if p.table == spells.Classic || len(sequences) == 1 {
		return sequences[0]
	}
	return pick(p.rng, sequences)
}

// nextGestures takes each hand one step further in its spell. It surrenders only one time in forty that it could.
func (p *Player) nextGestures() duel.Gestures {
	var letters [2]rune
	for hand := range p.remaining {
		if p.remaining[hand] == "" {
			p.remaining[hand] = p.pickSequence()
		}
		letters[hand] = rune(p.remaining[hand][0])
		p.remaining[hand] = p.remaining[hand][1:]
	}
	// A lower-case letter is a gesture of both hands, so the other hand has to give up its own spell.
	for hand, letter := range letters {
		if unicode.IsLower(letter) {
			other := 1 - hand
			letters[other] = letter
			p.remaining[other] = ""
			break
		}
	}
	gestures := Gestures(string(letters[:]))
	if hands.IsSurrender(gestures) && !oneIn(p.rng, 40) {
		gestures.Right = duel.Nothing
		p.remaining[1] = ""
	}
	return gestures
}

// Gestures parses the letters of the left hand's gesture and the right's, such as "SW". It panics on anything else.
func Gestures(letters string) duel.Gestures {
	if len(letters) != 2 {
		panic("not two gestures: " + letters)
	}
	var gestures duel.Gestures
	leftErr := gestures.Left.UnmarshalText([]byte(letters[:1]))
	rightErr := gestures.Right.UnmarshalText([]byte(letters[1:]))
	if leftErr != nil || rightErr != nil {
		panic("not two gestures: " + letters)
	}
	return gestures
}

func pick[T any](rng *rand.Rand, choices []T) T { return choices[rng.IntN(len(choices))] }

// oneIn returns true with a probability of 1/n.
func oneIn(rng *rand.Rand, n int) bool { return rng.IntN(n) == 0 }
