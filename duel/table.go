package duel

// Terms are what is settled when a table is made.
type Terms struct {
	Seats []Place `json:"seats"`
	// TurnSeconds is the time allowed for gestures, or 0 for no clock.
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	// Limit is the turn after which a duel is drawn, or 0 for the usual one.
	Limit int `json:"limit,omitzero"`
	// Hints lets people ask their windows for hints, as one who is alone among bots always may.
	Hints bool `json:"hints,omitzero"`
}

// A Place is the terms of one seat.
type Place struct {
	// Team is as in [Seat].
	Team int `json:"team,omitzero"`
	// Bot is the level of the server's own player in it, or empty if it is for a client.
	// A table gives "program" for one that its host has supplied.
	Bot string `json:"bot,omitzero"`
}

// A Stage is how far a table has come.
type Stage string

// The stages. A rematch takes a table from the last to either of the others.
const (
	Filling  Stage = "filling"
	Duelling Stage = "duelling"
	Finished Stage = "finished"
)

// A Table is how things stand at one of a server's tables. It holds no secrets.
type Table struct {
	ID    int      `json:"id"`
	Stage Stage    `json:"stage"`
	Seats []Sitter `json:"seats"`
	Turn  int      `json:"turn,omitzero"`
	// TurnSeconds and Limit are as in [Terms].
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	Limit       int     `json:"limit,omitzero"`
	// Locked says that it takes a password.
	Locked bool `json:"locked,omitzero"`
	// Hints says that its players may have hints.
	Hints bool `json:"hints,omitzero"`
	// Paused says that all its people are away, so that no time runs.
	Paused bool `json:"paused,omitzero"`
}

// A Sitter is whoever has one seat of a [Table].
type Sitter struct {
	// Name is empty while the seat is open.
	Name string `json:"name,omitzero"`
	Place
	// Away says that he is not connected. Seconds is how much longer his seat is
	// kept, or 0 if that time is not running.
	Away    bool    `json:"away,omitzero"`
	Seconds float64 `json:"seconds,omitzero"`
	// Pending says that he has yet to gesture.
	Pending bool `json:"pending,omitzero"`
	// Rematch says that he has asked for one.
	Rematch bool `json:"rematch,omitzero"`
}

// MaxChat is the most characters that one [Chat] may have.
const MaxChat = 500

// A Chat is something said at a table.
type Chat struct {
	// Wizard is the speaker's seat, or Nobody for a spectator.
	Wizard ID     `json:"wizard"`
	Name   string `json:"name"`
	Text   string `json:"text"`
	// Time is in milliseconds since 1970, and later for each one at a table.
	Time int64 `json:"time"`
}
