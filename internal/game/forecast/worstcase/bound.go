package worstcase

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A position is a view, with the sources that can cast spells in its coming set.
type position struct {
	view    *duel.View
	sources []source
}

// isExact reports whether worstLoss is no overestimate: there is one source at most, and its spells are all in sight.
func (p position) isExact() bool {
	isGuessed := func(s source) bool { return s.isGuessed }
	return len(p.sources) <= 1 && !slices.ContainsFunc(p.sources, isGuessed)
}

// worstLoss returns the most hit points that the viewer can lose with a move, or limit if that is less.
func (p position) worstLoss(move forecast.Move, limit int) int {
	worst := 0
	for _, r := range rollsFor(rulesets.HandState(p.view, p.view.You).Next()) {
		if worst >= limit {
			break
		}
		if len(p.sources) > 1 {
			worst = max(worst, p.sumOfLosses(move, r, limit))
			continue
		}
		var only source
		if len(p.sources) == 1 {
			only = p.sources[0]
		}
		worst = max(worst, newTrial(simplify(p.view), move, r).worstAgainst(only, limit))
	}
	return min(worst, limit)
}

// rollsFor returns everything that a mind spell may force on the viewer. If it leaves nothing open, there is one roll.
func rollsFor(binding hands.Binding) []roll {
	var rolls []roll
	switch {
	case binding.Spell == duel.Confusion && binding.Gesture == duel.Unseen:
		for _, gesture := range binding.Rules.ConfusedGestures() {
			rolls = append(rolls, roll{duel.Left, gesture}, roll{duel.Right, gesture})
		}
	case binding.Spell == duel.CharmPerson && binding.Gesture == duel.Unseen:
		for gesture := range duel.Unseen {
			rolls = append(rolls, roll{binding.Hand, gesture})
		}
	default:
		rolls = append(rolls, roll{binding.Hand, binding.Gesture})
	}
	return rolls
}

// simplify returns a copy of a view in which no other wizard has a mind spell on him or a Permanency waiting.
// The sources have allowed for the first, and the second costs nobody any hit points in this set.
func simplify(view *duel.View) *duel.View {
	simple := views.Clone(view)
	isIrrelevant := func(s duel.Spell) bool { return spells.IsMind(s) || s == duel.Permanency }
	for _, wizard := range simple.Wizards() {
		if wizard.ID != view.You {
			removeEffects(simple, wizard.ID, isIrrelevant)
		}
	}
	return simple
}

func removeEffects(view *duel.View, id duel.ID, matches func(duel.Spell) bool) {
	being := view.Being(id)
	being.Effects = slices.DeleteFunc(being.Effects, func(effect duel.Effect) bool { return matches(effect.Spell) })
}

// sumOfLosses bounds the viewer's loss to several sources. It is what he loses if they all cast nothing, plus what each
// can add to that by itself. One source can also open the way for another, so the viewer is given none of the defences
// that any of them can break.
func (p position) sumOfLosses(move forecast.Move, r roll, enough int) int {
	anyCanCast := func(wanted ...duel.Spell) bool {
		return slices.ContainsFunc(p.sources, func(s source) bool { return s.canCast(wanted...) })
	}
	view := simplify(p.view)
	for _, s := range p.sources {
		removeEffects(view, s.wizard, func(s duel.Spell) bool { return s == duel.DelayedEffect })
	}
	if anyCanCast(duel.RemoveEnchantment, duel.DispelMagic) {
		removeEffects(view, view.You, isLastingDefence)
	}
	// Healing that the limit on hit points wasted in one trial would hide the damage in it.
	own := view.Being(view.You)
	healing := spells.Healing(move.Plan.Spells.Left) + spells.Healing(move.Plan.Spells.Right) + spells.Healing(own.Bank)
	if r.hand != duel.NoHand {
		healing += spells.Healing(duel.CureHeavyWounds) // A forced gesture may complete a cure that was not planned.
	}
	own.HP = max(1, min(own.HP, rulesets.Of(view).MaxHP(own.Kind)-healing))

	t := newTrial(view, move, r)
	if anyCanCast(duel.CounterSpell, duel.RemoveEnchantment, duel.DispelMagic) {
		t.wasted = func(spell duel.Spell, subject duel.ID) bool {
			return isDefence(spell) && (subject == view.You || !subject.IsWizard())
		}
	}
	base := t.worstAgainst(source{}, deathLoss)
	sum := base
	for _, s := range p.sources {
		if sum >= enough {
			break
		}
		sum += max(0, t.worstAgainst(s, deathLoss)-base)
	}
	if move.Plan.Spells.Left == duel.IceStorm && anyCanCast(duel.FireStorm, duel.SummonElemental) {
		// The storm keeps Fireballs off the viewer, but heat from one source cancels it for all the others.
		return max(sum, p.sumOfLosses(forecast.Move{Charmed: move.Charmed}, r, enough))
	}
	return sum
}

// isLastingDefence reports whether an enchantment on the viewer keeps damage from him.
func isLastingDefence(s duel.Spell) bool {
	return s == duel.Protection || s == duel.ResistHeat || s == duel.ResistCold || s == duel.Invisibility
}

// isDefence reports whether a spell at the viewer or at a monster can only lessen what the viewer loses.
func isDefence(s duel.Spell) bool {
	switch s {
	case duel.Shield, duel.CounterSpell, duel.MagicMirror, duel.CharmMonster, duel.Blindness:
		return true
	default:
		return isLastingDefence(s) || spells.Healing(s) > 0
	}
}
