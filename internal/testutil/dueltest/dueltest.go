// Package dueltest plays random duels for tests. Its wizards pursue real
// spells, since gestures picked blindly would seldom finish a long one.
package dueltest

import (
	"fmt"
	"math/rand/v2"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// Seats returns two to eight wizards, who are in teams about one time in three.
func Seats(rng *rand.Rand) []duel.Seat {
	seats := make([]duel.Seat, []int{2, 2, 2, 3, 3, 4, 5, 8}[rng.IntN(8)])
	teams := len(seats) > 2 && rng.IntN(2) == 0
	for i := range seats {
		if seats[i].Name = fmt.Sprintf("W%d", i+1); teams {
			seats[i].Team = i % 3
		}
	}
	return seats
}

// A Player gives random legal answers for one wizard.
type Player struct {
	rng *rand.Rand
	// queue is what each hand has still to do of the spell that it pursues.
	queue [2]string
}

// NewPlayer returns a player whose answers depend only on the seed and the questions.
func NewPlayer(seed uint64) *Player { return &Player{rng: rand.New(rand.NewPCG(seed, 1))} }

// Answer returns a legal answer. It takes a view only so that it can stand in for a bot.
func (p *Player) Answer(_ *duel.View, q duel.Question) duel.Answer {
	var a duel.Answer
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		a.Gestures = p.gestures()
	case duel.AskCharmedGesture:
		a.Gesture = duel.Gesture(p.rng.IntN(int(duel.Unseen)))
	case duel.AskSpells:
		offer, hand := spells.OfferIn(ask), p.hand()
		if a = q.Usual; p.rng.IntN(5) == 0 {
			a.Spells = offer.Fill(spells.Pair{}.With(hand, pick(p, append(offer.Of(hand).List(), duel.NoSpell))))
		}
	case duel.AskRelease:
		a.Release = p.rng.IntN(3) == 0
	case duel.AskBank:
		if a.Hand = duel.Hand(p.rng.IntN(3)); ask.Check(a) != nil {
			a = q.Usual
		}
	case duel.AskExtend, duel.AskHand:
		a.Hand = p.hand()
	case duel.AskElement:
		a.Element = pick(p, []duel.Kind{duel.FireElemental, duel.IceElemental})
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			a.Targets = append(a.Targets, pick(p, []duel.ID{q.Usual.Targets[i], pick(p, aim.Legal)}))
		}
	case duel.AskVictims:
		for _, order := range ask.Orders {
			a.Targets = append(a.Targets, pick(p, order.Legal))
		}
	}
	return a
}

func pick[T ~uint8 | ~int](p *Player, from []T) T { return from[p.rng.IntN(len(from))] }

func (p *Player) hand() duel.Hand { return pick(p, []duel.Hand{duel.Left, duel.Right}) }

// rare are spells that only matter in company, and so are pursued more often.
var rare = []duel.Spell{duel.DelayedEffect, duel.Permanency, duel.Haste, duel.TimeStop, duel.Protection, duel.Paralysis}

func (p *Player) gestures() duel.Gestures {
	var letters [2]rune
	for i := range p.queue {
		if p.queue[i] == "" {
			spell := duel.Shield + duel.Spell(p.rng.IntN(int(duel.Stab)))
			if p.rng.IntN(4) == 0 {
				spell = pick(p, rare)
			}
			p.queue[i] = spells.Sequences(spell)[0]
		}
		letters[i], p.queue[i] = rune(p.queue[i][0]), p.queue[i][1:]
	}
	for i, letter := range letters {
		if unicode.IsLower(letter) {
			letters[1-i], p.queue[1-i] = letter, ""
			break
		}
	}
	g := Gestures(string(letters[:]))
	if hands.Surrenders(g) && p.rng.IntN(40) > 0 {
		g.Right, p.queue[1] = duel.Nothing, ""
	}
	return g
}

// Gestures reads two letters, such as "SW". It panics on anything else.
func Gestures(letters string) (g duel.Gestures) {
	if len(letters) != 2 || g.Left.UnmarshalText([]byte(letters[:1])) != nil || g.Right.UnmarshalText([]byte(letters[1:])) != nil {
		panic("not two gestures: " + letters)
	}
	return g
}
