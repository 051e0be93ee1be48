package staged

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/dueltest"
	"spellcast/internal/reading"
	"spellcast/internal/rules"
)

// LongNames are eight names of 24 characters, in three alphabets.
var LongNames = []string{
	"Bartholomew the Unwashed", "Wilhelmina Featherstoneh", "Владимир Красное Солнышк", "Αριστοτέλης Παπαδόπουλος",
	"Morgana of the Misty Fen", "Sir Reginald Quince-Pott", "Esmerelda Nightingale II", "Oswald the Overconfident",
}

// Crowd returns a duel at the start of a turn, among wizards who keep up to
// that many monsters between them, cast all manner of spells, and never kill.
func Crowd(names []string, monsters, turn int) Position {
	p := Position{Setup: rules.Setup{Limit: 1000, Seed: 1}, Handover: AtTurn(turn)}
	for i, name := range names {
		p.Setup.Seats = append(p.Setup.Seats, duel.Seat{Name: name})
		share := (monsters + len(names) - 1 - i) / len(names)
		p.Players = append(p.Players, &Gentle{dueltest.NewPlayer(uint64(i)), share})
	}
	return p
}

// A Gentle wizard plays at random, but holds back whatever would end a life or the duel.
type Gentle struct {
	*dueltest.Player
	// Monsters is how many he keeps.
	Monsters int
}

// Answer implements [referee.Answerer].
func (g *Gentle) Answer(v *duel.View, q duel.Question) duel.Answer {
	a := g.Player.Answer(v, q)
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		hands := reading.HandsOf(v, v.You)
		made, _ := hands.Next().Apply(a.Gestures)
		offer := hands.After(made).Completed()
		unaimable := reading.SetOf(duel.FireStorm, duel.IceStorm, duel.DispelMagic, duel.SummonElemental)
		if (offer.Of(duel.Left)|offer.Right)&unaimable != 0 || hands.Next().MightSurrender(a.Gestures) {
			a.Gestures = duel.Gestures{}
		}
	case duel.AskSubjects:
		kept := 0
		for _, b := range v.Beings {
			if b.Master == v.You && b.State == duel.Alive {
				kept++
			}
		}
		for i, aim := range ask.Aims {
			subject := v.Being(q.Usual.Targets[i])
			if a.Targets[i] = q.Usual.Targets[i]; reading.IsSummons(aim.Spell) {
				kept++
			}
			if subject != nil && harmful(aim.Spell, subject) || reading.IsSummons(aim.Spell) && kept > g.Monsters {
				a.Targets[i] = aim.Legal[len(aim.Legal)-1]
			}
		}
	case duel.AskVictims:
		for i := range a.Targets {
			if victim := v.Being(q.Usual.Targets[i]); victim == nil || victim.HP < 15 || i > 0 {
				a.Targets[i] = duel.Nobody
			} else {
				a.Targets[i] = victim.ID
			}
		}
	}
	return a
}

func harmful(s duel.Spell, subject *duel.Being) bool {
	never := []duel.Spell{duel.FingerOfDeath, duel.Disease, duel.Poison, duel.CharmMonster, duel.MagicMirror, duel.Permanency}
	return slices.Contains(never, s) || reading.Damage(s) > 0 && subject.HP-reading.Damage(s) < 8
}
