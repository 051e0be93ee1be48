package server

import (
	"bytes"
	"iter"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/wire"
)

// recordPart is about how much of a record goes in one message.
const recordPart = 32 << 10

// A feed numbers one viewer's events. It is read by his connection's own
// goroutine, so that a long catching up costs the table nothing.
type feed struct {
	viewer      duel.ID
	turnSeconds float64
	seq, skip   int
}

func (f *feed) events(entries []rules.Entry) iter.Seq[wire.Message] {
	return func(yield func(wire.Message) bool) {
		for _, entry := range entries {
			event := entry.SeenBy(f.viewer)
			if event == nil {
				continue
			}
			if started, ok := event.(duel.Started); ok {
				started.TurnSeconds = f.turnSeconds
				event = started
			}
			if f.seq++; f.seq > f.skip && !yield(wire.Event{Seq: f.seq, Event: event}) {
				return
			}
		}
	}
}

func recordParts(text []byte) iter.Seq[wire.Message] {
	return func(yield func(wire.Message) bool) {
		part, size := wire.Record{More: true}, 0
		for line := range bytes.Lines(text) {
			if size > recordPart {
				if !yield(part) {
					return
				}
				part.Lines, size = nil, 0
			}
			if len(bytes.TrimSpace(line)) > 0 {
				part.Lines, size = append(part.Lines, line), size+len(line)
			}
		}
		yield(wire.Record{Lines: part.Lines})
	}
}

// catchUp begins a client's stream with all that he may know and has not had.
func (t *table) catchUp(c *client, hello wire.Hello) {
	if c.table.Swap(t) == nil {
		c.stay = hello.Stay
	}
	c.feed = &feed{viewer: c.wizard, turnSeconds: t.booking.Terms.TurnSeconds}
	if hello.Stream == t.stream && t.match != nil {
		c.feed.skip = max(0, hello.Seen)
	}
	c.send(wire.Seated{Table: t.id, Wizard: c.wizard, Token: c.token, Stream: t.stream, Skipped: c.feed.skip})
	var mark wire.CaughtUp
	if t.match != nil {
		c.queue(c.feed.events(t.match.Entries()[:t.told]))
		for _, q := range t.match.OpenQuestions() {
			if q.Wizard == c.wizard {
				mark.Open = append(mark.Open, q.ID)
			}
		}
	}
	t.chat.replay(c, hello.Heard)
	c.send(t.report())
	if c.send(mark); t.warning != "" {
		c.send(wire.Notice{Text: t.warning})
	}
	if s := t.seatOf(c); s != nil {
		s.sent = 0
	}
	if t.stage() == duel.Finished {
		t.seeOff(c)
	}
}

// broadcast sends everyone what has happened since it was last called.
func (t *table) broadcast() {
	if t.match == nil || t.told == len(t.match.Entries()) {
		return
	}
	news := t.match.Entries()[t.told:]
	t.told += len(news)
	for _, entry := range news {
		if _, began := entry.Event.(duel.TurnBegan); began {
			t.clocks.gesturesDue = time.Time{}
		}
	}
	for c := range t.viewers {
		if c.queue(c.feed.events(news)); t.match.Over() {
			t.seeOff(c)
		}
	}
	if t.match.Over() {
		t.match.Record().Close()
		t.log.Info("duel ends", "turns", t.match.Turn(), "winners", t.match.Winners())
	}
}

// seeOff sends the record of a duel that is over, and so has no secrets left.
func (t *table) seeOff(c *client) {
	if c.queue(recordParts(t.match.Record().Bytes())); !c.stay {
		c.hangUp()
	}
}
