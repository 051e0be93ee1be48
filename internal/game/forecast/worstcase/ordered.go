package worstcase

// This file and the other ordered_*.go files work out the forecast under rules that take all orders at once.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// An orderedPosition is a view, with what each other wizard can cast in its coming set.
type orderedPosition struct {
	view    *duel.View
	ruleset *rulesets.Ruleset
	// casters holds every living wizard but the viewer.
	casters []*caster
	// ignoresExtraTurns makes worstLoss cover the coming set alone.
	ignoresExtraTurns bool
	// losses holds the result of each trial so far, since many moves and rolls come to the same casts. A result may
	// have been cut short at a limit, so no limit may be higher than an earlier one.
	losses map[trialKey]int

	// worstLoss sets the following fields when it meets the case that each names.

	hasMetExtraTurn, hasOmittedExtraTurn, hasProtectedMonsters bool
}

// A trialKey holds all in which the trials of one position differ.
type trialKey struct {
	own casts
	// strongest is the result of strongestRepeatedAttack, and mayDisenchant that of the method with that name.
	strongest     int
	mayDisenchant bool
}

// ofOrders is [Of] under rules that take all orders at once.
func ofOrders(view *duel.View, move forecast.Move) forecast.Forecast {
	hp := view.Being(view.You).HP
	move = forecast.OrderedMove(view, move.Gestures, move.Orders)
	p := &orderedPosition{
		view: view, ruleset: rulesets.Of(view), casters: castersOf(view, move.Orders), losses: map[trialKey]int{},
	}
	worst := p.worstLoss(move, hp)
	result := forecast.Forecast{Worst: worst, Lethal: worst >= hp}
	if p.hasMetExtraTurn {
		comingSet := *p
		comingSet.ignoresExtraTurns = true
		comingSet.losses = map[trialKey]int{}
		result.CountsExtraTurn = comingSet.worstLoss(move, worst) < worst
	}
	isOwnHandKnown := rulesets.FreestHandState(view, view.You).Next() == rulesets.HandState(view, view.You).Next()
	result.Exact = len(p.casters) == 1 && !p.casters[0].isGuessed && isOwnHandKnown &&
		!p.hasProtectedMonsters && !result.CountsExtraTurn
	result.Safer = safestAlternative(view, move, worst, p.worstLoss)
	result.OmitsExtraTurns = p.hasOmittedExtraTurn || len(p.casters) > 1 && p.anyCanCast(extraTurnSpells)
	return result
}

// worstLoss returns the most hit points that the viewer can lose with a move, or limit if that is less.
func (p *orderedPosition) worstLoss(move forecast.Move, limit int) int {
	worst := 0
	for _, own := range ownCastsOf(p.view, move) {
		key := trialKey{strongest: p.strongestRepeatedAttack(own), mayDisenchant: p.mayDisenchant(own)}
		p.hasProtectedMonsters = p.hasProtectedMonsters || key.strongest > 0
		for _, subset := range own.subsets(func(c cast) bool { return p.isDoubtful(c, key) }) {
			key.own = subset
			worst = max(worst, p.lossIn(key, move.Orders.Victims, limit))
			if worst >= limit {
				return limit
			}
		}
	}
	return worst
}

// lossIn returns the most that the viewer loses in one trial. It stops looking once the loss reaches enough.
func (p *orderedPosition) lossIn(key trialKey, victims []duel.VictimOrder, enough int) int {
	if loss, isKnown := p.losses[key]; isKnown {
		return loss
	}
	t := newOrderedTrial(p, p.simplifiedView(key), key.own, victims, key.strongest > 0)
	if len(p.casters) == 1 {
		p.losses[key] = t.worstAgainst(p.casters[0], enough)
	} else {
		p.losses[key] = p.sumOfLosses(t, key.strongest, enough)
	}
	return p.losses[key]
}

// sumOfLosses bounds the viewer's loss to several casters. It is what he loses if they all cast nothing, plus what each
// can add to that by himself. One caster's Haste or Time Stop can repeat the attack of a monster that another summons
// or sets free, so each such spell is taken to add the strongest attack.
func (p *orderedPosition) sumOfLosses(t *orderedTrial, strongest, enough int) int {
	base := t.play(nil, casts{}).loss
	sum := base
	for _, own := range t.own {
		if extraTurnSpells.Has(own.spell) && own.target.Hand != duel.NoHand {
			sum += strongest
		}
	}
	for _, c := range p.casters {
		if sum >= enough {
			break
		}
		sum += max(0, t.worstAgainst(c, enough-sum+base)-base)
		if !c.isFriend {
			sum += strongest * c.mostCastsOf(extraTurnSpells)
		}
	}
	return sum
}

// anyCanCast reports whether any caster can cast one of some spells, in the coming set or in his haste turn.
func (p *orderedPosition) anyCanCast(wanted spells.Set) bool {
	return slices.ContainsFunc(p.casters, func(c *caster) bool { return c.spells&wanted != 0 })
}

// strongestRepeatedAttack returns the strength of the strongest monster that may be there in the coming set, if Haste
// or Time Stop may have some monster attack again. Otherwise it returns 0.
func (p *orderedPosition) strongestRepeatedAttack(own casts) int {
	now := p.view.Now()
	isRepeated := p.anyCanCast(extraTurnSpells) || slices.ContainsFunc(own[:], func(c cast) bool {
		return extraTurnSpells.Has(c.spell) && isMonster(c.target)
	})
	strongest := 0
	for _, monster := range p.view.Beings[len(p.view.Wizards()):] {
		if monster.State == duel.Alive {
			strongest = max(strongest, monster.Kind.MaxHP())
			isRepeated = isRepeated || monster.Under(duel.Haste, now.Turn)
		}
	}
	if !isRepeated || !p.ruleset.MonstersAttackIn(now.Phase) {
		return 0
	}
	for spell := range p.ruleset.Spells().All {
		if summons := spells.SetOf(spell); spells.IsSummons(spell) && (own.has(summons) || p.anyCanCast(summons)) {
			strongest = max(strongest, spells.SummonedKind(spell).MaxHP())
		}
	}
	return strongest
}

// simplifiedView returns the view in which trials are played. No wizard has a mind spell on him, since the casts have
// allowed for those.
//
// A monster attacks again only if it survives, which an enemy can see to in too many ways to try. So if
// any may attack again, the monsters are given every protection. Among several casters, one can open the way for
// another, so nothing is left that one of them can end to the viewer's cost.
func (p *orderedPosition) simplifiedView(key trialKey) *duel.View {
	view := views.Clone(p.view)
	mayDisenchant := len(p.casters) > 1 && key.mayDisenchant
	for i := range view.Beings {
		being := &view.Beings[i]
		switch {
		case being.ID == view.You:
			removeEffects(view, being.ID, func(s duel.Spell) bool {
				return spells.IsMind(s) || mayDisenchant && (isLastingDefence(s) || s == duel.Haste)
			})
		case being.Kind == duel.Wizard:
			removeEffects(view, being.ID, func(s duel.Spell) bool {
				return spells.IsMind(s) || mayDisenchant && s == duel.Blindness
			})
		case key.strongest > 0:
			for _, protection := range []duel.Spell{duel.Protection, duel.ResistHeat, duel.ResistCold} {
				being.Effects = append(being.Effects, duel.Effect{Spell: protection, From: 1, Permanent: true})
			}
		}
	}
	if len(p.casters) > 1 && p.anyCanCast(spells.SetOf(duel.DispelMagic)) {
		view.Being(view.You).Shield = duel.NoSpell
	}
	return view
}

// mayDisenchant reports whether another wizard can end a wizard's enchantments, if only with the viewer's own spell.
func (p *orderedPosition) mayDisenchant(own casts) bool {
	return p.anyCanCast(spells.SetOf(duel.RemoveEnchantment, duel.DispelMagic)) ||
		own.has(spells.SetOf(duel.RemoveEnchantment)) && p.anyCanCast(spells.SetOf(duel.MagicMirror))
}

// isDoubtful reports whether one of the viewer's casts can be undone in a way that no single trial would show, so that
// the trials must be played both with it and without it.
func (p *orderedPosition) isDoubtful(c cast, key trialKey) bool {
	anyCanCast := func(wanted ...duel.Spell) bool { return p.anyCanCast(spells.SetOf(wanted...)) }
	switch {
	case key.strongest > 0 && isMonster(c.target) && (spells.Damage(c.spell) > 0 || c.spell == duel.Disease):
		return true
	case len(p.casters) == 1 || c.spell == duel.DispelMagic:
		return false
	case c.target.Hand != duel.NoHand || anyCanCast(duel.DispelMagic):
		return true
	case c.spell == duel.IceStorm: // The storm keeps Fireballs off the viewer, unless heat cancels it.
		return anyCanCast(duel.FireStorm, duel.SummonFireElemental)
	case c.spell == duel.Shield || c.spell == duel.CounterSpell:
		return false
	case c.target.Being == p.view.You:
		return anyCanCast(duel.CounterSpell) || key.mayDisenchant
	default:
		return anyCanCast(duel.CounterSpell, duel.MagicMirror)
	}
}
