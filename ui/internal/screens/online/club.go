// Package online holds the screens of a club: its [Entrance], its [Hall], and the dialogs that the hall leads to. They
// share one [Club], which has what the club has told the window and the functions by which they reach the app.
package online

import (
	"errors"
	"slices"
	"time"

	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// maxChatLines is how many of the latest lines of the hall's chat are kept.
const maxChatLines = 150

// Actions are what the screens ask of the app. None of them waits.
type Actions struct {
	// Request sends a request to the club, and calls done in a later frame, unless the window has left that club.
	Request func(request clubwire.Message, done func(reply clubwire.Message, err error))
	// Figure returns the name of the player's figure, or "" for the usual one.
	Figure func() string

	// Open puts a dialog on top of the others, and Close closes one if it is still open.
	Open, Close func(widget.Screen)
	Toast       func(text string)
	// Copy puts a text on the clipboard, and calls done if that has succeeded.
	Copy func(text string, done func())
	// OpenPage shows a page in a web browser.
	OpenPage func(url string)

	Play, Watch func(clubwire.Duel)
	Replay      func(duelID int)
	// PlayNext opens the next duel that waits for the player.
	PlayNext func()
	// Leave goes to the title screen. The window stays signed in.
	SaveDuels, OpenProfile, SignUp, SwitchClub, Leave func()
}

// A Club is the window's copy of what one club has sent.
type Club struct {
	Actions
	// URL is the address of the club's page, which ends in a slash.
	URL         string
	Description clubwire.Description
	Account     clubwire.Account
	// IsOffline is true while the connection is broken.
	IsOffline bool

	// accountTime is when the account arrived, and seekTime is when the player began to wait for an opponent.
	accountTime, seekTime time.Time
	// hall is nil until the first update of the hall.
	hall     *clubwire.Hall
	chat     []clubwire.ChatLine
	finished pagedList[clubwire.Duel]
}

// Apply takes in an update from the club.
func (c *Club) Apply(update clubwire.Message, now time.Time) {
	switch u := update.(type) {
	case clubwire.Account:
		if c.Account.Seeking == nil {
			c.seekTime = now
		}
		isRenamed := !c.isMe(u.You.Name)
		c.Account = u
		c.accountTime = now
		if isRenamed { // The player's side of a listed duel is known by his name.
			c.finished.items = nil
			c.RefreshFinished()
		}
	case clubwire.Hall:
		c.hall = &u
	case clubwire.Chat:
		if u.Replaces {
			c.chat = nil
		}
		c.chat = append(c.chat, u.Lines...)
		c.chat = c.chat[max(0, len(c.chat)-maxChatLines):]
	case clubwire.Ended:
		c.RefreshFinished()
	}
}

// Reset forgets all that belongs to a session.
func (c *Club) Reset() {
	*c = Club{
		Actions:     c.Actions,
		URL:         c.URL,
		Description: c.Description,
		IsOffline:   c.IsOffline,
		finished:    pagedList[clubwire.Duel]{generation: c.finished.generation + 1},
	}
}

// News returns what the title screen shows of the account.
func (c *Club) News() screens.ClubNews {
	if c.IsOffline {
		return screens.ClubNews{}
	}
	news := screens.ClubNews{Challenges: len(c.challengesToMe()), IsSeeking: c.Account.Seeking != nil}
	for _, d := range c.Account.Duels {
		switch {
		case !d.Terms.IsSlow():
			news.HasLiveDuel = true
			news.OpenLiveDuel = func() { c.Play(d) }
		case d.YourMove:
			news.Moves++
		}
	}
	return news
}

// RefreshFinished fetches the latest finished duels again, if they have been fetched before.
func (c *Club) RefreshFinished() {
	if c.finished.fetch != nil {
		c.loadFinished()
	}
}

func (c *Club) loadFinished() {
	c.finished.fetch = func(skip int, done func([]clubwire.Duel, bool, error)) {
		ask(c, clubwire.ListFinished{Skip: skip}, func(page clubwire.Finished, err error) {
			done(page.Duels, page.More, err)
		})
	}
	c.finished.isSame = func(a, b clubwire.Duel) bool { return a.ID == b.ID }
	c.finished.load(0)
}

func (c *Club) isMe(name string) bool { return name == c.Account.You.Name }

func (c *Club) isBlocked(name string) bool { return slices.Contains(c.Account.Blocked, name) }

func (c *Club) challengesToMe() []clubwire.Challenge {
	isMine := func(challenge clubwire.Challenge) bool { return c.isMe(challenge.Maker.Name) }
	return slices.DeleteFunc(slices.Clone(c.Account.Challenges), isMine)
}

// sides returns the player and his opponent in one of his duels.
func (c *Club) sides(d clubwire.Duel) (me, opponent clubwire.Player) {
	if c.isMe(d.Players[1].Name) {
		return d.Players[1], d.Players[0]
	}
	return d.Players[0], d.Players[1]
}

// send sends a request whose effect shows in a later update. A toast tells of a failure.
func (c *Club) send(request clubwire.Message) {
	c.Request(request, func(_ clubwire.Message, err error) {
		if err != nil {
			c.Toast(screens.ErrorText(err))
		}
	})
}

// ask sends a request whose reply must be of a given type.
func ask[Reply clubwire.Message](c *Club, request clubwire.Message, done func(Reply, error)) {
	c.Request(request, func(message clubwire.Message, err error) {
		reply, isExpected := message.(Reply)
		if err == nil && !isExpected {
			err = errors.New("the club gave a reply that this program does not understand")
		}
		done(reply, err)
	})
}
