package search

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
)

// Steepness returns the factor that turns the network's advantage into the logarithm of one wizard's odds against
// another. It is lower if more than two wizards are alive, because in a crowd even a weak wizard counts for something.
func Steepness(crowded bool) float64 {
	if crowded {
		return 0.8
	}
	return 2
}

// evaluate returns the value of a position to the searcher's team, from -1 to 1, and reports whether the duel is
// over for that team.
func (t *tree) evaluate(g *rules.Game) (value float32, over bool) {
	leader := t.teamLeader(g)
	switch {
	case g.Drawn() && t.assumesShallowFoe():
		return -contempt, true
	case g.Drawn():
		return 0, true
	case g.Won(t.searcher):
		return 1, true
	case g.Over(), leader == duel.Nobody:
		return -1, true
	}

	steepness := Steepness(t.crowded)
	// A wizard's power is his odds against the leader, whose own power is therefore 1.
	// The team's chance of winning is its share of the total power.
	teamPower, totalPower := 1.0, 1.0
	var own, other nnet.Features
	own.Read(g, leader)
	for id := range livingWizards(g) {
		if id == leader {
			continue
		}
		other.Read(g, id)
		advantage := t.policy.network.Advantage(&other, &own)
		if t.house != nil {
			advantage = t.house.correctAdvantage(advantage, g, id, leader)
		}
		power := math.Exp(steepness * advantage)
		totalPower += power
		if t.crowded && g.AreAllies(leader, id) {
			teamPower += power
		}
	}
	return float32(2*teamPower/totalPower - 1), false
}

// teamLeader returns the wizard who chooses for the searcher's team: the searcher, or his next living team-mate if he
// has fallen, or Nobody if they all have.
func (t *tree) teamLeader(g *rules.Game) duel.ID {
	for i := range g.WizardCount() {
		id := duel.ID((int(t.searcher)-1+i)%g.WizardCount() + 1)
		if g.Being(id).State() == duel.Alive && g.AreAllies(t.searcher, id) {
			return id
		}
	}
	return duel.Nobody
}
