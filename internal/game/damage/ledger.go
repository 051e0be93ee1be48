package damage

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A Source is where damage comes from: one wizard's spell or stab, or one master's monsters of one kind.
type Source struct {
	// Wizard is the caster or the master. It is Nobody for an elemental, for a monster that serves nobody, and for a
	// spell whose caster the viewer did not see.
	Wizard duel.ID
	// Spell is NoSpell for monsters.
	Spell duel.Spell
	// Kind is the kind of the monsters.
	Kind duel.Kind
	// Returned says that a mirror sent the spell back to its caster.
	Returned bool
}

// A Total is all the damage that one source did to one wizard, or to several.
type Total struct {
	Source
	Amount int
	// Hits is how many times a wizard took damage from the source.
	Hits int
	// Monsters lists the monsters that did the damage, without repeats.
	Monsters []duel.ID
	// Latest says how the latest of the spells was cast. It is zero for monsters.
	Latest Casting
}

// A Casting says when and how a spell was cast.
type Casting struct {
	Turn int
	// Hand and Released are as in [duel.Cast].
	Hand     duel.Hand
	Released bool
}

// A Fall says how a wizard left the duel.
type Fall struct {
	Wizard duel.ID
	Turn   int
	// Set is the index of the set of gestures in the view's turns.
	Set   int
	State duel.State
	Cause duel.Cause
	// Blows holds what killed the wizard: all the damage of his last set of gestures, the greatest first, or else the
	// spell that killed him outright. It is empty if he left alive, or if the server did not say what killed him.
	Blows []Total
	// Forcing is zero unless the wizard surrendered, and a mind spell is known to have made one of the palms.
	Forcing Forcing
}

// A Forcing is a mind spell's moving of one or both of a wizard's hands.
type Forcing struct {
	Spell duel.Spell
	Hand  duel.Hand
}

// A Ledger keeps the damage that each wizard has taken, and how he fell. The zero Ledger is ready for a first event.
type Ledger struct {
	accounts [duel.MaxWizards + 1]account
	falls    []Fall
	// hasGaps is true once a wizard has lost hit points that no event accounts for.
	hasGaps bool
}

// An account is the part of a Ledger that concerns one wizard.
type account struct {
	totals []Total
	// inSet holds the totals of the current set of gestures.
	inSet []Total
	// deadlySpells holds each Finger of Death, Disease and Poison that lies on the wizard, the earliest first.
	deadlySpells []Total
	// missingHP is how far below his starting hit points the wizard was at the latest reckoning, plus the damage since.
	missingHP int
	// forcing is that of the wizard's latest gestures that may have been a surrender.
	forcing Forcing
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
	case duel.Gestured:
		l.addGestures(e, view)
	case duel.Cast:
		l.addCast(e, view)
	case duel.StormHit:
		storm := stormThatHit(e, view)
		l.addDamage(event, Total{Source: Source{Wizard: storm.Caster, Spell: e.Storm}, Latest: castingOf(storm, view)})
	case duel.Attacked:
		monster := view.Being(e.Monster)
		source := Source{Wizard: monster.Master, Kind: monster.Kind}
		l.addDamage(event, Total{Source: source, Monsters: []duel.ID{e.Monster}})
	case duel.Disenchanted:
		l.removeDeadlySpell(e.Subject, e.Effect.Spell)
	case duel.HealthChanged:
		l.reckon(e, view)
	case duel.Fell:
		l.addFall(e, view)
	case duel.Rose:
		l.addRise(e.Being)
	}
}

func (l *Ledger) addGestures(e duel.Gestured, view *duel.View) {
	wizard := view.Being(e.Wizard)
	maySurrender := hands.IsSurrender(e.Gestures) || e.Gestures == hands.UnseenGestures
	if wizard == nil || !e.Wizard.IsWizard() || !maySurrender {
		return
	}
	l.accounts[e.Wizard].forcing = Forcing{}
	if spell := rulesets.MindSpellNow(view, wizard).Spell; spell != duel.NoSpell && e.Forced != duel.NoHand {
		l.accounts[e.Wizard].forcing = Forcing{Spell: spell, Hand: e.Forced}
	}
}

func castingOf(cast duel.Cast, view *duel.View) Casting {
	return Casting{Turn: view.Now().Turn, Hand: cast.Hand, Released: cast.Released}
}

func (l *Ledger) addCast(cast duel.Cast, view *duel.View) {
	blow := Total{
		Source: Source{Wizard: cast.Caster, Spell: cast.Spell, Returned: cast.Returned},
		Latest: castingOf(cast, view),
	}
	l.addDamage(cast, blow)
	isDeadly := cast.Spell == duel.FingerOfDeath || spells.IsSickness(cast.Spell)
	if victim := reachedBy(cast); isDeadly && cast.Failure == "" && victim.IsWizard() {
		l.accounts[victim].deadlySpells = append(l.accounts[victim].deadlySpells, blow)
	}
}

// stormThatHit returns the cast of a storm in the current set, or the zero Cast. Several such casts make one storm,
// which is then put down to the first caster who is not its victim.
func stormThatHit(hit duel.StormHit, view *duel.View) duel.Cast {
	var storm duel.Cast
	for _, cast := range view.Casts {
		hasOtherCaster := storm.Caster != duel.Nobody && storm.Caster != hit.Victim
		if cast.Spell == hit.Storm && cast.Failure == "" && !hasOtherCaster {
			storm = cast
		}
	}
	return storm
}

// addDamage enters the damage that an event reports, if it is to a wizard. The blow has no amount yet.
func (l *Ledger) addDamage(event duel.Event, blow Total) {
	victim, amount := Of(event)
	if amount == 0 || !victim.IsWizard() {
		return
	}
	blow.Amount = amount
	blow.Hits = 1
	a := &l.accounts[victim]
	a.totals = addTo(a.totals, blow)
	a.inSet = addTo(a.inSet, blow)
	a.missingHP += amount
}

// addTo adds more damage to the total for its source, and returns the totals.
func addTo(totals []Total, more Total) []Total {
	at := slices.IndexFunc(totals, func(t Total) bool { return t.Source == more.Source })
	if at < 0 {
		at = len(totals)
		totals = append(totals, Total{Source: more.Source})
	}
	total := &totals[at]
	total.Amount += more.Amount
	total.Hits += more.Hits
	if more.Latest.Turn >= total.Latest.Turn {
		total.Latest = more.Latest
	}
	for _, monster := range more.Monsters {
		if !slices.Contains(total.Monsters, monster) {
			total.Monsters = append(total.Monsters, monster)
		}
	}
	return totals
}

func (l *Ledger) removeDeadlySpell(being duel.ID, spell duel.Spell) {
	if being.IsWizard() {
		a := &l.accounts[being]
		a.deadlySpells = slices.DeleteFunc(a.deadlySpells, func(t Total) bool { return t.Spell == spell })
	}
}

// reckon compares a wizard's hit points with the damage that has been reported. A loss of the last of them proves
// nothing, since some spells kill outright.
func (l *Ledger) reckon(e duel.HealthChanged, view *duel.View) {
	if !e.Being.IsWizard() {
		return
	}
	a := &l.accounts[e.Being]
	missingHP := rulesets.Of(view).StartingHP(duel.Wizard) - e.HP
	if e.HP > 0 && missingHP > a.missingHP {
		l.hasGaps = true
	}
	a.missingHP = missingHP
}

func (l *Ledger) addFall(e duel.Fell, view *duel.View) {
	if !e.Being.IsWizard() || e.State == duel.Gone { // It is only a wizard's corpse that vanishes.
		return
	}
	if e.State == duel.Dead && e.Cause == duel.CauseUnknown {
		l.hasGaps = true
	}
	fall := Fall{Wizard: e.Being, Turn: view.Now().Turn, Set: len(view.Turns) - 1, State: e.State, Cause: e.Cause}
	fall.Blows = l.accounts[e.Being].killingBlows(e.Cause)
	if e.Cause == duel.CauseSurrender {
		fall.Forcing = l.accounts[e.Being].forcing
	}
	l.falls = append(l.falls, fall)
}

func (l *Ledger) addRise(being duel.ID) {
	if !being.IsWizard() {
		return
	}
	l.falls = slices.DeleteFunc(l.falls, func(fall Fall) bool { return fall.Wizard == being })
	l.accounts[being].deadlySpells = nil
	l.accounts[being].missingHP = 0
}

// killingBlows returns [Fall.Blows] for a wizard who falls now. A second Disease or Poison changes nothing, so it is
// the first that kills.
func (a *account) killingBlows(cause duel.Cause) []Total {
	if cause == duel.CauseWounds {
		return greatestFirst(a.inSet)
	}
	for _, blow := range a.deadlySpells {
		if blow.Spell == cause.Spell() {
			return []Total{blow}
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

// HasGaps reports whether the ledger is known to lack some damage, as it does on a hackfest server, which gives no
// amounts for spells.
func (l *Ledger) HasGaps() bool { return l.hasGaps }
