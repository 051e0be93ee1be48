package duel

// Terms are the settings that a table is created with.
type Terms struct {
	Seats []Place `json:"seats"`
	// TurnSeconds is the time allowed for gestures, or 0 for no clock.
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	// Limit is the turn after which a duel is drawn, or 0 for the default limit.
	Limit int `json:"limit,omitzero"`
	// Hints lets the players ask for hints. A person who plays only against bots may always ask.
	Hints bool `json:"hints,omitzero"`
	// Rules is empty for the classic rules.
	Rules Rules `json:"rules,omitzero"`
}

// A Place holds the settings of one seat in [Terms].
type Place struct {
	// Team is as in [Seat].
	Team int `json:"team,omitzero"`
	// Bot is the level of the bot that the server plays in this seat, or empty if the seat is for a client.
	// In a [Table] it is "program" for a bot that the table's host has supplied.
	Bot string `json:"bot,omitzero"`
}

// A Stage says whether a table is waiting for players, playing a duel or finished.
type Stage string

// The stages. A rematch takes a table from Finished back to Filling or Duelling.
const (
	Filling  Stage = "filling"
	Duelling Stage = "duelling"
	Finished Stage = "finished"
)

// A Table is the current state of one of a server's tables. It holds no secrets.
type Table struct {
	ID    int      `json:"id"`
	Stage Stage    `json:"stage"`
	Seats []Sitter `json:"seats"`
	Turn  int      `json:"turn,omitzero"`
	// TurnSeconds, Limit and Rules are as in [Terms].
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	Limit       int     `json:"limit,omitzero"`
	Rules       Rules   `json:"rules,omitzero"`
	// Locked says that joining the table takes a password.
	Locked bool `json:"locked,omitzero"`
	// Hints says that the table's players may have hints.
	Hints bool `json:"hints,omitzero"`
	// Rated says that the table is a club's, and that its duel counts towards its players' ratings.
	Rated bool `json:"rated,omitzero"`
	// DaysPerTurn is 0 unless the table holds a club's slow duel. Nobody need stay at such a table, its questions have
	// no clock, and SecondsLeft is the time until a player who has not moved forfeits.
	DaysPerTurn int `json:"daysPerTurn,omitzero"`
	// Paused says that every person at the table is away, so no clock runs.
	Paused bool `json:"paused,omitzero"`
	// SecondsLeft is how much time is left for the current gestures, or 0 if that clock is not running.
	// A list of tables leaves it out.
	SecondsLeft float64 `json:"secondsLeft,omitzero"`
	// AwaySeconds is how long the table waits for an absent player, or 0 if the server does not say.
	AwaySeconds float64 `json:"awaySeconds,omitzero"`
	// CanBegin says that the table is filling for a rematch, which any player may begin without those who are missing.
	CanBegin bool `json:"canBegin,omitzero"`
	// Spectators is how many people are watching.
	Spectators int `json:"spectators,omitzero"`
	// Audience names those people, each name once. A list of tables leaves it out, and so does an older server.
	Audience []Spectator `json:"audience,omitempty"`
}

// A Spectator is somebody who is watching a [Table].
type Spectator struct {
	Name string `json:"name"`
	// Muted says that the host has muted the name, so that nobody hears its chat.
	Muted bool `json:"muted,omitzero"`
}

// A Sitter is the player in one seat of a [Table].
type Sitter struct {
	// Name is empty while the seat is open.
	Name string `json:"name,omitzero"`
	Place
	// Figure names the figure that the player has picked, such as "frost-queen". It is empty if he has picked none, as
	// the server's own bots have not.
	Figure string `json:"figure,omitzero"`
	// Away says that the player is not connected.
	Away bool `json:"away,omitzero"`
	// Seconds is how much longer an absent player's seat is kept, or 0 if that time is not running.
	Seconds float64 `json:"seconds,omitzero"`
	// Overdue says that the player has been away for the table's AwaySeconds, so that any other player may stop the
	// wait for him. Only the seat of a device that may sleep is kept for so long.
	Overdue bool `json:"overdue,omitzero"`
	// Gone says that the player is away, and that the table no longer waits for him.
	Gone bool `json:"gone,omitzero"`
	// Pending says that the player has yet to choose gestures.
	Pending bool `json:"pending,omitzero"`
	// Rematch says that the player has asked for a rematch.
	Rematch bool `json:"rematch,omitzero"`
	// ClosedWindow is the wizard's name if the seat's player had a window on the machine that hosts the table, and
	// that window can be opened again. Otherwise it is empty.
	ClosedWindow string `json:"closedWindow,omitzero"`
	// Host says that the player is in charge of the table. A table that a server has made by itself has no host, and
	// neither has any table of an older server.
	Host bool `json:"host,omitzero"`
	// Muted is as in [Spectator], for a spectator who has since taken a seat.
	Muted bool `json:"muted,omitzero"`
	// Wins and Draws count the player's results at this table, in whichever seats he had.
	Wins  int `json:"wins,omitzero"`
	Draws int `json:"draws,omitzero"`
}

// MaxChat is the most characters that one [Chat] may have.
const MaxChat = 500

// A Chat is one message that somebody said at a table.
type Chat struct {
	// Wizard is the speaker's seat, or Nobody for a spectator.
	Wizard ID     `json:"wizard"`
	Name   string `json:"name"`
	Text   string `json:"text"`
	// Time is in milliseconds since 1970. Each of a table's messages has a later time than the one before.
	Time int64 `json:"time"`
}
