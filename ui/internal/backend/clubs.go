package backend

import (
	"context"
	"time"

	"spellcast/internal/net/clubclient"
)

// Clubs reaches clubs, and remembers those that the player has signed in to. All the windows on a machine share what
// is remembered.
type Clubs interface {
	// DialClub connects to the hall of the club at a URL. The context limits only this first attempt.
	DialClub(ctx context.Context, url string) (*clubclient.Client, error)
	// PageClub returns the URL of the club that has sent this web page. Anywhere else it returns "".
	PageClub() string
	// OpenPage shows a club's page in the player's web browser. It may wait for as long as that browser runs.
	OpenPage(url string) error

	// RememberedClubs returns the clubs that the player has signed in to, the latest first.
	RememberedClubs() ([]RememberedClub, error)
	// RememberClub makes a club the latest, in place of what was remembered of it.
	RememberClub(club RememberedClub) error
	// ForgetSession forgets a session that has ended. It leaves a later session, which another window may have begun.
	ForgetSession(session string) error
	// RememberResultsUntil moves the ResultsUntil of a session on to a time, unless it is later already.
	RememberResultsUntil(session string, until time.Time) error
}

// A RememberedClub is a club's address, and the player's sign-in there.
type RememberedClub struct {
	URL string `json:"url"`
	// Member is the name that he last signed in with. It is empty for a guest.
	Member string `json:"member,omitzero"`
	// Session is the secret that signs him in again. It is empty if he has signed out.
	Session string `json:"session,omitzero"`
	// ResultsUntil is the SettledAt of the latest duel whose result he has been told on this machine.
	// It is zero until the window has first asked the club for his results.
	ResultsUntil time.Time `json:"resultsUntil,omitzero"`
}
