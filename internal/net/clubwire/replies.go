package clubwire

// This file holds what a club sends: first the replies, and then the updates.

import "fmt"

// Done says that a request has been carried out.
type Done struct{ message }

// A Failure says why a request was refused. It is also an error.
type Failure struct {
	message
	Code Code `json:"code"`
	// Reason is written for the player. It is a clause in lower case, as the text of an error is.
	Reason string `json:"reason"`
}

func (f Failure) Error() string { return f.Reason }

// Failf returns a [Failure] with a formatted reason.
func Failf(code Code, format string, args ...any) error {
	return Failure{Code: code, Reason: fmt.Sprintf(format, args...)}
}

// A Code says which kind of [Failure] a message is.
type Code string

// The codes. A later version may add others.
const (
	// Invalid means that the request makes no sense, or is past a limit.
	Invalid  Code = "invalid"
	NotFound Code = "not-found"
	// Forbidden means that this person may not make the request.
	Forbidden Code = "forbidden"
	// NotSignedIn means that the request needs a session, or that the session has expired or been revoked.
	NotSignedIn Code = "not-signed-in"
	// BadName means that a new name is malformed, is taken or looks like one that is.
	BadName Code = "bad-name"
	// BadPassword means that a name and a password do not match, or that a new password is too short or too long.
	BadPassword   Code = "bad-password"
	BadInvitation Code = "bad-invitation"
	Banned        Code = "banned"
	// Insecure means that the request holds a password, and that the connection is not private.
	Insecure Code = "insecure"
	// TooFast means that the request may succeed later.
	TooFast Code = "too-fast"
	// Unavailable means that the club could not read or write its data. Nothing has changed.
	Unavailable Code = "unavailable"
)

// A Description tells a visitor about a club before he signs in.
type Description struct {
	message
	Name string `json:"name"`
	// NeedsInvitation is true if a [SignUp] must have a code.
	NeedsInvitation bool `json:"needsInvitation,omitzero"`
	// TakesPasswords is false if the connection is not private, so that only guests can use it.
	TakesPasswords bool `json:"takesPasswords,omitzero"`
	// HasLadder is true if the club's pages have a bot ladder.
	HasLadder bool `json:"hasLadder,omitzero"`
}

// SignedIn gives a client its session. An [Account] follows.
type SignedIn struct {
	message
	// Session is the secret for [Resume], and for joining the club's tables.
	Session string `json:"session"`
	You     Person `json:"you"`
}

// A Profile describes one person.
type Profile struct {
	message
	Person Person `json:"person"`
	// Banned and Muted are told only to an admin.
	Banned bool `json:"banned,omitzero"`
	Muted  bool `json:"muted,omitzero"`
}

// Finished is a page of duels that have ended.
type Finished struct {
	message
	Duels []Duel `json:"duels,omitempty"`
	More  bool   `json:"more,omitzero"`
}

// A Record is a part of a duel's record, which docs/records.md describes.
type Record struct {
	message
	Data []byte `json:"data"`
	More bool   `json:"more,omitzero"`
}

// A Secret is a new password or invitation code. The club keeps only its digest, so it cannot be asked for again.
type Secret struct {
	message
	Text string `json:"text"`
}

// Audit is a page of the log of what admins have done.
type Audit struct {
	message
	Entries []AuditEntry `json:"entries,omitempty"`
	More    bool         `json:"more,omitzero"`
}

// Account is the update that holds all that concerns the signed-in person. It comes whenever any of that changes, apart
// from the turn of a live duel.
type Account struct {
	message
	You   Person `json:"you"`
	Muted bool   `json:"muted,omitzero"`
	// Duels holds his running duels: a live one first, then those that wait for him, each group by its deadline.
	Duels []Duel `json:"duels,omitempty"`
	// Challenges holds those that he has made, and those that were made to him.
	Challenges []Challenge `json:"challenges,omitempty"`
	// Seeking is nil unless he is waiting to be paired.
	Seeking *Terms `json:"seeking,omitempty"`
	// Blocked names the people whom he has blocked.
	Blocked []string `json:"blocked,omitempty"`
}

// Hall is the update that holds what everybody sees. It comes after [WatchHall], and then when it changes.
// The more people watch the hall, the less often it comes.
type Hall struct {
	message
	// People lists those who are present, by name. Present counts them, and may be more than are listed.
	People  []Person `json:"people,omitempty"`
	Present int      `json:"present"`
	// Challenges lists the latest open challenges, the receiver's own and those of people whom he has blocked included.
	Challenges []Challenge `json:"challenges,omitempty"`
	// Duels lists running duels to watch: live ones first, and the latest first.
	Duels []Duel `json:"duels,omitempty"`
}

// Chat is the update that brings lines of the hall's chat, the oldest first.
type Chat struct {
	message
	Lines []ChatLine `json:"lines,omitempty"`
	// Replaces is true if the lines take the place of all that came before, as they do after [WatchHall].
	Replaces bool `json:"replaces,omitzero"`
}

// Began is the update that says that one of the person's duels has begun.
type Began struct {
	message
	Duel Duel `json:"duel"`
}

// Ended is the update that says that one of the person's duels has ended, or has been voided.
type Ended struct {
	message
	Duel Duel `json:"duel"`
}

// Declined is the update that says that the person's challenge has been declined. An absent person is not told.
type Declined struct {
	message
	// By is the name of the person whom he had challenged.
	By string `json:"by"`
}

// SignedOut is the update that says that the connection's session has been revoked by another connection or an admin.
// The connection stays open.
type SignedOut struct {
	message
	Reason string `json:"reason"`
}
