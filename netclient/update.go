package netclient

import (
	"time"

	"spellcast/duel"
)

// An Update is one piece of news from the table. Its concrete types are the structs of this package whose comments
// call them an Update, and later versions may add others. All their texts are free of control characters.
// The hackfest dialect gives only [Happened], [Asked] and [Withdrawn].
type Update interface{ isUpdate() }

// Seated is the Update that says that the client is at a table. It comes on joining, after an [Interrupted], and at
// the start of each duel. The updates that follow it, up to [CaughtUp], describe the past.
type Seated struct {
	Table int
	// Wizard is the client's wizard, or Nobody for a spectator.
	Wizard duel.ID
	// Token is the secret that takes the seat back. A spectator has none.
	Token string
	// Link is what others can open to join the table, in a browser or with [Dial]. It holds the table's invitation key,
	// which admits without a password. It is empty if the server has no web page.
	Link string
}

// Submitted is the Update that reminds a returning player of the gestures that he has chosen in the current set, and
// of the plan or the orders that he sent with them. It comes just before [CaughtUp]. An older server never sends it.
type Submitted struct {
	Gestures duel.Gestures
	Plan     duel.Plan
	// Orders is nil unless orders came with the gestures, as they may under the Warlocks rules.
	Orders *duel.Orders
}

// CaughtUp is the Update that marks the end of the past. The updates that follow it are live.
type CaughtUp struct{}

// Interrupted is the Update that says that the connection has broken, or that an attempt to reconnect has failed.
// Open questions stay open, and their answers are sent once the client has reconnected.
type Interrupted struct{ Cause error }

// Standing is the Update that describes the table. It comes whenever the description changes.
type Standing struct{ Table duel.Table }

// Happened is the Update that brings the next event, which [duel.View.Apply] is sure to accept.
// No event comes twice, except after a [duel.Started], which begins the view afresh.
type Happened struct{ Event duel.Event }

// Asked is the Update that brings a question. Several questions may be open at once.
// A question comes again, with the same ID, if its answer is rejected or its deadline has moved.
type Asked struct {
	Question duel.Question
	// Deadline is when the server will give the usual answer, or zero if there is no clock.
	Deadline time.Time
	// Rejection says why the last answer was illegal, if that is why the question comes again. Otherwise it is empty.
	Rejection string
}

// Withdrawn is the Update that says that a question no longer needs an answer.
type Withdrawn struct{ ID int }

// Saved is the Update that says that a club has synced the answer to a question to its disk. It comes only in a slow
// duel. If the club cannot save the answer, the question comes again in an [Asked] that gives the reason.
// After a reconnection, it comes for each unconfirmed answer to a question that the club no longer asks.
type Saved struct{ ID int }

// Heard is the Update that brings a line of chat, which may be the client's own.
type Heard struct{ Chat duel.Chat }

// Notice is the Update that brings a remark that is not part of the duel, such as a warning from the server.
type Notice struct{ Text string }

// Recorded is the Update that brings the record of a duel that has ended, as JSON Lines.
// The client does not check the record.
type Recorded struct{ Record []byte }

func (Seated) isUpdate()      {}
func (Submitted) isUpdate()   {}
func (CaughtUp) isUpdate()    {}
func (Interrupted) isUpdate() {}
func (Standing) isUpdate()    {}
func (Happened) isUpdate()    {}
func (Asked) isUpdate()       {}
func (Withdrawn) isUpdate()   {}
func (Saved) isUpdate()       {}
func (Heard) isUpdate()       {}
func (Notice) isUpdate()      {}
func (Recorded) isUpdate()    {}
