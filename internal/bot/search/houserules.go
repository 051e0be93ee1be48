package search

// This file corrects the network under house rules. It was trained with every spell and with 15 hit points, so the
// further a duel is from that, the more the search relies on a simple estimate of its own.

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// These were tuned against the apprentice.
const (
	// familiarHP is the fewest starting hit points at which the network is fully trusted.
	familiarHP = 7
	// banDistrust turns the share of the spells that is banned into distrust.
	banDistrust = 2
	// maxDistrust is the largest share that the simple estimate can have.
	maxDistrust = 0.9
	// wholeLifeAdvantage is the advantage of having dealt all of a foe's hit points.
	wholeLifeAdvantage = 1.5
	// unfinishedDiscount multiplies the worth of a spell once for each gesture that it still needs.
	unfinishedDiscount = 0.6
	// sicknessHarm is the part of a wizard's life that Disease or Poison is taken to cost him at first. It grows to
	// the whole as his turns run out.
	sicknessHarm = 0.35
	// monsterAttacks is how many times a monster is expected to hit.
	monsterAttacks = 2
	// harmLogit is what a move's logit gains for dealing or stopping as much harm as a wizard has life.
	harmLogit = 8
	// distrustfulPositions is the fewest positions that are searched if the network cannot be trusted at all.
	distrustfulPositions = 300
)

// A houseModel is the simple estimate for one rule set. It measures harm as a part of a wizard's whole life.
type houseModel struct {
	ruleset *rulesets.Ruleset
	// distrust is the share that the estimate has beside the network, from 0 to maxDistrust.
	distrust float64
	// harm holds what each spell does to a wizard.
	harm [spells.Count]float64
	// threat holds the greatest discounted harm that a hand with each prefix is on its way to.
	threat [hands.PrefixCount]float64
}

// newHouseModel returns the model for a rule set, or nil if the network needs no correction there.
func newHouseModel(ruleset *rulesets.Ruleset) *houseModel {
	m := &houseModel{ruleset: ruleset, distrust: distrustOf(ruleset)}
	if m.distrust == 0 {
		return nil
	}
	for spell := range ruleset.Spells().All {
		m.harm[spell] = harmOf(spell, ruleset.StartingHP(duel.Wizard))
		for prefix := hands.Prefix(1); prefix < hands.PrefixCount; prefix++ {
			if ruleset.Matcher().Begins(prefix, spell) {
				needed := max(1, ruleset.Spells().Length(spell)-prefix.Len())
				m.threat[prefix] = max(m.threat[prefix], m.harm[spell]*math.Pow(unfinishedDiscount, float64(needed)))
			}
		}
	}
	return m
}

// distrustOf grows as the starting hit points fall, and with the share of the spells that is banned. A short spell
// counts for more than a long one, since it is cast more often.
func distrustOf(ruleset *rulesets.Ruleset) float64 {
	options := ruleset.Options()
	if options.HP == 0 && options.Banned == 0 {
		return 0
	}
	var banned, all float64
	table := options.Spells()
	for spell := range table.All {
		importance := 1 / float64(table.Length(spell))
		all += importance
		if options.Banned.Has(spell) {
			banned += importance
		}
	}
	frailty := float64(familiarHP-ruleset.StartingHP(duel.Wizard)) / familiarHP
	return min(maxDistrust, max(banDistrust*banned/all, frailty))
}

// harmOf returns the part of a wizard's life that a spell is expected to take, if he has that many hit points.
func harmOf(spell duel.Spell, hp int) float64 {
	damage := spells.Damage(spell)
	switch kind := spells.SummonedKind(spell); {
	case spell == duel.FingerOfDeath:
		damage = hp
	case spells.IsSickness(spell):
		return sicknessHarm
	case spells.IsStorm(spell), kind.IsElemental():
		return 0 // These harm the caster too.
	case kind != duel.Wizard:
		damage = kind.MaxHP() * monsterAttacks
	}
	return min(1, float64(damage)/float64(hp))
}

// minPositions returns the fewest positions that a search needs to make up for the network.
func (m *houseModel) minPositions() int { return int(m.distrust * distrustfulPositions) }

// correctAdvantage mixes the simple estimate into the network's advantage of a wizard over his foe.
func (m *houseModel) correctAdvantage(advantage float64, g *rules.Game, wizard, foe duel.ID) float64 {
	estimate := wholeLifeAdvantage * (m.strength(g, wizard) - m.strength(g, foe))
	return advantage + m.distrust*(estimate-advantage)
}

// strength returns what is left of a wizard's life, plus the harm that his hands and monsters are about to do.
func (m *houseModel) strength(g *rules.Game, id duel.ID) float64 {
	wizard := g.Being(id)
	life := float64(m.ruleset.StartingHP(duel.Wizard))
	strength := float64(wizard.HP())/life + m.threatOf(wizard.Prefixes())
	for spell, turnsLeft := range wizard.Enchantments {
		if spells.IsSickness(spell) {
			strength -= sicknessHarm + (1-sicknessHarm)/float64(1+turnsLeft)
		}
	}
	for monster := range g.Monsters {
		if monster.Master() == id && monster.State() == duel.Alive {
			strength += min(1, float64(monster.Kind().MaxHP()*monsterAttacks)/life)
		}
	}
	return strength
}

// threatOf returns the discounted harm that two hands are on their way to.
func (m *houseModel) threatOf(prefixes hands.Prefixes) float64 {
	return m.threat[prefixes.Left] + m.threat[prefixes.Right]
}

// correctLogits favours the moves that harm the foe or lead to harm, and those that defend against the foe's threat.
func (m *houseModel) correctLogits(candidates []nnet.Candidate, foe *nnet.Features) {
	defence := min(1, m.threatOf(foe.Prefixes))
	worth := func(c nnet.Casting) float64 {
		switch {
		case c.Aim == nnet.AtSelf && defensiveSpells.Has(c.Spell):
			return defence
		case c.Aim == nnet.DefaultAim(c.Spell):
			return m.harm[c.Spell]
		default:
			return 0
		}
	}
	for i := range candidates {
		c := &candidates[i]
		estimate := harmLogit * (m.threatOf(c.Prefixes) + worth(c.Left) + worth(c.Right))
		c.Logit += float32(m.distrust) * (float32(estimate) - c.Logit)
	}
}

var defensiveSpells = spells.SetOf(duel.Shield, duel.Protection, duel.CounterSpell, duel.MagicMirror, duel.DispelMagic)
