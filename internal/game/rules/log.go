package rules

import "spellcast/duel"

// An eventLog collects entries until they are taken. A nil *eventLog discards everything.
//
// The functions that add to a log are generic, and so cannot be methods. That way an event is put
// in an interface, which allocates, only once the log is known not to be nil.
type eventLog struct {
	entries []Entry
	// deferred holds the entries that are kept back until the current spells land.
	deferred []Entry
}

// emit logs an event that has no secrets.
func emit[E duel.Event](log *eventLog, event E) { emitSecret(log, event, everyone, everyone) }

// emitSecret logs an event that only some viewers are told of, or trusted with in full. See [Entry].
func emitSecret[E duel.Event](log *eventLog, event E, told, trusted ViewerSet) {
	if log != nil {
		log.add(Entry{Event: event, Told: told, Trusted: trusted})
	}
}

// emitRedacted logs an event of which everyone is told, and whose secrets are those that a redaction names.
func emitRedacted[E duel.Event](log *eventLog, event E, trusted ViewerSet, redaction Redaction) {
	if log != nil {
		log.add(Entry{Event: event, Told: everyone, Trusted: trusted, Redaction: redaction})
	}
}

// add logs an entry. The log must not be nil.
func (log *eventLog) add(entry Entry) { log.entries = append(log.entries, entry) }

// emitDeferred logs an event that one wizard is told of at once, and everyone else at the next flushDeferred.
func emitDeferred[E duel.Event](log *eventLog, event E, wizard duel.ID, trusted ViewerSet) {
	emitSecret(log, event, only(wizard), trusted)
	if log != nil {
		log.deferred = append(log.deferred, Entry{Event: event, Told: allBut(wizard), Trusted: trusted})
	}
}

// flushDeferred logs the entries that emitDeferred has kept back.
func (log *eventLog) flushDeferred() {
	if log != nil {
		log.entries = append(log.entries, log.deferred...)
		log.deferred = log.deferred[:0]
	}
}

// take removes the logged entries and returns them.
func (log *eventLog) take() []Entry {
	if log == nil {
		return nil
	}
	entries := log.entries
	log.entries = nil
	return entries
}
