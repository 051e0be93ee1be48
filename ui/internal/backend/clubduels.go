package backend

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
)

// ClubDuels reaches the duels of a club. A club is named by the URL of its page.
type ClubDuels interface {
	// IsClub reports whether a club answers at a URL.
	IsClub(ctx context.Context, url string) bool
	// JoinClubDuel takes the player's seat in a club's duel, or watches. Unlike Join, it leaves no unfinished duel.
	JoinClubDuel(ctx context.Context, table ClubTable) (TableConn, error)
	// FetchClubDuel returns the record of the club's finished duel or fight that a link replays. It needs no sign-in.
	FetchClubDuel(ctx context.Context, link netaddr.Link) ([]byte, error)
	// SaveClubDuel adds such a record, in which the player had the owner's seat, to his past duels. It reports false if
	// they have that duel already.
	SaveClubDuel(record []byte, owner duel.ID) (isNew bool, err error)
}

// A ClubTable says how to reach one of a club's duels.
type ClubTable struct {
	URL  string `json:"url"`
	Duel int    `json:"duel"`
	// Session is empty for a spectator who is not signed in.
	Session string `json:"session,omitzero"`
	Watch   bool   `json:"watch,omitzero"`
}

// ClubSeatID returns the TicketID of a player's seat in a club's duel.
func ClubSeatID(url string, duelID int) string { return netaddr.Link{URL: url, Table: duelID}.String() }

// A Notifier gets the attention of a player who is looking elsewhere.
type Notifier interface {
	// Notify shows a sentence outside the window: as a desktop notification, or in the title of a tab that lacks the
	// focus. The sentence must begin with the game's own words. A notification that cannot be shown is dropped.
	Notify(sentence string)
}
