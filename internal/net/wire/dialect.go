package wire

import "spellcast/duel"

// A Dialect encodes and decodes messages for one end of a connection. It is not safe for concurrent use.
type Dialect interface {
	// Send writes a message as any number of frames. If the message is a question that the dialect cannot express,
	// Send returns an answer, which the caller must handle as if the client had sent it.
	Send(Message) ([]Message, error)
	// Receive turns a frame into any number of messages.
	Receive(Frame) ([]Message, error)
	// Capabilities says which features the dialect has messages for.
	Capabilities() Capabilities
}

// Capabilities lists the features that a dialect offers beyond playing one duel. The JSON dialect has all of
// them, and the hackfest dialect has none.
type Capabilities struct {
	// Lobby is true if a client can list tables, choose or make one, and watch.
	Lobby bool
	// Resume is true if a client can take its seat back with a token. Such a client also sends Ping and Leave.
	Resume bool
	// Chat, Resign and Rematch are true if the server acts on the Say, Resign and Rematch messages.
	Chat, Resign, Rematch bool
	// QuestionIDs is true if an answer names its question, so that a late answer cannot be taken for the next one.
	QuestionIDs bool
	// RuleSets is true if the dialect can carry a duel by other rules than the classic ones.
	RuleSets bool
}

// minFollowUpSeconds is the least time allowed for a question after the gestures, if gestures get that much.
const minFollowUpSeconds = 10

// SecondsAllowed returns the time allowed for a question, given the time allowed for gestures.
// The questions that follow the gestures get half as long.
func SecondsAllowed(ask duel.Ask, turnSeconds float64) float64 {
	switch ask.(type) {
	case duel.AskGestures, duel.AskCharmedGesture:
		return turnSeconds
	}
	if turnSeconds < minFollowUpSeconds {
		return turnSeconds / 2
	}
	return max(turnSeconds/2, minFollowUpSeconds)
}
