package damage

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Source is where damage comes from: one wizard's spell or stab, or one master's monsters of one kind.
type Source struct {
	// Wizard is the caster or the master. It is Nobody for an elemental, and for a monster that serves nobody.
	Wizard duel.ID
	// Spell is NoSpell for monsters.
	Spell duel.Spell
	// Kind is the kind of the monsters.
	Kind duel.Kind
	// Returned says that a mirror sent the spell back to its caster.
	Returned bool
}

// A Total is all the damage that one source did to one wizard.
type Total struct {
	Source
	Amount int
	// Monsters lists the monsters that did the damage, without repeats.
	Monsters []duel.ID
}

// A Fall says how a wizard left the duel.
type Fall struct {
	Wizard duel.ID
	Turn   int
	Cause  duel.Cause
	// Blows holds what killed the wizard: all the damage of his last set of gestures, the greatest first, or else the
	// spell that killed him outright. It is empty if he left alive.
	Blows []Total
}

// A Ledger keeps the damage that each wizard has taken, and how he fell. The zero Ledger is ready for a first event.
type Ledger struct {
	accounts [duel.MaxWizards + 1]account
	falls    []Fall
}

// An account is the part of a Ledger that concerns one wizard.
type account struct {
	totals []Total
	// inSet holds the totals of the current set of gestures.
	inSet []Total
	// deadlySpells holds the source of each Finger of Death, Disease and Poison that has landed on the wizard.
	deadlySpells []Source
}

// Add enters an event. The view may or may not include the event yet.
func (l *Ledger) Add(event duel.Event, view *duel.View) {
	switch e := event.(type) {
	case duel.Started:
		*l = Ledger{}
	case duel.TurnBegan:
		for i := range l.accounts {
			l.accounts[i].inSet = nil
		}
	case duel.Cast:
		source := Source{Wizard: e.Caster, Spell: e.Spell, Returned: e.Returned}
		l.addDamage(event, source, duel.Nobody)
		isDeadly := e.Spell == duel.FingerOfDeath || e.Spell == duel.Disease || e.Spell == duel.Poison
		if victim := reachedBy(e); isDeadly && e.Failure == "" && victim.IsWizard() {
			l.accounts[victim].deadlySpells = append(l.accounts[victim].deadlySpells, source)
		}
	case duel.StormHit:
		l.addDamage(event, Source{Wizard: stormCaster(view), Spell: e.Storm}, duel.Nobody)
	case duel.Attacked:
		monster := view.Being(e.Monster)
		l.addDamage(event, Source{Wizard: monster.Master, Kind: monster.Kind}, e.Monster)
	case duel.Fell:
		if e.Being.IsWizard() && e.State != duel.Gone { // It is only a wizard's corpse that vanishes.
			blows := l.accounts[e.Being].killingBlows(e.Cause)
			l.falls = append(l.falls, Fall{Wizard: e.Being, Turn: view.Now().Turn, Cause: e.Cause, Blows: blows})
		}
	case duel.Rose:
		l.falls = slices.DeleteFunc(l.falls, func(fall Fall) bool { return fall.Wizard == e.Being })
	}
}

// stormCaster returns the first wizard whose storm has worked in the current set, or Nobody.
func stormCaster(view *duel.View) duel.ID {
	for _, cast := range view.Casts {
		if spells.IsStorm(cast.Spell) && cast.Failure == "" {
			return cast.Caster
		}
	}
	return duel.Nobody
}

// addDamage enters the damage that an event reports, if it is to a wizard. The monster is Nobody for a spell.
func (l *Ledger) addDamage(event duel.Event, source Source, monster duel.ID) {
	victim, amount := Of(event)
	if amount == 0 || !victim.IsWizard() {
		return
	}
	a := &l.accounts[victim]
	a.totals = addTo(a.totals, source, amount, monster)
	a.inSet = addTo(a.inSet, source, amount, monster)
}

// addTo adds damage to the total for its source, and returns the totals.
func addTo(totals []Total, source Source, amount int, monster duel.ID) []Total {
	at := slices.IndexFunc(totals, func(t Total) bool { return t.Source == source })
	if at < 0 {
		at = len(totals)
		totals = append(totals, Total{Source: source})
	}
	totals[at].Amount += amount
	if monster != duel.Nobody && !slices.Contains(totals[at].Monsters, monster) {
		totals[at].Monsters = append(totals[at].Monsters, monster)
	}
	return totals
}

// killingBlows returns [Fall.Blows] for a wizard who falls now.
func (a *account) killingBlows(cause duel.Cause) []Total {
	if cause == duel.CauseWounds {
		return greatestFirst(a.inSet)
	}
	for _, source := range slices.Backward(a.deadlySpells) {
		if source.Spell == cause.Spell() {
			return []Total{{Source: source}}
		}
	}
	return nil
}

func greatestFirst(totals []Total) []Total {
	byAmount := func(a, b Total) int { return cmp.Compare(b.Amount, a.Amount) }
	return slices.SortedStableFunc(slices.Values(totals), byAmount)
}

// Taken returns the damage that a wizard has taken from each source, the greatest first.
func (l *Ledger) Taken(wizard duel.ID) []Total { return greatestFirst(l.accounts[wizard].totals) }

// Falls returns how each wizard who is out of the duel left it, the earliest first.
func (l *Ledger) Falls() []Fall { return slices.Clone(l.falls) }
