package main

import (
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

const (
	// openingTurn is the number of the turn in which every duel of self-play begins.
	openingTurn = 10
	// turnLimit is so far off that no duel is drawn by reaching it.
	turnLimit = 1000
	// fullDuelSets and shortDuelSets are the most sets of gestures played from the normal start, and from a random one.
	fullDuelSets, shortDuelSets = 70, 12
	// duelsPerCrowd is how many duels there are for each that has more than two wizards, which costs far more to play.
	duelsPerCrowd = 30
)

// crowdTeams lists the team of each wizard, for each kind of duel that has more than two. 0 is no team.
var crowdTeams = [][]int{{1, 2, 1, 2}, {1, 1, 2, 2}, {1, 2, 1, 2}, {0, 0, 0}, {0, 0, 0, 0}}

// randomOpening returns the position in which a duel begins, and the most sets of gestures to play from there.
// Good players seldom let a rare spell through, so most duels are short ones from a random position, in which such a
// spell may have landed already.
func randomOpening(rng *rand.Rand, ruleset *rulesets.Ruleset) (game *rules.Game, maxSets int) {
	teams := []int{0, 0}
	if oneIn(rng, duelsPerCrowd) {
		teams = pick(rng, crowdTeams)
	}
	started := duel.Started{Limit: turnLimit, Rules: ruleset.Name()}
	for _, team := range teams {
		started.Seats = append(started.Seats, duel.Seat{Team: team})
	}
	view := &duel.View{}
	apply(view, started)
	apply(view, duel.TurnBegan{Turn: openingTurn})

	secrets := make([]rules.Secrets, len(teams))
	if len(teams) == 2 && oneIn(rng, 3) {
		return rules.FromView(view, secrets), fullDuelSets
	}
	for i := range secrets {
		secrets[i] = randomiseWizard(rng, view, duel.ID(i+1))
	}
	if len(teams) > 2 && oneIn(rng, 3) {
		// A wizard has fallen, and has left a monster behind.
		fallen := duel.ID(1 + rng.IntN(len(teams)))
		summon(view, fallen, duel.Goblin+duel.Kind(rng.IntN(int(duel.Giant-duel.Goblin)+1)))
		apply(view, duel.Fell{Being: fallen, State: duel.Dead})
		secrets[fallen-1] = rules.Secrets{}
	}
	return rules.FromView(view, secrets), shortDuelSets
}

// apply applies an event that has been made up here, and is valid by construction.
func apply(view *duel.View, event duel.Event) { _ = view.Apply(event) }

// randomiseWizard gives a wizard in a view random hit points, enchantments and monsters, and returns random secrets.
func randomiseWizard(rng *rand.Rand, view *duel.View, wizard duel.ID) rules.Secrets {
	ruleset := rulesets.Of(view)
	secrets := randomHands(rng, ruleset)
	secrets.SpentLightning = oneIn(rng, 5)
	secrets.BoundHand = randomHand(rng)

	const minHP = 4
	maxHP := ruleset.StartingHP(duel.Wizard)
	apply(view, duel.HealthChanged{Being: wizard, HP: min(maxHP, minHP+rng.IntN(maxHP))})
	for oneIn(rng, 3) {
		apply(view, duel.Enchanted{Subject: wizard, Effect: randomEffect(rng, ruleset)})
	}
	if ruleset.TakesOrders() && oneIn(rng, 2) { // This counts only if the wizard is paralysed.
		apply(view, duel.CarriedOver{Being: wizard, HeldHand: secrets.BoundHand})
	}
	for oneIn(rng, 5) {
		summon(view, wizard, duel.Goblin+duel.Kind(rng.IntN(int(duel.IceElemental-duel.Goblin)+1)))
	}
	if oneIn(rng, 15) {
		secrets.Bank = randomSpell(rng, ruleset, allButStab)
		secrets.BankSubject = spells.UsualSubject(spells.RosterOf(view), wizard, secrets.Bank)
	}
	return secrets
}

// summon adds a monster to a view.
func summon(view *duel.View, master duel.ID, kind duel.Kind) {
	summoned := duel.Summoned{Monster: duel.FirstMonster + duel.ID(len(view.Beings)-len(view.Wizards())), Kind: kind}
	if !kind.IsElemental() {
		summoned.Master = master
		summoned.StandingVictim = spells.NextOpponent(spells.RosterOf(view), master)
	}
	apply(view, summoned)
}

// randomHands returns secrets in which each hand is part of the way through a random spell. Now and then the wizard's
// enemies have missed three of those sets of gestures, as they do while he is invisible.
func randomHands(rng *rand.Rand, ruleset *rulesets.Ruleset) rules.Secrets {
	begun := [2][]hands.Step{randomUnfinishedSpell(rng, ruleset), randomUnfinishedSpell(rng, ruleset)}
	// Make the gestures of both hands so that they end in the same set.
	var secrets rules.Secrets
	var fogBegan, fogEnded int
	if oneIn(rng, 12) {
		fogBegan = 1 + rng.IntN(6)
		fogEnded = fogBegan - 3
	}
	for setsAgo := max(len(begun[0]), len(begun[1])); setsAgo > 0; setsAgo-- {
		var made duel.Gestures
		for i, steps := range begun {
			if setsAgo > len(steps) {
				continue
			}
			step := steps[len(steps)-setsAgo]
			hand := duel.Left + duel.Hand(i)
			if step.Both {
				hand = duel.BothHands
			}
			made = made.With(hand, step.Gesture)
		}
		secrets.Prefixes, _ = ruleset.Matcher().After(secrets.Prefixes, made, false)
		secrets.Last = made
		if fogEnded < setsAgo && setsAgo <= fogBegan {
			made = hands.UnseenGestures
		}
		secrets.Seen = secrets.Seen.After(made)
	}
	return secrets
}

// randomUnfinishedSpell returns the first gestures of a random spell, which may be none but are never all.
// Long spells and Paralysis are the likelier.
func randomUnfinishedSpell(rng *rand.Rand, ruleset *rulesets.Ruleset) []hands.Step {
	spell := spells.SetOf(randomSpell(rng, ruleset, allButStab), randomSpell(rng, ruleset, allButStab)).Longest()
	if oneIn(rng, 8) {
		spell = duel.Paralysis
	}
	steps := pick(rng, ruleset.Matcher().Sequences(spell))
	return steps[:rng.IntN(len(steps))]
}

// openingEffects are the enchantments that a random position can have. Those listed twice are twice as likely.
var openingEffects = []duel.Spell{
	duel.Poison, duel.Poison, duel.Disease, duel.Disease, duel.Blindness, duel.Invisibility,
	duel.Protection, duel.ResistHeat, duel.ResistCold, duel.DelayedEffect, duel.Permanency, duel.Haste,
	duel.Paralysis, duel.Paralysis, duel.Fear, duel.Confusion, duel.Maladroitness, duel.CharmPerson,
}

// randomEffect returns one of openingEffects, which acts from openingTurn and lasts a random time.
func randomEffect(rng *rand.Rand, ruleset *rulesets.Ruleset) duel.Effect {
	spell := pick(rng, openingEffects)
	for !ruleset.Spells().Has(spell) {
		spell = pick(rng, openingEffects)
	}
	effect := duel.Effect{Spell: spell, From: openingTurn, Until: openingTurn + rng.IntN(3)}
	switch {
	case spells.IsSickness(spell):
		effect.Until += 2 // The wizard needs time for a cure.
	case spell == duel.ResistHeat || spell == duel.ResistCold:
		effect.Permanent = true
	case spells.Classic.IsExtendable(spell) || spell == duel.Maladroitness:
		effect.Permanent = oneIn(rng, 8)
	}
	return effect
}

// allButStab holds the spells that can be banked.
const allButStab = spells.Every &^ (1 << duel.Stab)

// randomSpell returns one of some spells that a rule set has.
func randomSpell(rng *rand.Rand, ruleset *rulesets.Ruleset, candidates spells.Set) duel.Spell {
	return pick(rng, (candidates & ruleset.Spells().Set()).List())
}

func pick[T duel.Spell | *rulesets.Ruleset | []int | []hands.Step](rng *rand.Rand, choices []T) T {
	return choices[rng.IntN(len(choices))]
}

func randomHand(rng *rand.Rand) duel.Hand { return duel.Left + duel.Hand(rng.IntN(2)) }

// oneIn returns true with a probability of 1/n.
func oneIn(rng *rand.Rand, n int) bool { return rng.IntN(n) == 0 }
