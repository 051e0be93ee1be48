package netclient

import "spellcast/duel"

// A Reply is an answer, together with what the server may be told about it. Later versions may add fields.
type Reply struct {
	// ID is the ID of the question.
	ID     int
	Answer duel.Answer
	// Plan, unless it is nil, replaces the player's plan for the current set of gestures. The server then answers the
	// player's later questions from it wherever it applies, even while the player is away, and shows it to nobody
	// else until the duel is over. Taking the gestures back discards it. An older server, or one that speaks the
	// hackfest dialect, ignores the plan and asks every question.
	Plan *duel.Plan
	// Late says that the player ran out of time, and that the answer is what he had decided by then.
	// The server tells the table so.
	Late bool
}

// Reply is like [Client.Answer], but can also send a plan. The caller must not change the plan afterwards.
func (c *Client) Reply(reply Reply) {
	c.enqueue(func(s *session) { s.answer(reply) })
}
