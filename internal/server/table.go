package server

import (
	"log/slog"
	"slices"
	"sync"
	"time"

	"spellcast/duel"
	"spellcast/internal/rules"
	"spellcast/internal/wire"
)

// A table is one duel. It has no goroutine: clients and clocks drive it, under its lock.
type table struct {
	turnTime time.Duration
	log      *slog.Logger

	mu    sync.Mutex
	game  *rules.Game
	seats []*seat
	// taken counts the seats that a client has sat in. The duel begins when all are.
	taken int
	ended bool
}

// A seat is one wizard's place. Its counters are its own, since a gap in them would betray someone else's question.
type seat struct {
	table *table
	id    duel.ID
	// client is nil until he has come, and after he has gone.
	client      *client
	seq, lastID int
	open        []*question
}

// A question is one that a seat has been sent.
type question struct {
	id     int
	prompt rules.Prompt
	clock  *time.Timer
}

func newTable(config Config, names []string, seed uint64, log *slog.Logger) *table {
	t := &table{turnTime: config.TurnTime, log: log}
	for i := range names {
		t.seats = append(t.seats, &seat{table: t, id: duel.ID(i + 1)})
	}
	t.game, _ = rules.New(config.setup(names, seed)) // the server tried this setup when it was made
	log.Info("duel begins", "wizards", names)
	return t
}

func (t *table) sit(id duel.ID, c *client) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.seats[id-1].client = c
	c.seat.Store(t.seats[id-1])
	t.taken++
	t.advance()
}

func (t *table) leave(s *seat) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s.client = nil
	for len(s.open) > 0 {
		s.close(s.open[0])
	}
	t.advance()
}

func (t *table) answer(s *seat, m wire.Answer) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.take(s, m)
	t.advance()
}

// take gives an answer to the referee. One that is late or repeated is harmless.
func (t *table) take(s *seat, m wire.Answer) {
	i := slices.IndexFunc(s.open, func(q *question) bool { return q.id == m.ID })
	if i < 0 {
		return
	}
	q, err := s.open[i], m.Fault
	if err == nil && m.Answer == nil {
		t.game.Pass(q.prompt)
	} else if err == nil {
		err = t.game.Answer(q.prompt, *m.Answer)
	}
	if err != nil {
		s.client.send(wire.Rejected{ID: m.ID, Reason: err.Error()})
		return
	}
	s.close(q)
}

func (t *table) expire(s *seat, q *question) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if slices.Contains(s.open, q) {
		s.client.send(wire.Expired{ID: q.id})
		t.take(s, wire.Answer{ID: q.id})
		t.advance()
	}
}

func (s *seat) close(q *question) {
	if q.clock != nil {
		q.clock.Stop()
	}
	s.open = slices.DeleteFunc(s.open, func(other *question) bool { return other == q })
}

// advance plays on until it must wait for a client, or the duel is over.
func (t *table) advance() {
	for t.taken == len(t.seats) && !t.ended {
		t.forfeitAbsent()
		t.game.Advance()
		t.broadcast()
		if t.game.Over() && t.game.Between() {
			t.end()
		} else if !t.askNext() && len(t.game.Open()) > 0 {
			return
		}
	}
}

// forfeitAbsent passes over a wizard who is out, so that he may leave and still win with his team.
func (t *table) forfeitAbsent() {
	for _, s := range t.seats {
		if s.client == nil && !t.game.Forfeited(s.id) && t.game.Beings()[s.id-1].State == duel.Alive {
			t.game.Forfeit(s.id)
		}
	}
}

func (t *table) broadcast() {
	for _, entry := range t.game.TakeEntries() {
		for _, s := range t.seats {
			event := entry.SeenBy(s.id)
			if started, ok := event.(duel.Started); ok {
				started.TurnSeconds = t.turnTime.Seconds()
				event = started
			}
			if event != nil && s.client != nil {
				s.seq++
				s.client.send(wire.Event{Seq: s.seq, Event: event})
			}
		}
	}
}

// askNext sends one open question that has not been sent, and reports whether there was one.
func (t *table) askNext() bool {
	for _, prompt := range t.game.Open() {
		s := t.seats[prompt.Wizard-1]
		if slices.ContainsFunc(s.open, func(q *question) bool { return q.prompt == prompt }) {
			continue
		}
		if s.client == nil { // he has just been raised, and is about to forfeit
			t.game.Pass(prompt)
		} else {
			t.ask(s, prompt)
		}
		return true
	}
	return false
}

func (t *table) ask(s *seat, prompt rules.Prompt) {
	s.lastID++
	q, sent := &question{id: s.lastID, prompt: prompt}, wire.Question(t.game.Question(prompt))
	sent.ID, sent.Seconds = q.id, wire.Seconds(sent.Ask, t.turnTime.Seconds())
	if sent.Seconds > 0 {
		q.clock = time.AfterFunc(time.Duration(sent.Seconds*float64(time.Second)), func() { t.expire(s, q) })
	}
	s.open = append(s.open, q)
	for _, reply := range s.client.send(sent) {
		if answer, ok := reply.(wire.Answer); ok {
			t.take(s, answer)
		}
	}
}

func (t *table) end() {
	t.ended = true
	turn, _ := t.game.Turn()
	t.log.Info("duel ends", "turns", turn, "winners", t.game.Winners())
	for _, s := range t.seats {
		if s.client != nil {
			s.client.outbox.close()
		}
	}
}
