package spells

import "spellcast/duel"

// A RosterBeing is what the rules of aiming need to know about a being.
type RosterBeing struct {
	ID    duel.ID
	Kind  duel.Kind
	State duel.State
	// Team is a wizard's team, as in [duel.Seat].
	Team int
	// Master is the wizard whom a monster serves, or Nobody.
	Master duel.ID
}

// A Roster lists the beings of a duel: the wizards in seat order, then the monsters, oldest first.
// It lets the same rules read both the referee's state and a player's view.
type Roster interface {
	// Len returns the number of beings, living or not.
	Len() int
	// At returns the being with an index below Len.
	At(i int) RosterBeing

	// The remaining methods could be worked out from At, but the search needs them to be quicker.

	// WizardCount returns the number of seats.
	WizardCount() int
	// Team returns a wizard's team, as in [duel.Seat].
	Team(wizard duel.ID) int
	// IsAlive reports whether an ID, which may be Nobody, names a living being.
	IsAlive(id duel.ID) bool
}

// RosterOf returns the roster of the beings in a view.
func RosterOf(v *duel.View) Roster { return viewRoster{view: v} }

// A viewRoster is the Roster of a view.
type viewRoster struct{ view *duel.View }

func (r viewRoster) Len() int { return len(r.view.Beings) }

func (r viewRoster) At(i int) RosterBeing {
	b := &r.view.Beings[i]
	return RosterBeing{ID: b.ID, Kind: b.Kind, State: b.State, Team: b.Team, Master: b.Master}
}

func (r viewRoster) WizardCount() int { return len(r.view.Wizards()) }

func (r viewRoster) Team(wizard duel.ID) int { return r.view.Beings[wizard-1].Team }

func (r viewRoster) IsAlive(id duel.ID) bool {
	b := r.view.Being(id)
	return b != nil && b.State == duel.Alive
}

// matchingIDs returns the IDs of the beings that satisfy matches, in the order of the roster.
func matchingIDs(r Roster, matches func(RosterBeing) bool) []duel.ID {
	var ids []duel.ID
	for i := range r.Len() {
		if b := r.At(i); matches(b) {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// AreAllies reports whether a and b are the same wizard or team-mates. It is false if either is Nobody or a monster.
func AreAllies(r Roster, a, b duel.ID) bool {
	if !a.IsWizard() || !b.IsWizard() {
		return false
	}
	return a == b || r.Team(a) != 0 && r.Team(a) == r.Team(b)
}

// Enemies returns the living beings other than the wizard, his team-mates and the monsters that serve any of them.
func Enemies(r Roster, wizard duel.ID) []duel.ID {
	return matchingIDs(r, func(b RosterBeing) bool {
		return b.State == duel.Alive && !AreAllies(r, wizard, b.ID) && !AreAllies(r, wizard, b.Master)
	})
}

// NextOpponent returns the next living wizard in seat order, wrapping round, who is not a team-mate.
// It returns Nobody if there is none.
func NextOpponent(r Roster, wizard duel.ID) duel.ID {
	lastSeat := duel.ID(r.WizardCount())
	id := wizard
	for range lastSeat {
		id++
		if id > lastSeat {
			id = 1
		}
		if r.IsAlive(id) && !AreAllies(r, wizard, id) {
			return id
		}
	}
	return duel.Nobody
}
