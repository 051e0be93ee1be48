package app

import (
	"cmp"
	"context"
	"time"

	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/screens/online"
	"spellcast/ui/internal/widget"
)

// club holds the window's connection to a club's hall, and shows the club's entrance or that hall. The code that makes
// the connection is in clubconnect.go, and clubDuels opens the club's duels.
type club struct {
	*services
	activity *activity
	duels    *clubDuels

	// state is what the screens show.
	state    *online.Club
	entrance *online.Entrance
	hall     *online.Hall

	// client is nil unless the window is connected to a club. closeClient ends that connection.
	client      *clubclient.Client
	closeClient context.CancelFunc
	// remembered is the connected club, with the window's session there if it is signed in.
	remembered backend.RememberedClub
	// signOutReason is why the club has ended the session, until the entrance has shown that.
	signOutReason error
	// saved is closed when the latest change to the remembered clubs has been stored. Each waits for the one before it.
	saved chan struct{}
	dialer
	resultCheck

	// sentFigure is the figure that the club was last told of.
	sentFigure string
	// watchesHall is what the club was last asked. It is nil if the club must be asked again.
	watchesHall *bool
	// isAskingToWatch is true while such a request is on its way. Two could overtake each other.
	isAskingToWatch bool
}

func newClub(a *App) *club {
	c := &club{services: a.services, activity: a.activity, duels: a.clubDuels, saved: make(chan struct{})}
	close(c.saved)
	c.state = &online.Club{Actions: online.Actions{
		Request:     c.request,
		Figure:      c.figure,
		Open:        c.nav.open,
		Close:       c.nav.close,
		Toast:       c.nav.showToast,
		Copy:        func(text string, done func()) { c.clipboard.write(text, done) },
		OpenPage:    c.openPage,
		Play:        c.duels.play,
		Watch:       c.duels.watch,
		PlayNext:    c.duels.playNext,
		Replay:      c.duels.replay,
		SaveDuels:   c.duels.saveAll,
		OpenProfile: func() { openProfile(c.services) },
		SignUp:      c.offerMembership,
		SwitchClub:  c.switchClub,
		Leave:       func() { c.nav.showPage(nil) },
	}}
	c.entrance = online.NewEntrance(c.state)
	c.entrance.Connect = c.connectTo
	c.entrance.Back = c.leaveEntrance
	c.hall = online.NewHall(c.state)
	c.duels.showHall = c.open
	return c
}

func (c *club) isSignedIn() bool { return c.client != nil && c.remembered.Session != "" }

func (c *club) isShowing(page widget.Screen) bool { return c.nav.page == page }

// news returns what the title screen shows of the club.
func (c *club) news() screens.ClubNews {
	if !c.isSignedIn() {
		return screens.ClubNews{}
	}
	return c.state.News()
}

// figure returns the name of the player's figure. If he has picked none on this device, that is the figure that he has
// at the club, or "" until he has signed in.
func (c *club) figure() string { return cmp.Or(c.profile.Figure, c.state.Account.You.Figure) }

// open shows the hall if the window is signed in, and otherwise the entrance.
func (c *club) open() {
	if c.isSignedIn() {
		c.client.CheckConnection()
		c.showHall()
		return
	}
	c.nav.showPage(c.entrance)
	c.connectTo("")
}

func (c *club) showHall() {
	c.entrance.AskForAddress("", nil) // This drops any password that has been typed.
	c.nav.showPage(c.hall)
	c.hall.ChooseTab()
}

// switchClub asks for another address. The window stays with its club until the other has answered.
func (c *club) switchClub() {
	c.nav.closeAll()
	c.entrance.AskForAddress(c.state.URL, nil)
	c.nav.showPage(c.entrance)
}

// offerMembership shows a guest the form to sign up. He stays a guest until that has succeeded.
func (c *club) offerMembership() {
	c.nav.closeAll()
	c.entrance.AskToSignUp()
	c.nav.showPage(c.entrance)
}

// openPage shows one of the club's public pages in a web browser.
func (c *club) openPage(url string) {
	c.tasks.start(func() callback {
		err := c.backend.OpenPage(url)
		return func() {
			if err != nil {
				c.nav.showToast("No web browser could be started. Copy the address, and open it yourself.")
			}
		}
	})
}

func (c *club) leaveEntrance() {
	c.entrance.AskForAddress("", nil)
	if c.isSignedIn() {
		c.showHall()
	} else {
		c.nav.showPage(nil)
	}
}

// tick keeps the connection, and what the club knows of the window, in step with what is on show.
func (c *club) tick() {
	switch {
	case c.isSignedIn():
		c.updateWatching()
		c.updateFigure()
		c.checkResultsIfDue()
	case c.isShowing(c.entrance):
	case c.client != nil:
		c.disconnect()
		c.isBackgroundDone = false // The player may have turned back from another club.
	default:
		c.connectInBackgroundIfDue()
	}
}

// checkConnection is for a window that may have been asleep.
func (c *club) checkConnection() {
	if c.client != nil {
		c.client.CheckConnection()
	}
}

// updateWatching asks for the hall's updates only while the hall is on show, since they are what loads a club most.
func (c *club) updateWatching() {
	wanted := c.isShowing(c.hall) && c.activity.board() == nil
	if c.isAskingToWatch || c.watchesHall != nil && *c.watchesHall == wanted {
		return
	}
	c.watchesHall = &wanted
	c.isAskingToWatch = true
	c.request(clubwire.WatchHall{On: wanted}, func(_ clubwire.Message, err error) {
		c.isAskingToWatch = false
		if wanted && isRefusal(err) && c.isSignedIn() {
			c.nav.toastError(err)
		}
	})
}

// updateFigure tells the club of the player's figure, once after signing in and then whenever it changes.
func (c *club) updateFigure() {
	figure := c.figure()
	if figure == c.sentFigure {
		return
	}
	c.sentFigure = figure
	if c.profile.Figure != "" { // Otherwise the figure has come from the club.
		c.request(clubwire.SetFigure{Figure: figure}, func(clubwire.Message, error) {})
	}
}

// request implements [online.Actions.Request]. It sees for itself which replies begin or end the session.
func (c *club) request(request clubwire.Message, done func(clubwire.Message, error)) {
	client := c.client
	if client == nil {
		done(nil, clubclient.ErrOffline)
		return
	}
	c.tasks.start(func() callback {
		reply, err := clubclient.Call[clubwire.Message](c.tasks.ctx, client, request)
		return func() {
			if client != c.client {
				return
			}
			if err == nil {
				c.noteSession(request, reply)
			}
			done(reply, err)
		}
	})
}

func (c *club) noteSession(request, reply clubwire.Message) {
	if signedIn, ok := reply.(clubwire.SignedIn); ok {
		if signedIn.You.Name != c.remembered.Member {
			c.remembered.ResultsUntil = time.Time{}
		}
		c.beginSession(signedIn)
		c.remember()
	}
	switch request.(type) {
	case clubwire.DeleteAccount:
		c.remembered.Member = ""
		c.endSession(nil)
		c.remember()
		c.duels.onSignedOut()
	case clubwire.SignOut:
		c.endSession(nil)
		c.duels.onSignedOut()
	}
}

// beginSession notes that the window is signed in, and leads on from the entrance to the hall.
func (c *club) beginSession(signedIn clubwire.SignedIn) {
	c.remembered.Session = signedIn.Session
	c.remembered.Member = signedIn.You.Name
	if signedIn.You.Guest {
		c.remembered.Member = ""
	}
	c.scheduleResultCheck()
	if c.state.Account.You.Name != signedIn.You.Name { // The account may arrive before this reply, or after it.
		c.state.Reset()
		c.state.Account.You = signedIn.You
	}
	c.signOutReason = nil
	c.sentFigure = signedIn.You.Figure
	c.watchesHall = new(false)
	c.hall = online.NewHall(c.state)
	if c.isShowing(c.entrance) {
		c.showHall()
	}
}

// endSession forgets the session, and replaces the hall with the entrance. The reason is nil if the player has signed
// out himself.
func (c *club) endSession(reason error) {
	if !c.isSignedIn() {
		return
	}
	c.forget(c.remembered.Session)
	c.remembered.Session = ""
	c.signOutReason = reason
	c.state.Reset()
	if c.isShowing(c.hall) {
		c.nav.closeAll()
		c.nav.showPage(c.entrance)
		c.askToSignIn()
	}
}

func (c *club) askToSignIn() {
	c.entrance.AskToSignIn(c.remembered.Member, c.signOutReason)
	c.signOutReason = nil
}

// onUpdate takes in news from the club or about the connection.
func (c *club) onUpdate(update clubclient.Update) {
	wasGuest := c.state.Account.You.Guest
	switch {
	case update.Interrupted != nil:
		c.state.IsOffline = true
		if c.state.Account.Seeking != nil {
			c.state.Account.Seeking = nil
			c.nav.showToast("Quick pairing has stopped, because the connection to the club broke.")
		}
	case update.Reconnected:
		c.state.IsOffline = false
		c.state.Description = c.client.Description()
		c.watchesHall = nil
		c.sentFigure = c.state.Account.You.Figure
		if c.isSignedIn() {
			c.state.RefreshFinished()
			c.scheduleResultCheck()
		}
	default:
		c.state.Apply(update.Message, c.nav.gui.Now)
	}
	switch m := update.Message.(type) {
	case clubwire.SignedOut:
		c.endSession(signOutError(m.Reason))
	case clubwire.Ended:
		c.noteResultsUntil(m.Duel.SettledAt())
	case clubwire.Account:
		isRenamed := !wasGuest && !m.You.Guest && m.You.Name != c.remembered.Member
		if c.isSignedIn() && isRenamed {
			c.remembered.Member = m.You.Name
			c.remember()
			c.nav.showToast("An admin has changed your name. From now on, you sign in as " + m.You.Name + ".")
		}
	}
	c.duels.onUpdate(update)
}

// remember stores the connected club as the latest.
func (c *club) remember() {
	remembered := c.remembered
	c.save(func() error { return c.backend.RememberClub(remembered) })
}

func (c *club) forget(session string) {
	c.save(func() error { return c.backend.ForgetSession(session) })
}

// save changes the remembered clubs in the background, after any earlier change.
func (c *club) save(change func() error) {
	previous, current := c.saved, make(chan struct{})
	c.saved = current
	c.tasks.startRequired(func() callback {
		<-previous
		err := change()
		close(current)
		return func() {
			if err != nil {
				c.nav.notifyError("Your sign-in at the club", err)
			}
		}
	})
}
