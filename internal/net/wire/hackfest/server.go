package hackfest

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// A server is the server's end of the dialect, for one client.
type server struct {
	write func(wire.Frame)
	// view is what the client knows of the duel. States and sentences are made from it.
	view duel.View
	// gestureRunOpen is true from the start of a set until its run of gesturesSeen has been closed.
	gestureRunOpen bool
	// vanished lists the monsters that have gone since the last run of creatureState.
	vanished []duel.ID

	// openQuestions holds the questions that have been sent, and have neither been answered nor expired.
	openQuestions []wire.Question
	// declinedHands is the hand, or both hands, for which the client has chosen spell 0 in this set.
	// The rules have no way to cast nothing, so such a hand casts its usual spell at nobody.
	declinedHands duel.Hand
}

// NewServer returns the server's end of the dialect. It passes outgoing frames to write.
func NewServer(write func(wire.Frame)) wire.Dialect {
	return &server{write: write}
}

// Capabilities implements [wire.Dialect].
func (*server) Capabilities() wire.Capabilities { return wire.Capabilities{} }

// Send implements [wire.Dialect]. It drops the messages that no packet can express.
func (s *server) Send(m wire.Message) ([]wire.Message, error) {
	switch m := m.(type) {
	case wire.Event:
		return nil, s.sendEvent(m.Event)
	case wire.Question:
		return s.sendQuestion(m), nil
	case wire.Expired:
		s.openQuestions = slices.DeleteFunc(s.openQuestions, func(q wire.Question) bool { return q.ID == m.ID })
		s.sendText("Time ran out, so the usual answer was given.")
	case wire.Refused:
		if m.Code == wire.NameInUse {
			s.sendPacket(&nameInUse{})
		} else {
			s.sendText(m.Reason)
		}
	case wire.Notice:
		s.sendText(m.Text)
	case wire.Chat:
		s.sendChat(m)
	}
	return nil, nil
}

// Receive implements [wire.Dialect].
func (s *server) Receive(f wire.Frame) ([]wire.Message, error) {
	p, err := decode(f)
	if err != nil {
		return nil, err
	}
	if details, ok := p.(*clientDetails); ok {
		return []wire.Message{wire.Hello{Name: details.name}}, nil
	}
	return s.receiveAnswer(p), nil
}

func (s *server) sendPacket(p packet) { s.write(encode(p)) }

func (s *server) sendText(text string) { s.write(InfoFrame(text)) }

// placeholderBreaker keeps a player's words from being read as placeholders, which the dialect has no way to escape.
var placeholderBreaker = strings.NewReplacer("%S", "% S", "%T", "% T", "%D", "% D")

// sendChat passes on a wizard's chat. A packet can name no spectator, nor any wizard before the duel has started.
func (s *server) sendChat(chat wire.Chat) {
	if len(s.view.Beings) == 0 || chat.Wizard == duel.Nobody {
		return
	}
	s.sendPacket(&eventInfo{
		kind:    infoChat,
		speaker: int32(chat.Wizard),
		source:  int32(chat.Wizard),
		text:    "%S says: " + placeholderBreaker.Replace(chat.Text),
	})
}
