package worstcase

// This file tries the viewer's casts against everything that one other wizard can order.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/yield"
)

// An orderedTrial has the referee play what the viewer casts against what one caster at a time can cast.
type orderedTrial struct {
	position *orderedPosition
	// view is the position's simplified view, and protectsMonsters says that it gives monsters every protection.
	view             *duel.View
	protectsMonsters bool
	own              casts
	// victims holds each wizard's orders to monsters, in seat order.
	victims [][]duel.VictimOrder
}

// newOrderedTrial returns a trial in which the viewer gives his monsters some victims, and every enemy sends every
// monster at the viewer.
func newOrderedTrial(
	p *orderedPosition, view *duel.View, own casts, ownVictims []duel.VictimOrder, protectsMonsters bool,
) *orderedTrial {
	t := &orderedTrial{position: p, view: view, protectsMonsters: protectsMonsters, own: own}
	viewer := duel.Target{Being: view.You}
	var newMonsters, allMonsters []duel.VictimOrder
	for _, being := range view.Beings {
		if being.Kind != duel.Wizard && being.State == duel.Alive {
			allMonsters = append(allMonsters, duel.VictimOrder{Monster: duel.Target{Being: being.ID}, Victim: viewer})
		}
		for hand := duel.Left; hand <= duel.Right && being.Kind == duel.Wizard; hand++ {
			summoned := duel.Target{Being: being.ID, Hand: hand}
			newMonsters = append(newMonsters, duel.VictimOrder{Monster: summoned, Victim: viewer})
		}
	}
	allMonsters = append(allMonsters, newMonsters...)

	t.victims = make([][]duel.VictimOrder, len(view.Wizards()))
	for _, c := range p.casters {
		if !c.isFriend {
			t.victims[c.wizard.ID-1] = allMonsters
		} else if p.anyCanCast(spells.SetOf(duel.CharmMonster, duel.Confusion)) {
			t.victims[c.wizard.ID-1] = newMonsters // An enemy may take over what a team-mate summons.
		}
	}
	for _, order := range ownVictims {
		if protectsMonsters && order.Victim.Hand != duel.NoHand {
			order.Victim = duel.Target{} // The simplified view cannot protect a monster that has yet to appear.
		}
		t.victims[view.You-1] = append(t.victims[view.You-1], order)
	}
	return t
}

// worstAgainst returns the most that the viewer loses against a caster, which is negative if he is sure to gain.
// It stops looking once the loss reaches enough.
func (t *orderedTrial) worstAgainst(c *caster, enough int) int {
	worst := -deathLoss
	played := map[casts]outcome{}
	for i := range c.choices {
		option := &c.choices[i]
		for _, theirs := range t.harmfulCasts(c, option.pair) {
			result, isPlayed := played[theirs]
			if !isPlayed {
				yield.Point()
				result = t.play(c, theirs)
				played[theirs] = result
			}
			worst = max(worst, result.loss+t.position.lossInExtraTurn(c, option, theirs, result))
			if worst >= enough {
				return worst
			}
		}
	}
	return worst
}

// harmfulCasts returns every way worth trying for a caster to aim a pair of spells, with or without his banked spell.
func (t *orderedTrial) harmfulCasts(c *caster, pair spells.Pair) []casts {
	var newMonsters []duel.Target
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if spells.IsSummons(t.own[slotOf(hand)].spell) {
			newMonsters = append(newMonsters, duel.Target{Being: t.view.You, Hand: hand})
		}
		if spells.IsSummons(pair.Of(hand)) {
			newMonsters = append(newMonsters, duel.Target{Being: c.wizard.ID, Hand: hand})
		}
	}
	lefts, rights := t.aims(c, pair.Left, newMonsters, false), t.aims(c, pair.Right, newMonsters, false)
	releases := []cast{{}}
	if c.acts && c.wizard.HasBank {
		releases = append(releases, t.aims(c, c.wizard.Bank, nil, true)...)
	}
	all := make([]casts, 0, len(lefts)*len(rights)*len(releases))
	for _, left := range lefts {
		for _, right := range rights {
			for _, released := range releases {
				all = append(all, casts{leftSlot: left, rightSlot: right, bankSlot: released})
			}
		}
	}
	return all
}

// aims returns the casts of a spell that may cost the viewer hit points, and one that costs him the least.
func (t *orderedTrial) aims(c *caster, spell duel.Spell, newMonsters []duel.Target, isReleased bool) []cast {
	if spells.IsStorm(spell) || spell == duel.DispelMagic || spell == duel.NoSpell {
		return []cast{{spell: spell}}
	}
	aims := []cast{{}}
	if spells.SummonsElemental(spell) { // It appears even if it is aimed at nobody.
		aims[0].spell = spell
	}
	for i := range t.view.Beings {
		if subject := &t.view.Beings[i]; subject.State == duel.Alive && t.mayHarmAt(c, spell, subject, isReleased) {
			aims = append(aims, cast{spell: spell, target: duel.Target{Being: subject.ID}})
		}
	}
	for _, target := range newMonsters {
		mayHarm := t.protectsMonsters || t.mayHarmAtMonster(spell, t.own.isAimedAt(target))
		if mayHarm && !c.isFriend && !spells.LandsBeforeMonsters(spell) {
			aims = append(aims, cast{spell: spell, target: target})
		}
	}
	return aims
}

// mayHarmAt reports whether a caster's spell at a living being may cost the viewer hit points.
func (t *orderedTrial) mayHarmAt(c *caster, spell duel.Spell, subject *duel.Being, isReleased bool) bool {
	turn := t.view.Now().Turn
	isViewer, isCaster := subject.ID == t.view.You, subject.ID == c.wizard.ID
	isOwnSubject := t.own.isAimedAt(duel.Target{Being: subject.ID})
	switch {
	case isCaster && (spells.IsSummons(spell) || extraTurnSpells.Has(spell)):
		return true
	case c.isFriend:
		return false
	case spells.IsSummons(spell):
		// Its subject matters if the viewer may counter it, or if no order can name its monster.
		return isReleased || isOwnSubject || t.own.isAimedAt(duel.Target{Being: c.wizard.ID})
	case spell == duel.CounterSpell || spell == duel.MagicMirror:
		return isViewer || isOwnSubject
	case subject.Kind != duel.Wizard:
		isHeld := isOwnSubject || hands.MindSpellIn(subject, turn).Spell != duel.NoSpell
		return t.protectsMonsters && subject.Kind.IsElemental() || t.mayHarmAtMonster(spell, isHeld)
	case spell == duel.RemoveEnchantment:
		return isViewer || isCaster && subject.Under(duel.Blindness, turn)
	default:
		return isViewer && (spells.Damage(spell) > 0 || spell == duel.FingerOfDeath)
	}
}

// mayHarmAtMonster reports whether an enemy's spell may turn a monster on the viewer, repeat its attack, or undo a
// spell that may be holding it back.
func (t *orderedTrial) mayHarmAtMonster(spell duel.Spell, mayBeHeld bool) bool {
	switch {
	case spell == duel.CharmMonster || spell == duel.Confusion:
		return true
	case extraTurnSpells.Has(spell):
		return len(t.position.casters) == 1 // Among several casters, sumOfLosses allows for these spells.
	default:
		return mayBeHeld && (spells.IsMind(spell) || spell == duel.RemoveEnchantment)
	}
}

// An outcome is how the coming set turns out for the viewer.
type outcome struct {
	// loss is the hit points that he loses, or deathLoss.
	loss int
	// extraTurn says what the caster gets to do before the viewer gestures again.
	extraTurn extraTurn
}

// play has the referee play the coming set. The caster may be nil, and then only the viewer casts anything.
func (t *orderedTrial) play(c *caster, theirs casts) outcome {
	viewer := t.view.Being(t.view.You)
	players := orderedPlayers{answers: make([]orderedAnswer, len(t.victims))}
	secrets := make([]rules.Secrets, len(t.victims))
	matcher := t.position.ruleset.Matcher()
	players.answers[viewer.ID-1], secrets[viewer.ID-1] = answerFor(matcher, viewer, t.own)
	if c != nil {
		players.answers[c.wizard.ID-1], secrets[c.wizard.ID-1] = answerFor(matcher, c.wizard, theirs)
	}
	for seat := range players.answers {
		players.answers[seat].orders.Victims = t.victims[seat]
	}

	game := rules.FromView(t.view, secrets)
	game.SetDice(monsterDice{viewer: viewer.ID})
	game.PlaySet(players)
	status := game.Statuses()[viewer.ID-1]
	if status.State == duel.Dead {
		return outcome{loss: deathLoss}
	}
	result := outcome{loss: viewer.HP - status.HP}
	if c != nil && status.State == duel.Alive {
		isGift := func(given cast) bool { return extraTurnSpells.Has(given.spell) && given.target.Being == c.wizard.ID }
		isGivenTurn := slices.ContainsFunc(theirs[:], isGift) || slices.ContainsFunc(t.own[:], isGift)
		result.extraTurn = extraTurnIn(game, t.view, c, isGivenTurn)
	}
	return result
}

// An orderedAnswer is a wizard's gestures and orders.
type orderedAnswer struct {
	gestures duel.Gestures
	orders   duel.Orders
}

// answerFor returns an answer with which a wizard makes some casts, and the secrets that let him: each hand is one
// gesture from its spell, and the bank holds what he releases.
func answerFor(matcher *hands.Matcher, wizard *duel.Being, made casts) (orderedAnswer, rules.Secrets) {
	released := made[bankSlot]
	secrets := rules.Secrets{
		Bank: released.spell, BankSubject: released.target.Being, SpentLightning: wizard.SpentLightning,
	}
	answer := orderedAnswer{orders: duel.Orders{Release: true}}
	var prefixes duel.Pair[hands.Prefix]
	for hand := duel.Left; hand <= duel.Right; hand++ {
		c := made[slotOf(hand)]
		if c.spell == duel.NoSpell {
			continue
		}
		answer.orders.Spells = answer.orders.Spells.With(hand, c.spell)
		answer.orders.Subjects = answer.orders.Subjects.With(hand, &c.target)
		// Counter-spell's last sequence ends in no palm, which could surrender, and Time Stop's needs only one hand.
		sequences := matcher.Sequences(c.spell)
		steps := sequences[len(sequences)-1]
		var begun hands.Prefixes
		for _, step := range steps[:len(steps)-1] {
			begun, _ = matcher.After(begun, withStep(duel.Gestures{}, hand, step), false)
		}
		prefixes = prefixes.With(hand, begun.Of(hand))
		answer.gestures = withStep(answer.gestures, hand, steps[len(steps)-1])
	}
	secrets.Prefixes = hands.Prefixes(prefixes)
	return answer, secrets
}

// withStep returns the gestures with a hand making a step, in which the other hand may have to join.
func withStep(gestures duel.Gestures, hand duel.Hand, step hands.Step) duel.Gestures {
	if step.Both {
		hand = duel.BothHands
	}
	return gestures.With(hand, step.Gesture)
}

// orderedPlayers implements [rules.Players] with an answer for each seat.
type orderedPlayers struct {
	// Players is nil. Its other methods are for the classic rules and for confused wizards, which no trial has.
	rules.Players
	answers []orderedAnswer
}

func (p orderedPlayers) Gestures(wizard duel.ID) duel.Gestures { return p.answers[wizard-1].gestures }

func (p orderedPlayers) Orders(wizard duel.ID) *duel.Orders { return &p.answers[wizard-1].orders }
