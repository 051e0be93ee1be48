package server

import (
	"bytes"
	"crypto/rand"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/wire"
)

const (
	// streamNameLength is the number of random characters in a stream's name.
	streamNameLength = 10
	// recordPartSize is roughly how many bytes of a record go in one message.
	recordPartSize = 32 << 10
)

// A stream is the events of one duel as one run of the server sends them. A client that reconnects
// may skip the events that it has only if it names the same stream, since a crash can lose the end of a record.
type stream struct {
	name string
	// sent counts the match's entries that have been broadcast.
	sent int
}

func newStream(sent int) stream { return stream{name: rand.Text()[:streamNameLength], sent: sent} }

// A feed filters and numbers the events for one client. The client's writing goroutine does that work,
// so a long catching up does not hold the table's mutex.
type feed struct {
	viewer duel.ID
	// turnSeconds is the time allowed for gestures, which the rules do not know and the feed adds to Started.
	turnSeconds float64
	// skip is how many events are numbered but not sent, because the client has them already.
	skip    int
	lastSeq int
}

// events returns the batch of events that the viewer may see among the entries.
func (f *feed) events(entries []rules.Entry) batch {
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
			f.lastSeq++
			if f.lastSeq > f.skip && !yield(wire.Event{Seq: f.lastSeq, Event: event}) {
				return
			}
		}
	}
}

// catchUp starts a client on the table's stream. It sends Seated, the events and chat that the client may see and
// that its Hello does not claim to have, the table's status, and CaughtUp. The open questions follow later in update.
func (t *table) catchUp(c *client, hello wire.Hello) {
	if c.table.Load() == nil {
		c.table.Store(t)
		c.stay = hello.Stay
		c.isMuted = t.file.state.isMuted(c.name)
	}
	c.feed = &feed{viewer: c.wizard, turnSeconds: t.terms.TurnSeconds}
	if hello.Stream == t.stream.name && t.match != nil {
		c.feed.skip = max(0, hello.LastSeq)
	}
	c.send(wire.Seated{
		Table:      t.id,
		Wizard:     c.wizard,
		Token:      c.token,
		Stream:     t.stream.name,
		Skipped:    c.feed.skip,
		Invitation: t.invitationFor(c),
	})
	var caughtUp wire.CaughtUp
	if t.match != nil {
		c.sendBatch(c.feed.events(t.match.Entries()[:t.stream.sent]))
		for _, q := range t.match.OpenQuestions() {
			if q.Wizard == c.wizard {
				caughtUp.Open = append(caughtUp.Open, q.ID)
			}
		}
		if answer, plan, submitted := t.match.Submitted(c.wizard); submitted {
			caughtUp.Gestures = &answer.Gestures
			caughtUp.Orders = answer.Orders
			caughtUp.Plan = plan
		}
	}
	t.chat.sendHistory(c, hello.LastChatTime)
	c.send(statusMessage(t))
	c.send(caughtUp)
	if t.saveWarning != "" {
		c.send(wire.Notice{Text: t.saveWarning})
	}
	if s := t.seating.seatOf(c); s != nil {
		s.lastQuestionSent = 0
	}
	if t.stage() == duel.Finished {
		c.finishDuel(t.match.Record().Bytes())
	}
}

// broadcastEvents sends every client the events that have happened since the last call.
// If those events end the duel, it sends the record too.
func (t *table) broadcastEvents() {
	if t.match == nil || t.stream.sent == len(t.match.Entries()) {
		return
	}
	entries := t.match.Entries()[t.stream.sent:]
	t.stream.sent += len(entries)
	for _, entry := range entries {
		if _, ok := entry.Event.(duel.TurnBegan); ok {
			t.clocks.beginSet()
		}
	}
	for c := range t.seating.clients {
		c.sendBatch(c.feed.events(entries))
		if t.match.Over() {
			c.finishDuel(t.match.Record().Bytes())
		}
	}
	if t.match.Over() {
		t.match.Record().Close()
		t.log.Info("duel ends", "turns", t.match.Turn(), "winners", t.match.Winners())
	}
}

// finishDuel sends the record of a duel that is over, and so has no secrets left.
// It then hangs up, unless the client has asked to stay.
func (c *client) finishDuel(record []byte) {
	c.sendBatch(recordParts(record))
	if !c.stay {
		c.isFinished.Store(true)
		c.hangUp()
	}
}

// recordParts returns the batch of messages that carries a record. Blank lines are left out.
func recordParts(record []byte) batch {
	return func(yield func(wire.Message) bool) {
		part := wire.Record{More: true}
		size := 0
		for line := range bytes.Lines(record) {
			if size > recordPartSize {
				if !yield(part) {
					return
				}
				part.Lines = nil
				size = 0
			}
			if len(bytes.TrimSpace(line)) > 0 {
				part.Lines = append(part.Lines, line)
				size += len(line)
			}
		}
		part.More = false
		yield(part)
	}
}
