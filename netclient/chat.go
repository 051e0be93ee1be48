package netclient

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// maxUnconfirmedLines is the most lines of chat that wait for a connection. A server takes that many at once.
const maxUnconfirmedLines = 10

// An unconfirmedLine is a line of the player's chat that the server may not have received.
// The server confirms a line by sending it back, or by answering a Ping that was sent after it.
type unconfirmedLine struct {
	text string
	// link is the connection on which the line was last sent, or nil if it has not been sent.
	link *link
	// pingsBefore is how many Pings that connection had sent before the line.
	pingsBefore int
}

// say sends a line of chat. If the session can reconnect, it keeps the line until the server confirms it.
func (s *session) say(text string) {
	text = safetext.Truncate(text, duel.MaxChat)
	canWait := s.options.Redial != nil && s.capabilities.Resume
	switch {
	case text == "":
	case !canWait && s.canSend():
		s.link.send(wire.Say{Text: text})
	case s.canSend():
		s.unconfirmedChat = append(s.unconfirmedChat, unconfirmedLine{text: text})
		if s.link.caughtUp {
			s.sendUnconfirmedChat()
		}
	case canWait && len(s.unconfirmedChat) < maxUnconfirmedLines:
		s.unconfirmedChat = append(s.unconfirmedChat, unconfirmedLine{text: text})
		s.publish(Notice{Text: "That will be passed on when the link to the server is back."})
	default:
		s.reportLostLine(text)
	}
}

// sendUnconfirmedChat sends the lines that have not been sent on this connection. The server must have caught the
// client up, so that any line which it did get on an earlier connection has been confirmed.
func (s *session) sendUnconfirmedChat() {
	for i := range s.unconfirmedChat {
		if line := &s.unconfirmedChat[i]; line.link != s.link {
			line.link = s.link
			line.pingsBefore = s.link.pings
			s.link.send(wire.Say{Text: line.text})
		}
	}
}

// handleChat publishes a line of chat, and takes it as a confirmation if it is the player's own.
func (s *session) handleChat(chat duel.Chat) {
	s.lastChatTime = chat.Time
	isOwn := chat.Wizard == s.wizard && (s.wizard != duel.Nobody || safetext.SameName(chat.Name, s.options.Name))
	i := slices.IndexFunc(s.unconfirmedChat, func(line unconfirmedLine) bool {
		return isOwn && line.link != nil && line.text == chat.Text
	})
	if i >= 0 {
		s.unconfirmedChat = slices.Delete(s.unconfirmedChat, i, i+1)
	}
	s.publish(Heard{Chat: sanitizeChat(chat)})
}

// handlePong forgets the lines that the server has received but has not sent back. It has said why in a Notice.
func (s *session) handlePong() {
	s.link.pongs++
	s.unconfirmedChat = slices.DeleteFunc(s.unconfirmedChat, func(line unconfirmedLine) bool {
		return line.link == s.link && line.pingsBefore < s.link.pongs
	})
}

// reportLostLine tells the player of a line that will not be sent. It quotes the line, so that he still has it.
func (s *session) reportLostLine(text string) {
	s.publish(Notice{Text: fmt.Sprintf("There is no link to the server, so this was not passed on: %s", text)})
}
