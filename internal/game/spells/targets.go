package spells

import "spellcast/duel"

// A targeting says what a spell may be aimed at.
type targeting uint8

const (
	anyBeing       targeting = iota // a living being or nobody
	beingOrCorpse                   // a living being, a corpse or nobody
	anyWizard                       // a living wizard or nobody
	requiredWizard                  // a living wizard, and never nobody
	noSubject                       // only nobody
)

// allows reports whether a spell with this targeting may be aimed at a being.
func (t targeting) allows(b RosterBeing) bool {
	switch t {
	case anyBeing:
		return b.State == duel.Alive
	case beingOrCorpse:
		return b.State == duel.Alive || b.State == duel.Dead
	case anyWizard, requiredWizard:
		return b.State == duel.Alive && b.Kind == duel.Wizard
	default:
		return false
	}
}

// LegalSubjects returns every legal subject of a spell. Nobody comes last, if the spell may be aimed at nobody.
func (t *Table) LegalSubjects(r Roster, s duel.Spell) []duel.ID {
	aim := t.rows[s].aim
	ids := matchingIDs(r, aim.allows)
	if aim != requiredWizard {
		ids = append(ids, duel.Nobody)
	}
	return ids
}

// UsualSubject returns the subject of a spell whose caster does not choose one.
func UsualSubject(r Roster, caster duel.ID, s duel.Spell) duel.ID {
	switch {
	case IsStorm(s), SummonedKind(s).IsElemental():
		return duel.Nobody
	case s == duel.CharmMonster:
		return oldestCharmableMonster(r, caster)
	case IsOffensive(s):
		return NextOpponent(r, caster)
	default:
		return caster
	}
}

// oldestCharmableMonster returns the oldest living monster that is not an elemental and serves
// neither the caster nor a team-mate. It returns Nobody if there is none.
func oldestCharmableMonster(r Roster, caster duel.ID) duel.ID {
	for i := r.WizardCount(); i < r.Len(); i++ {
		b := r.At(i)
		if b.State == duel.Alive && !b.Kind.IsElemental() && !AreAllies(r, caster, b.Master) {
			return b.ID
		}
	}
	return duel.Nobody
}

// LegalVictims returns every being that a monster may be sent at, with Nobody last.
func LegalVictims(r Roster, monster duel.ID) []duel.ID {
	others := matchingIDs(r, func(b RosterBeing) bool { return b.State == duel.Alive && b.ID != monster })
	return append(others, duel.Nobody)
}

// UsualVictim returns whom a monster attacks if its master gives no order. The previous victim
// is whom the monster attacked in its previous turn under this master, or Nobody.
func UsualVictim(r Roster, master, previous duel.ID) duel.ID {
	if r.IsAlive(previous) {
		return previous
	}
	return NextOpponent(r, master)
}

// AttackCount returns how many times a monster attacks in a set of gestures that it takes part in.
func AttackCount(phase duel.Phase, hasted bool) int {
	if hasted && phase == duel.NormalTurn {
		return 2
	}
	return 1
}
