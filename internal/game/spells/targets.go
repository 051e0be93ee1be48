package spells

import "spellcast/duel"

// A Target is what aiming needs to know about a being.
type Target struct {
	ID     duel.ID
	Kind   duel.Kind
	State  duel.State
	Team   int
	Master duel.ID
}

// A AimedSpell is a spell and its subject. Its hand is NoHand if it comes from the bank.
type AimedSpell struct {
	Spell   duel.Spell
	Hand    duel.Hand
	Subject duel.ID
}

// A Roster lists the beings of a duel: the wizards in seat order, then the monsters, oldest first.
type Roster interface {
	Len() int
	At(i int) Target
	// Wizards, Team and Lives say what At does, at less cost.
	Wizards() int
	Team(wizard duel.ID) int
	Lives(id duel.ID) bool
}

// RosterOf returns the roster of the beings in a view.
func RosterOf(v *duel.View) Roster { return viewRoster{v} }

type viewRoster struct{ view *duel.View }

func (r viewRoster) Len() int { return len(r.view.Beings) }

func (r viewRoster) At(i int) Target {
	b := &r.view.Beings[i]
	return Target{ID: b.ID, Kind: b.Kind, State: b.State, Team: b.Team, Master: b.Master}
}

func (r viewRoster) Wizards() int { return len(r.view.Wizards()) }

func (r viewRoster) Team(wizard duel.ID) int { return r.view.Beings[wizard-1].Team }

func (r viewRoster) Lives(id duel.ID) bool {
	b := r.view.Being(id)
	return b != nil && b.State == duel.Alive
}

// Allies reports whether two wizards are the same or team-mates. Nobody has no allies.
func Allies(r Roster, a, b duel.ID) bool {
	if !a.IsWizard() || !b.IsWizard() {
		return false
	}
	return a == b || r.Team(a) != 0 && r.Team(a) == r.Team(b)
}

// Enemies returns the living beings that are on neither the wizard's side nor a team-mate's.
func Enemies(r Roster, wizard duel.ID) []duel.ID {
	return pick(r, nil, func(b Target) bool {
		return b.State == duel.Alive && !Allies(r, wizard, b.ID) && !Allies(r, wizard, b.Master)
	})
}

func pick(r Roster, ids []duel.ID, wanted func(Target) bool) []duel.ID {
	for i := range r.Len() {
		if b := r.At(i); wanted(b) {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// NextOpponent returns the next living wizard in seat order who is no team-mate, or Nobody.
func NextOpponent(r Roster, wizard duel.ID) duel.ID {
	id, last := wizard, duel.ID(r.Wizards())
	for range last {
		if id++; id > last {
			id = 1
		}
		if r.Lives(id) && !Allies(r, wizard, id) {
			return id
		}
	}
	return duel.Nobody
}

// Subjects returns every legal subject of a spell, with Nobody last if that is one.
func Subjects(r Roster, s duel.Spell) []duel.ID {
	reach := table[s].reach
	ids := pick(r, nil, func(b Target) bool {
		switch reach {
		case anyBeing:
			return b.State == duel.Alive
		case beingOrCorpse:
			return b.State == duel.Alive || b.State == duel.Dead
		case anyWizard, someWizard:
			return b.State == duel.Alive && b.Kind == duel.Wizard
		default:
			return false
		}
	})
	if reach != someWizard {
		ids = append(ids, duel.Nobody)
	}
	return ids
}

// UsualSubject returns where a spell goes if its caster says nothing.
func UsualSubject(r Roster, caster duel.ID, s duel.Spell) duel.ID {
	switch {
	case IsStorm(s):
		return duel.Nobody
	case s == duel.CharmMonster:
		for i := range r.Len() {
			b := r.At(i)
			if b.Kind != duel.Wizard && !b.Kind.IsElemental() && b.State == duel.Alive && !Allies(r, caster, b.Master) {
				return b.ID
			}
		}
		return duel.Nobody
	case Offensive(s):
		return NextOpponent(r, caster)
	default:
		return caster
	}
}

// Victims returns every being that a monster may be sent at, with Nobody last.
func Victims(r Roster, monster duel.ID) []duel.ID {
	living := pick(r, nil, func(b Target) bool { return b.State == duel.Alive && b.ID != monster })
	return append(living, duel.Nobody)
}

// UsualVictim returns whom a monster attacks if its master says nothing, given
// whom it attacked in its previous turn under him.
func UsualVictim(r Roster, master, previous duel.ID) duel.ID {
	if r.Lives(previous) {
		return previous
	}
	return NextOpponent(r, master)
}

// A PlannedTurn is a planned turn, for a player to copy.
type PlannedTurn struct {
	Gestures duel.Gestures
	// Spells say where its spells go, and Hand is the one to bind, if any is.
	Spells []AimedSpell
	Hand   duel.Hand
}
