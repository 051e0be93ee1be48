package speech

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// heavyDamage is the least damage in one set of gestures that counts as a heavy blow.
const heavyDamage = 3

// A cue is a reason for a wizard to speak: either a moment, or a spell of his own that has worked.
type cue struct {
	speaker duel.ID
	moment  moment
	spell   duel.Spell
}

// byWeight lists the moments of a set of gestures, the weightiest first. The empty moment stands for a spell.
var byWeight = []moment{
	sick, nearlyDead, foeNearlyDead, "", hurt, hit, bewitched, monsterLost, foeSummons, blocked, block, stalemate,
}

// minGap returns the fewest turns that must lie between the previous line and a line for the cue.
func (c cue) minGap() int {
	if c.moment == sick || c.moment == nearlyDead || c.moment == foeNearlyDead {
		return urgentGap
	}
	return usualGap
}

// chance returns how likely the cue is to be taken up. Those that come in most duels are often passed over.
func (c cue) chance() float64 {
	if c.moment == block || c.moment == blocked || c.moment == foeSummons {
		return 0.6
	}
	return 1
}

// cues returns every reason to speak of a set that has been played to its end, the weightiest first. A wizard speaks
// only to a living enemy. That enemy is the viewer, unless the viewer is a spectator.
func (s *setLog) cues(view *duel.View, isStalemate bool) []cue {
	roster := spells.RosterOf(view)
	var cues []cue
	for _, speaker := range view.Wizards() {
		for _, foe := range view.Wizards() {
			isAddressed := view.You == duel.Nobody || view.You == foe.ID
			areAlive := speaker.State == duel.Alive && foe.State == duel.Alive
			if !isAddressed || !areAlive || spells.AreAllies(roster, speaker.ID, foe.ID) {
				continue
			}
			e := exchange{set: s, view: view, speaker: &speaker, foe: &foe}
			cues = append(cues, e.cues(isStalemate)...)
		}
	}
	slices.SortStableFunc(cues, func(a, b cue) int {
		return cmp.Compare(slices.Index(byWeight, a.moment), slices.Index(byWeight, b.moment))
	})
	return cues
}

// An exchange is what passed between two enemies in one set of gestures.
type exchange struct {
	set          *setLog
	view         *duel.View
	speaker, foe *duel.Being
}

// cues returns the speaker's reasons to say something to the foe.
func (e exchange) cues(isStalemate bool) []cue {
	speaker, foe := e.speaker.ID, e.foe.ID
	dealt, taken := e.set.damage(speaker, foe), e.set.damage(foe, speaker)
	isTrue := map[moment]bool{
		sick:          e.isAfflicted(spells.IsSickness),
		nearlyDead:    e.hasSunk(e.speaker),
		foeNearlyDead: e.hasSunk(e.foe) && !e.isNearlyDead(e.speaker.HP),
		hurt:          taken.total >= heavyDamage && taken.total > dealt.total,
		hit:           dealt.total >= heavyDamage && dealt.total > dealt.byMonsters && dealt.total >= taken.total,
		bewitched:     e.isAfflicted(spells.IsMind),
		monsterLost:   e.hasLostMonster(),
		foeSummons:    slices.ContainsFunc(e.set.casts, e.isFoesSummons),
		blocked:       e.wasStopped(speaker, foe) && taken.total == 0,
		block:         e.wasStopped(foe, speaker),
		stalemate:     isStalemate,
	}
	var cues []cue
	for _, m := range byWeight {
		if isTrue[m] {
			cues = append(cues, cue{speaker: speaker, moment: m})
		}
	}
	for _, cast := range e.set.casts {
		if e.isBoastworthy(cast) && !isTrue[hurt] {
			cues = append(cues, cue{speaker: speaker, spell: cast.Spell})
		}
	}
	return cues
}

// isNearlyDead reports whether a wizard with so many hit points has a quarter of those that he began with, or fewer.
func (e exchange) isNearlyDead(hp int) bool {
	const mostHP = 4
	return hp <= min(mostHP, (rulesets.Of(e.view).StartingHP(duel.Wizard)+1)/4)
}

// hasSunk reports whether a wizard has lost hit points in this set, and is nearly dead.
func (e exchange) hasSunk(wizard *duel.Being) bool {
	return e.isNearlyDead(wizard.HP) && wizard.HP < e.set.hpBefore[wizard.ID]
}

// isAfflicted reports whether the foe has cast a spell of some class at the speaker, and the spell still lies on him.
func (e exchange) isAfflicted(isOfClass func(duel.Spell) bool) bool {
	return slices.ContainsFunc(e.set.casts, func(cast duel.Cast) bool {
		isAtSpeaker := cast.Caster == e.foe.ID && cast.Subject == e.speaker.ID
		return isAtSpeaker && hasWorked(cast) && isOfClass(cast.Spell) && hasEffect(e.speaker, cast.Spell)
	})
}

// hasLostMonster reports whether one of the speaker's monsters has died after the foe hurt it.
func (e exchange) hasLostMonster() bool {
	return slices.ContainsFunc(e.set.fallen, func(id duel.ID) bool {
		monster := e.view.Being(id)
		isServant := monster.Master == e.speaker.ID && !monster.Kind.IsElemental()
		return isServant && e.set.damage(e.foe.ID, id).total > 0
	})
}

// isFoesSummons reports whether a cast has brought the foe a monster that is still alive.
func (e exchange) isFoesSummons(cast duel.Cast) bool {
	return cast.Caster == e.foe.ID && spells.SummonsServant(cast.Spell) && e.hasBroughtMonster(cast)
}

// hasBroughtMonster reports whether a summons has brought a monster that is still alive and, unless it is an elemental,
// serves the caster.
func (e exchange) hasBroughtMonster(summons duel.Cast) bool {
	return hasWorked(summons) && slices.ContainsFunc(e.set.summoned, func(id duel.ID) bool {
		monster := e.view.Being(id)
		if spells.SummonsElemental(summons.Spell) {
			return monster.State == duel.Alive && monster.Kind.IsElemental()
		}
		isOfKind := monster.Kind == spells.SummonedKind(summons.Spell)
		return monster.State == duel.Alive && isOfKind && monster.Master == summons.Caster
	})
}

// wasStopped reports whether a ward has stopped an attacker's spell or stab, and nothing has harmed the defender.
func (e exchange) wasStopped(attacker, defender duel.ID) bool {
	wards := spells.SetOf(duel.Shield, duel.Protection, duel.CounterSpell)
	stopped := false
	for _, cast := range e.set.casts {
		if cast.Subject != defender || !spells.IsOffensive(cast.Spell) {
			continue
		}
		if hasWorked(cast) {
			return false
		}
		stopped = stopped || cast.Caster == attacker && !cast.Returned && wards.Has(cast.Failure.Spell())
	}
	return stopped && !e.set.isHurt(defender)
}

// isBoastworthy reports whether a cast is the speaker's own, and has done what such a spell is meant to do.
func (e exchange) isBoastworthy(cast duel.Cast) bool {
	if cast.Caster != e.speaker.ID || !hasWorked(cast) {
		return false
	}
	subject := e.view.Being(cast.Subject)
	switch {
	case spells.IsSummons(cast.Spell):
		return e.hasBroughtMonster(cast)
	case spells.IsStorm(cast.Spell):
		return e.set.hasStormHit(cast.Spell, e.foe.ID)
	case cast.Spell == duel.DispelMagic:
		return true
	case subject == nil || subject.State != duel.Alive:
		return false
	case cast.Spell == duel.CharmMonster:
		return subject.Master == e.speaker.ID && slices.Contains(e.set.charmed, subject.ID)
	case cast.Spell == duel.RaiseDead:
		return slices.Contains(e.set.risen, subject.ID)
	case spells.IsOffensive(cast.Spell):
		isLasting := spells.IsMind(cast.Spell) || spells.IsSickness(cast.Spell)
		return subject.ID == e.foe.ID && (!isLasting || hasEffect(subject, cast.Spell))
	case spells.Healing(cast.Spell) > 0:
		return subject.ID == e.speaker.ID && subject.HP > e.set.hpBefore[subject.ID]
	default:
		return subject.ID == e.speaker.ID
	}
}

// hasWorked reports whether a spell or a stab has reached its subject and taken effect.
func hasWorked(cast duel.Cast) bool { return cast.Failure == "" && !cast.Returned }

func hasEffect(being *duel.Being, spell duel.Spell) bool {
	return slices.ContainsFunc(being.Effects, func(effect duel.Effect) bool { return effect.Spell == spell })
}
