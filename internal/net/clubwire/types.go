package clubwire

// This file holds the values that several messages contain.

import (
	"time"

	"spellcast/duel"
)

// The limits that a club puts on what its members send.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 128
	MinTurnSeconds    = 10
	MaxTurnSeconds    = 300
	MaxDaysPerTurn    = 7
	// MaxReasonLength is the most characters in the reason that an admin gives.
	MaxReasonLength = 200
)

// Terms are the settings of a duel between two people at a club. Exactly one of TurnSeconds and DaysPerTurn is set.
type Terms struct {
	// Rules is empty for the classic rules. A rated duel has no house rules.
	Rules duel.Rules `json:"rules,omitzero"`
	// Rated duels change their players' ratings, and have no hints. Guests cannot play them.
	Rated bool `json:"rated,omitzero"`
	// TurnSeconds is the clock of a live duel, from MinTurnSeconds to MaxTurnSeconds.
	TurnSeconds int `json:"turnSeconds,omitzero"`
	// DaysPerTurn is the time for each move of a slow duel, from 1 to MaxDaysPerTurn.
	DaysPerTurn int `json:"daysPerTurn,omitzero"`
}

// IsSlow reports whether the duel is played over days.
func (t Terms) IsSlow() bool { return t.DaysPerTurn > 0 }

// A Rating is a member's strength under one rule set.
type Rating struct {
	Rules duel.Rules `json:"rules,omitzero"`
	Value int        `json:"value"`
	// Provisional is true while the rating is still very uncertain.
	Provisional bool `json:"provisional,omitzero"`
	Duels       int  `json:"duels,omitzero"`
}

// A Person is a member or a guest.
type Person struct {
	Name   string `json:"name"`
	Figure string `json:"figure,omitzero"`
	Guest  bool   `json:"guest,omitzero"`
	Admin  bool   `json:"admin,omitzero"`
	// Ratings has an element for each rule set under which the person has finished a rated duel.
	Ratings []Rating `json:"ratings,omitempty"`
	// Present is true if the person is connected to the hall, and Playing if he is in a live duel.
	Present bool `json:"present,omitzero"`
	Playing bool `json:"playing,omitzero"`
}

// RatingFor returns the person's rating under a rule set, and reports whether he has one.
func (p Person) RatingFor(rules duel.Rules) (Rating, bool) {
	for _, rating := range p.Ratings {
		if rating.Rules == rules {
			return rating, true
		}
	}
	return Rating{}, false
}

// A Challenge is an offer of a duel. A live one can be accepted only while its maker is present and not playing.
type Challenge struct {
	ID    int    `json:"id"`
	Maker Person `json:"maker"`
	// To names the only person who may accept, and ToFigure his figure. Both are empty for an open challenge.
	To       string `json:"to,omitzero"`
	ToFigure string `json:"toFigure,omitzero"`
	Terms    Terms  `json:"terms"`
}

// A DuelState says whether a duel is being played, or how it has ended.
type DuelState string

// The states of a duel.
const (
	Running DuelState = "running"
	// Played means that the duel has ended by the rules, with a winner or in a draw.
	Played DuelState = "played"
	// Abandoned means that both players have left a live duel. It has no result.
	Abandoned DuelState = "abandoned"
	// Voided means that an admin has struck the duel out. It has no result.
	Voided DuelState = "voided"
)

// A Duel describes a duel at a club. Its ID is also the number of its table.
type Duel struct {
	ID    int       `json:"id"`
	Terms Terms     `json:"terms"`
	State DuelState `json:"state"`
	// Players holds the first wizard's player and the second's.
	Players [2]Player `json:"players"`
	Turn    int       `json:"turn"`
	// YourMove is true if the duel is slow, and waits for the person to whom the message is sent.
	YourMove bool `json:"yourMove,omitzero"`
	// SecondsLeft is the time that was left for the current move of a slow duel when the message was sent.
	SecondsLeft int `json:"secondsLeft,omitzero"`
	// Winner is Nobody unless the duel has been played and won.
	Winner  duel.ID   `json:"winner,omitzero"`
	EndedAt time.Time `json:"endedAt,omitzero"`
	// VoidedAt is zero unless the duel has been voided, which may be long after it has ended.
	VoidedAt time.Time `json:"voidedAt,omitzero"`
}

// SettledAt returns when a duel that is not running got its present state.
func (d Duel) SettledAt() time.Time {
	if d.VoidedAt.IsZero() {
		return d.EndedAt
	}
	return d.VoidedAt
}

// A Player is one side of a [Duel].
type Player struct {
	Name   string `json:"name"`
	Figure string `json:"figure,omitzero"`
	// Rating is the player's present rating under the duel's rules. It is nil if he has none.
	Rating *Rating `json:"rating,omitempty"`
	// Change is nil unless the duel has changed the ratings. A rated duel does not if a player never made a move.
	Change *RatingChange `json:"change,omitempty"`
}

// HasRatingFromDuel reports whether the duel has changed the player's rating to what it is now.
func (p Player) HasRatingFromDuel() bool {
	return p.Change != nil && p.Rating != nil && p.Rating.Value == p.Change.After
}

// A RatingChange holds a player's rating before a duel and after it.
type RatingChange struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// A ChatLine is a line that a member has said in the hall.
type ChatLine struct {
	Name string    `json:"name"`
	Text string    `json:"text"`
	Time time.Time `json:"time"`
}

// An AuditEntry records one act of an admin.
type AuditEntry struct {
	Time time.Time `json:"time"`
	// Admin is empty for an act on the club's command line.
	Admin string `json:"admin,omitzero"`
	// Action is one of "ban", "unban", "mute", "unmute", "rename", "reset-password", "void", "invite", "grant-admin"
	// and "revoke-admin".
	Action string `json:"action"`
	// Subject names the member whom the act was about, and Duel numbers the duel. Either may be absent.
	Subject string `json:"subject,omitzero"`
	Duel    int    `json:"duel,omitzero"`
	// Detail is the admin's reason, or for "rename" the old name, as in "was Bob".
	Detail string `json:"detail,omitzero"`
}
