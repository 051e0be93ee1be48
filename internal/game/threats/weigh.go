package threats

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// These weights are on the scale of [spells.Weight], which gives a spell's weight in an ordinary position.
const (
	harmlessWeight = 1
	// rescueWeight is the weight of a spell that saves its caster from a sickness, or brings his ally back.
	rescueWeight = 8
	lethalWeight = 10
	// lowHP is the most hit points at which any healing matters to a wizard.
	lowHP = 5
)

// A position is what decides how much one wizard's spells matter to the viewer.
type position struct {
	view   *duel.View
	caster *duel.Being
	// viewer is nil for a spectator.
	viewer  *duel.Being
	ruleset *rulesets.Ruleset
	// casterSets and viewerSets are the two wizards' schedules. A spectator has none.
	casterSets, viewerSets schedule
}

func newPosition(view *duel.View, caster duel.ID) position {
	p := position{
		view: view, caster: view.Being(caster), viewer: view.Being(view.You),
		ruleset: rulesets.Of(view), casterSets: scheduleOf(view, caster),
	}
	if p.viewer != nil {
		p.viewerSets = scheduleOf(view, view.You)
	}
	return p
}

// weigh returns how much a prospect's spell would matter, were it finished as soon as it can be.
func (p position) weigh(prospect hands.Prospect) float64 {
	spell := prospect.Spell
	usual := spells.Weight(spell)
	weight := usual
	switch {
	case p.isLethal(prospect):
		weight = lethalWeight
	case p.rescues(spell):
		weight = rescueWeight
	case spell == duel.RaiseDead || spells.Healing(spell) > 0:
		weight = p.weighHealing(usual)
	case spell == duel.CharmMonster:
		weight = harmlessWeight + 2*p.strongestMonsterAgainstCaster()
	case spell == duel.RemoveEnchantment || spell == duel.DispelMagic:
		weight = max(usual, 2*p.strongestMonsterAgainstCaster())
	case spell == duel.ResistHeat || spell == duel.ResistCold:
		weight = harmlessWeight
	case p.wouldFail(prospect):
		weight = harmlessWeight
	}
	return float64(weight)
}

func (p position) weighHealing(usual int) int {
	switch {
	case p.caster.HP >= p.ruleset.StartingHP(p.caster.Kind):
		return harmlessWeight
	case p.caster.HP <= lowHP:
		return 2 * usual
	default:
		return usual
	}
}

// rescues reports whether a spell would cure or raise a wizard on the caster's side.
func (p position) rescues(spell duel.Spell) bool {
	roster := spells.RosterOf(p.view)
	return slices.ContainsFunc(p.view.Wizards(), func(wizard duel.Being) bool {
		if !spells.AreAllies(roster, p.caster.ID, wizard.ID) {
			return false
		}
		has := func(sickness duel.Spell) bool { return wizard.Under(sickness, p.view.Now().Turn) }
		switch spell {
		case duel.CureHeavyWounds:
			return has(duel.Disease)
		case duel.RemoveEnchantment, duel.DispelMagic:
			return has(duel.Disease) || has(duel.Poison)
		default:
			return spell == duel.RaiseDead && wizard.State == duel.Dead
		}
	})
}

// strongestMonsterAgainstCaster returns the strength of the strongest monster that serves an enemy of the caster, or 0.
func (p position) strongestMonsterAgainstCaster() int {
	strongest := 0
	for _, id := range spells.Enemies(spells.RosterOf(p.view), p.caster.ID) {
		if enemy := p.view.Being(id); enemy.Master != duel.Nobody {
			strongest = max(strongest, enemy.Kind.MaxHP())
		}
	}
	return strongest
}

// isLethal reports whether a prospect's spell, by itself and unanswered, would kill the viewer.
func (p position) isLethal(prospect hands.Prospect) bool {
	if p.viewer == nil || p.viewer.State != duel.Alive || p.wouldFail(prospect) {
		return false
	}
	return Kills(prospect.Spell) || Damage(prospect.Spell) >= p.viewer.HP
}

// wouldFail reports whether the enchantments that are in force would keep a prospect's spell from the viewer.
func (p position) wouldFail(prospect hands.Prospect) bool {
	if p.viewer == nil {
		return false
	}
	landing := p.landing(prospect)
	spell, turn := prospect.Spell, landing.Turn
	misses := p.caster.Under(duel.Blindness, turn) || p.viewer.Under(duel.Invisibility, turn)
	switch {
	case p.ruleset.SuspendsEffects(landing.Phase):
		return false
	case spells.IsHostile(spell) && misses, landing.order == 0 && isStoppedByLasting(p.viewer.Shield, spell):
		return true
	case spells.IsStorm(spell):
		return p.viewer.Under(spells.Resistance(spell), turn)
	case spell == duel.Fireball:
		return p.viewer.Under(duel.ResistHeat, turn)
	default:
		return spell == duel.Missile && p.viewer.Under(duel.Protection, turn)
	}
}

// isStoppedByLasting reports whether a spell is stopped by the shield, if any, that lasts through a haste turn.
func isStoppedByLasting(shield, spell duel.Spell) bool {
	if shield == duel.CounterSpell {
		return spell != duel.FingerOfDeath && (spells.IsHostile(spell) || spells.IsStorm(spell))
	}
	return shield != duel.NoSpell && spell == duel.Missile
}

// landing returns the first set of gestures that can finish a prospect's spell.
func (p position) landing(prospect hands.Prospect) Moment {
	return p.casterSets[setsNeeded(prospect)-1]
}

// setsUntil returns how soon a prospect's spell can land, as [Threat.Sets] says.
func (p position) setsUntil(prospect hands.Prospect) int {
	needed := setsNeeded(prospect)
	if p.viewer == nil || !p.ruleset.HasteTurnsFollow() {
		return needed
	}
	return max(1, min(needed, len(p.viewerSets.upTo(p.landing(prospect)))))
}
