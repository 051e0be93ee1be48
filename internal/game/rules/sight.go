package rules

import "spellcast/duel"

// An Audience is a set of viewers: a bit for each wizard's ID, and bit 0 for spectators.
type Audience uint16

const everyone = ^Audience(0)

func only(viewer duel.ID) Audience { return 1 << viewer }

func (a Audience) has(viewer duel.ID) bool { return a&only(viewer) != 0 }

// An Entry is an event with all its secrets.
type Entry struct {
	Event duel.Event
	// Told are those who learn of it at all, and Trusted those who learn its secrets too.
	Told, Trusted Audience
}

// Public returns the entry of an event that has no secrets.
func Public(event duel.Event) Entry { return Entry{event, everyone, everyone} }

// SeenBy returns what a wizard may know of the event, or a spectator if viewer
// is Nobody. It returns nil if he may not even know that it happened.
func (e Entry) SeenBy(viewer duel.ID) duel.Event {
	if !e.Told.has(viewer) {
		return nil
	}
	if started, ok := e.Event.(duel.Started); ok {
		started.You = viewer
		return started
	}
	if e.Trusted.has(viewer) {
		return e.Event
	}
	switch event := e.Event.(type) {
	case duel.Gestured:
		return duel.Gestured{Wizard: event.Wizard, Gestures: duel.Gestures{Left: duel.Unseen, Right: duel.Unseen}}
	case duel.Cast:
		event.Hand, event.Held = duel.NoHand, false
		return event
	case duel.Banked:
		event.Spell = duel.NoSpell
		return event
	case duel.Enchanted:
		event.Effect.Hand = duel.NoHand
		return event
	default:
		return nil // an event with no public form stays secret
	}
}

// Unredacted returns the event with nothing hidden, for the account of a script or
// of a duel that is over. Some events reach one wizard early and the rest later;
// for the early copy it returns nil.
func (e Entry) Unredacted() duel.Event {
	if !e.Told.has(duel.Nobody) {
		return nil
	}
	return e.Event
}

// witnesses returns who sees the gestures that a wizard makes now. Spectators do only if every wizard does.
func (g *Game) witnesses(maker *being) Audience {
	if g.phase == duel.StoppedTurn || g.under(maker, duel.Invisibility) {
		return only(maker.id)
	}
	seen := everyone
	for i := range g.wizards {
		if b := &g.beings[i]; b != maker && g.under(b, duel.Blindness) {
			seen &^= only(b.id) | only(duel.Nobody)
		}
	}
	return seen
}

// A log collects entries until they are taken.
type log struct {
	entries []Entry
	// held are those of a haste turn that wait for its spells to land.
	held []Entry
}

// TakeEntries returns what has happened since it was last called.
func (g *Game) TakeEntries() []Entry {
	if g.log == nil {
		return nil
	}
	entries := g.log.entries
	g.log.entries = nil
	return entries
}

// confide records an event that has secrets. It is generic so that, with events
// off, nothing is put in an interface and so nothing is allocated.
func confide[E duel.Event](g *Game, event E, told, trusted Audience) {
	if g.log != nil {
		g.log.entries = append(g.log.entries, Entry{event, told, trusted})
	}
}

// tell records an event that has no secrets.
func tell[E duel.Event](g *Game, event E) { confide(g, event, everyone, everyone) }

// hold records what a wizard did with a spell. He knows at once, and the others when the spells land.
func hold[E duel.Event](g *Game, event E, wizard duel.ID, trusted Audience) {
	confide(g, event, only(wizard), trusted)
	if g.log != nil {
		g.log.held = append(g.log.held, Entry{event, everyone &^ only(wizard), trusted})
	}
}

func (g *Game) tellHeld() {
	if g.log != nil {
		g.log.entries = append(g.log.entries, g.log.held...)
		g.log.held = g.log.held[:0]
	}
}
