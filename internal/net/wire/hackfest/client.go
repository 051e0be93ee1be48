package hackfest

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// maxEarlyInfo bounds the eventInfo packets that a client holds back while it waits for the list of wizards.
const maxEarlyInfo = 100

// A client is the client's end of the dialect.
type client struct {
	write func(wire.Frame)
	// isOurServer is true if the server numbers the kinds of eventInfo as we do. The hackfest's notes do not fix them.
	isOurServer bool
	// received collects the messages that the current packet gives rise to.
	received []wire.Message
	// err is the first error that the current packet has caused.
	err error
	// lastSeq and lastQuestionID number events and questions, since packets do not.
	lastSeq, lastQuestionID int
	duelState
}

// duelState is what a client knows of one duel. It is cleared when the duel ends.
type duelState struct {
	view duel.View
	ids  idMap

	// start, players and earlyInfo hold the packets that introduce the duel, until the list of wizards is complete.
	start     *startGame
	players   []*newPlayer
	earlyInfo []*eventInfo

	// nextSet collects what the server has said about the coming set of gestures.
	nextSet duel.TurnBegan
	// inSet is true while a set of gestures is in progress.
	inSet bool
	// gesturesAsked is true once the server has asked for the client's gestures in this set.
	gesturesAsked bool
	// ownGestures is the client's answer to that question, or nil if it has given none in this set.
	ownGestures *duel.Gestures
	// boundHands holds, for each wizard, the hand that was last said to be charmed or paralysed.
	boundHands [duel.MaxWizards + 1]duel.Hand

	// openQuestions holds the unanswered questions by ID.
	openQuestions map[int]duel.Ask
}

// An idMap translates between the server's numbers for beings, which may be anything but 0, and our IDs.
// A being that has not been introduced translates to 0, which is Nobody.
type idMap struct {
	local  map[int32]duel.ID
	remote map[duel.ID]int32
}

// allLocal translates a list of the server's numbers, and leaves out the beings that have not been introduced.
func (m idMap) allLocal(numbers []int32) []duel.ID {
	ids := []duel.ID{}
	for _, n := range numbers {
		if id, ok := m.local[n]; ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// NewClient returns the client's end of the dialect, for a server that has greeted it as ours does.
// It passes outgoing frames to write.
func NewClient(write func(wire.Frame)) wire.Dialect {
	return &client{write: write, isOurServer: true}
}

// NewForeignClient is like [NewClient], but for any other server. It takes only the text of message 19.
func NewForeignClient(write func(wire.Frame)) wire.Dialect {
	return &client{write: write}
}

// Capabilities implements [wire.Dialect].
func (*client) Capabilities() wire.Capabilities { return wire.Capabilities{} }

// Send implements [wire.Dialect]. It drops all messages but Hello and Answer.
// An Answer must be legal and spelled out, since no packet means "the usual answer".
func (c *client) Send(m wire.Message) ([]wire.Message, error) {
	switch m := m.(type) {
	case wire.Hello:
		c.write(encode(&clientDetails{name: m.Name}))
	case wire.Answer:
		if p := c.answerPacket(c.openQuestions[m.ID], *m.Answer); p != nil {
			c.write(encode(p))
		}
		delete(c.openQuestions, m.ID)
	}
	return nil, nil
}

// Receive implements [wire.Dialect].
func (c *client) Receive(f wire.Frame) ([]wire.Message, error) {
	p, err := decode(f)
	if p == nil {
		return nil, err
	}
	c.received = nil
	c.err = nil
	if !c.hasStarted() {
		c.receiveBeforeDuel(p)
	}
	// The packet that starts the duel also belongs to it.
	if c.hasStarted() && c.err == nil {
		c.receiveInDuel(p)
	}
	return c.received, c.err
}

func (c *client) hasStarted() bool { return len(c.view.Beings) > 0 }

// receiveBeforeDuel collects the packets that introduce a duel. No packet marks the end of the list of wizards,
// so the duel starts at the first packet that is not part of the introduction.
func (c *client) receiveBeforeDuel(p packet) {
	switch p := p.(type) {
	case *nameInUse:
		c.received = append(c.received, wire.Refused{Code: wire.NameInUse, Reason: "that name is in use"})
	case *startGame:
		c.start = p
	case *newPlayer:
		if i := slices.IndexFunc(c.players, func(known *newPlayer) bool { return known.wizard == p.wizard }); i >= 0 {
			c.players[i] = p
			return
		}
		c.players = append(c.players, p)
		if len(c.players) > duel.MaxWizards {
			c.failf("there are more than %d wizards", duel.MaxWizards)
		}
	case *eventInfo:
		if c.start == nil || len(c.earlyInfo) > maxEarlyInfo {
			c.emitNote(p.text, p.source, p.target)
		} else {
			c.earlyInfo = append(c.earlyInfo, p)
		}
	case *askWelcome, *jsonText:
		// These say nothing about a duel.
	default:
		if c.start != nil {
			c.startDuel()
		} else if _, harmless := p.(*creatureState); !harmless {
			c.failf("the duel began with no word of which wizard is ours")
		}
	}
}

// startDuel emits Started from the introduction that has been collected, and then the events that were held back.
func (c *client) startDuel() {
	c.ids = idMap{local: map[int32]duel.ID{}, remote: map[duel.ID]int32{}}
	c.openQuestions = map[int]duel.Ask{}
	started := duel.Started{TurnSeconds: float64(max(0, c.start.timeout))}
	for i, player := range c.players {
		c.addBeing(player.wizard, duel.ID(i+1))
		started.Seats = append(started.Seats, duel.Seat{Name: player.name})
	}
	started.You = c.ids.local[c.start.wizard]
	if started.You == duel.Nobody {
		c.failf("our wizard is not among those at the table")
		return
	}
	c.emit(started)
	for _, info := range c.earlyInfo {
		c.receiveEventInfo(info)
	}
}

// receiveInDuel turns a packet into events or a question.
func (c *client) receiveInDuel(p packet) {
	switch p := p.(type) {
	case *roundBegin:
		c.beginSet(int(p.turn))
	case *gesturesSeen:
		c.receiveGestures(p)
	case *spellCast:
		c.receiveCast(p)
	case *newMonster:
		c.receiveMonster(p)
	case *monsterAttack:
		c.receiveAttack(p)
	case *eventInfo:
		c.receiveEventInfo(p)
	case *creatureState:
		c.receiveStates(p)
	case *endGame:
		c.emit(duel.Ended{Winners: c.ids.allLocal(p.winners)})
		c.duelState = duelState{}
	default:
		c.receiveQuestion(p)
	}
}

// addBeing records which of our IDs the server's number for a being stands for.
func (c *client) addBeing(number int32, id duel.ID) {
	if number == 0 {
		c.failf("a being has the number 0")
	}
	c.ids.local[number] = id
	c.ids.remote[id] = number
}

// emit applies an event to the view, and adds it to the messages that Receive returns.
func (c *client) emit(event duel.Event) {
	if err := c.view.Apply(event); err != nil {
		c.failf("%v", err)
		return
	}
	c.lastSeq++
	c.received = append(c.received, wire.Event{Seq: c.lastSeq, Event: event})
}

// failf records that the current packet is malformed. Only the first cause is kept.
func (c *client) failf(format string, args ...any) {
	if c.err == nil {
		c.err = wire.Malformedf(format, args...)
	}
}
