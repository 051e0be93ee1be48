package rules

// This file holds the question that asks a master whom his monsters attack. That question lists the legal victims
// of every attack, so its size is the number of attacks times the number of beings. The exported methods here let
// a caller answer it at a cost that grows only with the attacks.

import (
	"iter"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// IsForVictims reports whether the prompt asks a master whom his monsters attack.
func (p Prompt) IsForVictims() bool { return p.topic == topicVictims }

// AttacksOrderedBy yields the monster and the usual victim of each attack that a master is being asked to direct,
// in the order of the answer's targets.
func (g *Game) AttacksOrderedBy(master duel.ID) iter.Seq2[duel.ID, duel.ID] {
	return func(yield func(monster, usualVictim duel.ID) bool) {
		for _, a := range g.attacks {
			if a.orderedBy == master && !yield(a.monster, a.victim) {
				return
			}
		}
	}
}

// LegalVictims returns every being that a monster may be sent at, with Nobody last.
func (g *Game) LegalVictims(monster duel.ID) []duel.ID {
	return spells.LegalVictims(&g.roster, monster)
}

// IsLegalVictim reports whether [Game.LegalVictims] holds the victim, which may be any number.
func (g *Game) IsLegalVictim(monster, victim duel.ID) bool {
	return victim == duel.Nobody || victim != monster && g.roster.has(victim) && g.roster.IsAlive(victim)
}

// victimsQuestion returns the question that asks a master to direct his monsters' attacks.
func victimsQuestion(g *Game, master duel.ID) duel.Question {
	var ask duel.AskVictims
	var usual duel.Answer
	everybody := g.LegalVictims(duel.Nobody)
	for monster, usualVictim := range g.AttacksOrderedBy(master) {
		self := slices.Index(everybody, monster)
		legal := slices.Concat(everybody[:self], everybody[self+1:])
		ask.Orders = append(ask.Orders, duel.Order{Monster: monster, Legal: legal})
		usual.Targets = append(usual.Targets, usualVictim)
	}
	return duel.Question{Ask: ask, Usual: usual}
}

// checkVictims returns what the Check method of a master's victimsQuestion would. It checks the answer against
// a question whose lists hold only the victims that the answer names, where those are legal.
func checkVictims(g *Game, master duel.ID, answer duel.Answer) error {
	var ask duel.AskVictims
	for monster := range g.AttacksOrderedBy(master) {
		order := duel.Order{Monster: monster}
		i := len(ask.Orders)
		if i < len(answer.Targets) && g.IsLegalVictim(monster, answer.Targets[i]) {
			order.Legal = answer.Targets[i : i+1]
		}
		ask.Orders = append(ask.Orders, order)
	}
	return ask.Check(answer)
}

// recordVictims stores a legal answer to a master's victimsQuestion.
func recordVictims(g *Game, master duel.ID, victims []duel.ID) {
	for i := range g.attacks {
		if a := &g.attacks[i]; a.orderedBy == master {
			a.victim = victims[0]
			victims = victims[1:]
		}
	}
}
