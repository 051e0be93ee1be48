package netclient

import (
	"time"

	"spellcast/duel"
)

// An Update is one piece of news from the table. Its concrete types are the structs
// of this package that say so, and later versions may add others. All their texts are
// free of control characters. The hackfest dialect has only Happened, Asked and Withdrawn.
type Update interface{ isUpdate() }

// Seated is the Update of being taken in: at first, after an [Interrupted], and
// for each new duel. What follows, up to [CaughtUp], is the past.
type Seated struct {
	Table int
	// Wizard is Nobody for a spectator, who has no token.
	Wizard duel.ID
	Token  string
}

// CaughtUp is the Update after which all is live.
type CaughtUp struct{}

// Interrupted is the Update of the link breaking, or of a failure to mend it.
// Open questions stay open, and their answers are sent once it is mended.
type Interrupted struct{ Cause error }

// Standing is the Update that says how things stand at the table, whenever that changes.
type Standing struct{ Table duel.Table }

// Happened is the Update that brings the next event, which [duel.View.Apply] never
// refuses. None comes twice, except that a [duel.Started] begins everything afresh.
type Happened struct{ Event duel.Event }

// Asked is the Update that brings a question. Several may be open at once. One
// comes again, with the same ID, if it is rejected or its deadline has moved.
type Asked struct {
	Question duel.Question
	// Deadline is when the usual answer will be given, or zero if there is no clock.
	Deadline time.Time
	// Rejection is empty, unless the question is put again because its answer was illegal.
	Rejection string
}

// Withdrawn is the Update that says that a question needs no answer any more.
type Withdrawn struct{ ID int }

// Heard is the Update that brings chat, our own included.
type Heard struct{ Chat duel.Chat }

// Notice is the Update of the server saying something that is no part of the duel.
type Notice struct{ Text string }

// Recorded is the Update that brings the record of a duel that has ended, as JSON Lines. It is not checked.
type Recorded struct{ Record []byte }

func (Seated) isUpdate()      {}
func (CaughtUp) isUpdate()    {}
func (Interrupted) isUpdate() {}
func (Standing) isUpdate()    {}
func (Happened) isUpdate()    {}
func (Asked) isUpdate()       {}
func (Withdrawn) isUpdate()   {}
func (Heard) isUpdate()       {}
func (Notice) isUpdate()      {}
func (Recorded) isUpdate()    {}
