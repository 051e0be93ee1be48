package speech

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/damage"
)

// A setLog holds what the viewer has been told of the current set of gestures.
type setLog struct {
	// hpBefore holds each wizard's hit points at the start of the set.
	hpBefore [duel.MaxWizards + 1]int
	casts    []duel.Cast
	blows    []blow
	// These list the beings that have been summoned, have changed master, have died and have risen.
	summoned, charmed, fallen, risen []duel.ID
}

// A blow is damage that a being has taken.
type blow struct {
	// attacker is the caster, or the monster's master. It is Nobody if there is none, or if the viewer was not told.
	attacker, victim duel.ID
	// spell is NoSpell for a monster's attack.
	spell  duel.Spell
	amount int
}

func newSetLog(view *duel.View) setLog {
	var s setLog
	for _, wizard := range view.Wizards() {
		s.hpBefore[wizard.ID] = wizard.HP
	}
	return s
}

// add enters an event. The view must not include the event yet.
func (s *setLog) add(event duel.Event, view *duel.View) {
	var b blow
	b.victim, b.amount = damage.Of(event)
	switch e := event.(type) {
	case duel.Cast:
		s.casts = append(s.casts, e)
		b.attacker, b.spell = e.Caster, e.Spell
	case duel.StormHit:
		b.attacker, b.spell = s.casterOf(e.Storm), e.Storm
	case duel.Attacked:
		if monster := view.Being(e.Monster); !monster.Kind.IsElemental() {
			b.attacker = monster.Master
		}
	case duel.Summoned:
		s.summoned = append(s.summoned, e.Monster)
	case duel.MasterChanged:
		s.charmed = append(s.charmed, e.Monster)
	case duel.Fell:
		s.fallen = append(s.fallen, e.Being)
	case duel.Rose:
		s.risen = append(s.risen, e.Being)
	}
	if b.amount > 0 {
		s.blows = append(s.blows, b)
	}
}

// casterOf returns the first wizard who has cast a storm in this set, or Nobody.
func (s *setLog) casterOf(storm duel.Spell) duel.ID {
	for _, cast := range s.casts {
		if cast.Spell == storm && hasWorked(cast) {
			return cast.Caster
		}
	}
	return duel.Nobody
}

// A damageSum is the damage that one wizard has done to one being, and the part of it that his monsters did.
type damageSum struct{ total, byMonsters int }

func (s *setLog) damage(attacker, victim duel.ID) damageSum {
	var sum damageSum
	for _, b := range s.blows {
		if b.attacker != attacker || b.victim != victim {
			continue
		}
		sum.total += b.amount
		if b.spell == duel.NoSpell {
			sum.byMonsters += b.amount
		}
	}
	return sum
}

func (s *setLog) isHurt(being duel.ID) bool {
	return slices.ContainsFunc(s.blows, func(b blow) bool { return b.victim == being })
}

func (s *setLog) hasStormHit(storm duel.Spell, victim duel.ID) bool {
	return slices.ContainsFunc(s.blows, func(b blow) bool { return b.spell == storm && b.victim == victim })
}

// hasHurtAWizard reports whether any wizard has taken damage or lost hit points in this set.
func (s *setLog) hasHurtAWizard(view *duel.View) bool {
	return slices.ContainsFunc(view.Wizards(), func(wizard duel.Being) bool {
		return s.isHurt(wizard.ID) || wizard.HP < s.hpBefore[wizard.ID]
	})
}
