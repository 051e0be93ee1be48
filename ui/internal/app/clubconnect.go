package app

// This file holds how the window connects to a club: when the player asks, or in the background if it remembers one.

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/backend"
)

// The delay before each attempt in the background to reach a club that is down doubles, within these bounds.
const (
	minClubRetryDelay = 5 * time.Second
	maxClubRetryDelay = 5 * time.Minute
)

// dialer holds the state of the attempts to connect.
type dialer struct {
	// cancelDial abandons the attempt that is under way. It is nil if there is none.
	cancelDial context.CancelFunc
	// nextDial is when an attempt in the background is due. It is zero before the first.
	nextDial   time.Time
	retryDelay time.Duration
	// isBackgroundDone is true once there is nothing more for attempts in the background to achieve.
	isBackgroundDone bool
}

// A dialResult is the outcome of one attempt to connect.
type dialResult struct {
	// club has no URL if there was no club to call.
	club backend.RememberedClub
	// client is nil unless the club has answered. It is closed when the attempt is cancelled.
	client *clubclient.Client
	// signedIn has no session unless the remembered one has been resumed.
	signedIn clubwire.SignedIn
	// sessionErr is why the club has refused the remembered session for good.
	sessionErr error
	err        error
}

// isRefusal reports whether an error is the club's own answer, rather than a fault of the connection.
func isRefusal(err error) bool { return errors.As(err, new(clubwire.Failure)) }

func signOutError(reason string) error { return errors.New(cmp.Or(reason, "you have been signed out")) }

// openIfPageIsClubs goes to the club if the window is in a page that a club has sent, unless the player has moved on.
func (c *club) openIfPageIsClubs() {
	firstDialogs := slices.Clone(c.nav.dialogs)
	c.tasks.start(func() callback {
		url := c.backend.PageClub()
		return func() {
			isAtTitle := c.nav.page == nil && c.activity.session == nil && c.activity.overlay == nil
			if url != "" && isAtTitle && slices.Equal(c.nav.dialogs, firstDialogs) {
				c.nav.closeAll()
				c.open()
			}
		}
	})
}

// connectTo connects at the player's request, and has the entrance show how that goes. With no URL, it calls the club
// that has sent the page, or else the latest one. A failure is not tried again.
func (c *club) connectTo(url string) {
	showCalling := func(url string) {
		c.entrance.ShowCalling(url, func() {
			c.stopDialling()
			c.entrance.AskForAddress(url, nil)
		})
	}
	showCalling(url)
	choose := func(clubs []backend.RememberedClub) backend.RememberedClub {
		chosen := url
		if chosen == "" {
			chosen = c.backend.PageClub()
		}
		isChosen := func(club backend.RememberedClub) bool { return chosen == "" || club.URL == chosen }
		i := slices.IndexFunc(clubs, isChosen)
		if i < 0 {
			return backend.RememberedClub{URL: chosen}
		}
		return clubs[i]
	}
	c.dial(choose, showCalling, func(result dialResult) {
		if !c.isShowing(c.entrance) { // A duel has begun at the club that the player was about to leave.
			return
		}
		if result.client == nil {
			c.entrance.AskForAddress(result.club.URL, result.err)
			return
		}
		c.adopt(result)
		if c.isSignedIn() {
			c.remember()
		} else {
			c.askToSignIn()
		}
	})
}

// connectInBackgroundIfDue signs in to the latest club, if a session there is remembered. It shows no failure.
// The windows of people who share a desktop for one duel stay away from the club.
func (c *club) connectInBackgroundIfDue() {
	isDue := !c.isBackgroundDone && c.cancelDial == nil && !c.nav.gui.Now.Before(c.nextDial)
	if !isDue || c.activity.window.WindowCount > 1 {
		return
	}
	choose := func(clubs []backend.RememberedClub) backend.RememberedClub {
		if len(clubs) == 0 || clubs[0].Session == "" {
			return backend.RememberedClub{}
		}
		return clubs[0]
	}
	c.dial(choose, func(string) {}, func(result dialResult) {
		switch {
		case result.client != nil:
			c.adopt(result)
		case result.club.URL == "" || errors.Is(result.err, clubclient.ErrNoClub):
			c.isBackgroundDone = true
		default:
			c.retryDelay = max(minClubRetryDelay, min(2*c.retryDelay, maxClubRetryDelay))
			c.nextDial = c.nav.gui.Now.Add(c.retryDelay)
		}
	})
}

// dial replaces any attempt to connect with a new one. In the background, choose picks a club from those that are
// remembered. Then onCalling gets its URL, and onDone the result, unless the attempt has been abandoned.
func (c *club) dial(
	choose func([]backend.RememberedClub) backend.RememberedClub, onCalling func(url string), onDone func(dialResult),
) {
	c.stopDialling()
	ctx, cancel := context.WithCancel(c.tasks.ctx)
	c.cancelDial = cancel
	saved := c.saved
	unlessAbandoned := func(apply callback) callback {
		return func() {
			if ctx.Err() == nil {
				apply()
			}
		}
	}
	c.tasks.start(func() callback {
		<-saved
		clubs, err := c.backend.RememberedClubs()
		result := dialResult{club: choose(clubs), err: err}
		if url := result.club.URL; url != "" {
			c.tasks.post(unlessAbandoned(func() { onCalling(url) }))
			result = dialClub(ctx, c.backend, result.club)
		}
		return unlessAbandoned(func() {
			onDone(result)
			c.stopDialling()
		})
	})
}

func (c *club) stopDialling() {
	if c.cancelDial != nil {
		c.cancelDial()
		c.cancelDial = nil
	}
}

// dialClub connects to a club, and resumes the session there if there is one. The client lasts as long as the context.
func dialClub(ctx context.Context, clubs backend.Clubs, club backend.RememberedClub) dialResult {
	client, err := clubs.DialClub(ctx, club.URL)
	if err != nil {
		return dialResult{club: club, err: err}
	}
	context.AfterFunc(ctx, client.Close)
	result := dialResult{club: club, client: client}
	if club.Session == "" {
		return result
	}
	result.signedIn, err = clubclient.Call[clubwire.SignedIn](ctx, client, clubwire.Resume{Session: club.Session})
	switch failure, _ := errors.AsType[clubwire.Failure](err); {
	case failure.Code == clubwire.NotSignedIn || failure.Code == clubwire.Banned:
		result.sessionErr = err
	case err != nil:
		return dialResult{club: club, err: err}
	}
	return result
}

// adopt makes the connection of the attempt that has just ended the window's own, in place of any other.
func (c *club) adopt(result dialResult) {
	c.disconnect()
	client := result.client
	c.client = client
	c.closeClient = c.cancelDial
	c.cancelDial = nil
	c.isBackgroundDone = true
	c.remembered = backend.RememberedClub{
		URL: client.URL(), Member: result.club.Member, ResultsUntil: result.club.ResultsUntil,
	}
	if c.state.URL != client.URL() {
		c.signOutReason = nil
	}
	c.state.URL = client.URL()
	c.state.Description = client.Description()
	c.duels.setClient(client)
	if result.sessionErr != nil {
		c.signOutReason = result.sessionErr
		c.forget(result.club.Session)
	}
	if result.signedIn.Session != "" {
		c.beginSession(result.signedIn)
	}
	updates := c.duels.updatesOf(client)
	go func() {
		for update := range updates {
			c.tasks.post(func() {
				if client == c.client {
					c.onUpdate(update)
				}
			})
		}
	}()
}

// disconnect closes the connection, if there is one. Its session stays valid.
func (c *club) disconnect() {
	if c.client == nil {
		return
	}
	c.closeClient()
	c.client = nil
	c.isAskingToWatch = false
	c.state.IsOffline = false
	c.state.Reset()
	c.duels.setClient(nil)
}
