package narrate

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// anyEnemy makes worstThreat consider all the viewer's enemies.
const anyEnemy = duel.Nobody

// worstThreat looks at the spells that one enemy wizard, or anyEnemy, has certainly begun. Of those that match, it
// returns the spell with the highest [spells.Weight], and its caster. The spell is NoSpell if none matches.
func worstThreat(view *duel.View, from duel.ID, matches func(hands.Prospect) bool) (caster duel.ID, worst duel.Spell) {
	for _, enemy := range spells.Enemies(spells.RosterOf(view), view.You) {
		if !enemy.IsWizard() || (from != anyEnemy && enemy != from) {
			continue
		}
		state := hands.StateOf(view, enemy)
		for _, prospect := range slices.Concat(state.Prospects(duel.Left), state.Prospects(duel.Right)) {
			isCertain := !prospect.Uncertain
			if !isCertain || !matches(prospect) {
				continue
			}
			if worst == duel.NoSpell || spells.Weight(prospect.Spell) > spells.Weight(worst) {
				caster, worst = enemy, prospect.Spell
			}
		}
	}
	return caster, worst
}

// strongestEnemyMonster returns the strongest living monster that is against the viewer, or Nobody.
func strongestEnemyMonster(view *duel.View) duel.ID {
	strongest := duel.Nobody
	maxStrength := 0
	for _, enemy := range spells.Enemies(spells.RosterOf(view), view.You) {
		kind := view.Being(enemy).Kind
		if kind != duel.Wizard && kind.MaxHP() > maxStrength {
			strongest = enemy
			maxStrength = kind.MaxHP()
		}
	}
	return strongest
}
