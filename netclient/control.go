package netclient

// This file holds the requests that change who is at a table. None of them is repeated after a broken connection.

import (
	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// SeatBot gives an open seat to a bot of the given level. Like Remove, Mute and CloseTable, it is only for the client
// whose [duel.Sitter] is the Host. If the server refuses any of them, a [Notice] arrives on Updates.
func (c *Client) SeatBot(wizard duel.ID, level string) {
	c.request(wire.SeatBot{Wizard: wizard, Bot: level})
}

// Remove sends the named player away from the table for good, which forfeits any duel that he is in. His client ends
// with [ErrRemoved]. While the table fills, Remove can also open the seat of a bot.
func (c *Client) Remove(name string) { c.request(wire.Remove{Name: name}) }

// Mute keeps the whole table from hearing the named spectator, or lets it hear him again.
func (c *Client) Mute(name string, muted bool) { c.request(wire.Mute{Name: name, Muted: muted}) }

// CloseTable closes the table for good, even during a duel. Every client at it ends with [ErrTableClosed].
func (c *Client) CloseTable() { c.request(wire.Close{}) }

// StopWaiting ends the wait for the named player, whose [duel.Sitter] must be Overdue. Any player may call it.
// The absent player forfeits the duel, or else is left out of the next one.
func (c *Client) StopWaiting(name string) { c.request(wire.StopWaiting{Name: name}) }

// request sends a message, or tells the player that there is no connection to send it on.
func (c *Client) request(m wire.Message) {
	c.enqueue(func(s *session) {
		if !s.canSend() {
			s.publish(Notice{Text: "There is no link to the server, so that was not done."})
			return
		}
		s.send(m)
	})
}
