package rules

import "spellcast/duel"

// A ViewerSet is a set of viewers. It has a bit for each wizard's ID, and bit 0 (Nobody) for
// spectators. The referee also uses it for any other set of wizards.
type ViewerSet uint16

const everyone = ^ViewerSet(0)

// only returns the audience that holds one viewer.
func only(viewer duel.ID) ViewerSet { return 1 << viewer }

// allBut returns the audience that holds every viewer except one.
func allBut(viewer duel.ID) ViewerSet { return everyone &^ only(viewer) }

func (a ViewerSet) has(viewer duel.ID) bool { return a&only(viewer) != 0 }

// An Entry is an event with all its secrets, together with who may know them.
type Entry struct {
	Event duel.Event
	// Told are the viewers who learn that the event happened.
	Told ViewerSet
	// Trusted are the viewers who, if they are told of the event, learn its secrets too.
	Trusted ViewerSet
	// Redaction says which parts of the event are its secrets.
	Redaction Redaction
}

// Public returns the entry of an event that has no secrets.
func Public(event duel.Event) Entry { return Entry{Event: event, Told: everyone, Trusted: everyone} }

// SeenBy returns the event as a wizard may know it, or as a spectator may if viewer is Nobody.
// It returns nil if the viewer may not even know that the event happened.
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
	return redact(e.Event, e.Redaction)
}

// Unredacted returns the event with nothing hidden, for the transcript of a script or of a finished
// duel. Some events are logged twice: early for one wizard, and later for everyone else. Unredacted
// returns nil for the early entry, so that a transcript has each event once.
func (e Entry) Unredacted() duel.Event {
	if !e.Told.has(duel.Nobody) {
		return nil
	}
	return e.Event
}
