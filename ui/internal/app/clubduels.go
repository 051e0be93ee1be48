package app

// This file holds how the window opens a club's duels, and what it does when one of the player's begins or ends.

import (
	"context"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/screens/online"
	"spellcast/ui/internal/widget"
)

// callingClubStatus is what a dialog says while a club's duel is being opened.
const callingClubStatus = "Calling the club…"

// clubDuels opens a club's duels on the board: to play, to watch or to replay.
type clubDuels struct {
	*services
	activity  *activity
	pastDuels *pastDuels
	alerts    *clubAlerts
	// showHall shows the club's hall, if the player is signed in.
	showHall func()

	// client is nil unless the window is connected to a club.
	client *clubclient.Client
	// account is the latest that the club has sent. It is nil unless the player is signed in.
	account *clubwire.Account
	// announcedLiveDuel is the ID of the latest live duel that the player has been taken to, or told of.
	announcedLiveDuel int
	// liveNotice is the latest dialog that has offered to take him to that duel, or nil.
	liveNotice *screens.Notice
	// closedDuel is the ID of the latest duel whose own table has told the player that it has no result.
	closedDuel int
	// endedStates maps the ID of each duel that onEnded has been given to the duel's state at that time.
	endedStates map[int]clubwire.DuelState
}

func newClubDuels(a *App) *clubDuels {
	return &clubDuels{
		services:    a.services,
		activity:    a.activity,
		pastDuels:   a.pastDuels,
		alerts:      &clubAlerts{notifier: a.backend, isInPage: a.browser != nil},
		showHall:    func() {},
		endedStates: map[int]clubwire.DuelState{},
	}
}

// setClient takes the window's connection to a club, which is nil once that has been closed.
func (c *clubDuels) setClient(client *clubclient.Client) {
	if client != c.client {
		c.client = client
		c.onSignedOut()
	}
}

// onSignedOut forgets the player's account.
func (c *clubDuels) onSignedOut() {
	c.account = nil
	c.announcedLiveDuel = 0
	c.closedDuel = 0
	clear(c.endedStates)
	c.nav.close(c.liveNotice)
	c.refreshSeat()
}

// onUpdate takes each update from the club's hall.
func (c *clubDuels) onUpdate(update clubclient.Update) {
	if c.client == nil {
		return
	}
	switch m := update.Message.(type) {
	case clubwire.Account:
		c.onAccount(m)
	case clubwire.Began:
		c.onBegan(m.Duel)
	case clubwire.Ended:
		c.onEnded(m.Duel)
	case clubwire.Declined:
		c.nav.showToast(m.By + " has declined your challenge.")
	case clubwire.SignedOut:
		c.onSignedOut()
	}
}

// seat returns the player's place at one of the tables of the club that he is connected to, or nil.
func (c *clubDuels) seat() *clubSeat {
	s := c.activity.session
	if s == nil || s.club == nil || c.client == nil || s.club.table.URL != c.client.URL() {
		return nil
	}
	return s.club
}

// isPlaying reports whether the player is at the table of a duel, in his own seat.
func (c *clubDuels) isPlaying(duelID int) bool {
	seat := c.seat()
	return seat != nil && seat.table.Duel == duelID && !seat.table.Watch
}

func (c *clubDuels) refreshSeat() {
	if s := c.activity.session; s != nil && s.club != nil {
		s.club.refresh()
	}
}

// onAccount announces what is new in the player's account. A live duel may be among that, if it began before he signed
// in or while the connection was broken.
func (c *clubDuels) onAccount(account clubwire.Account) {
	previous := c.account
	c.account = &account
	c.refreshSeat()
	if i := slices.IndexFunc(account.Duels, isLiveDuel); i >= 0 {
		c.announceLiveDuel(account.Duels[i], previous != nil)
	}
	if previous == nil {
		return
	}
	for _, gone := range newDirectChallenges(account, *previous) {
		c.nav.removeToast(challengeToast(gone, true))
		c.nav.removeToast(challengeToast(gone, false))
	}
	for _, challenge := range newDirectChallenges(*previous, account) {
		if seat := c.seat(); seat == nil || !seat.isRematch(challenge) { // The end screen tells of a rematch.
			_, isInHall := c.nav.page.(*online.Hall)
			c.nav.showToast(challengeToast(challenge, isInHall))
		}
	}
}

func challengeToast(challenge clubwire.Challenge, isInHall bool) string {
	if isInHall {
		return challenge.Maker.Name + " has challenged you."
	}
	return challenge.Maker.Name + " challenges you. You can answer in the club's hall."
}

func isLiveDuel(d clubwire.Duel) bool { return !d.Terms.IsSlow() }

func (c *clubDuels) onBegan(d clubwire.Duel) {
	switch {
	case c.account == nil:
	case isLiveDuel(d):
		c.announceLiveDuel(d, true)
	case c.isAtEndOfPredecessor(d):
		c.play(d)
	default:
		c.nav.showToast("Your slow duel against " + rivalIn(d, *c.account).Name + " has begun.")
	}
}

// isAtEndOfPredecessor reports whether the player is looking at the end of a duel against the same rival as d's.
func (c *clubDuels) isAtEndOfPredecessor(d clubwire.Duel) bool {
	seat := c.seat()
	return seat != nil && seat.board.View().Over && seat.rivalName() == rivalIn(d, *c.account).Name
}

// announceLiveDuel takes the player to a live duel that has just begun, unless he is busy. Otherwise it offers to.
// It does neither twice for one duel.
func (c *clubDuels) announceLiveDuel(d clubwire.Duel, hasJustBegun bool) {
	isKnown := d.ID == c.announcedLiveDuel || c.isPlaying(d.ID)
	c.announcedLiveDuel = d.ID
	isInMenus := c.activity.session == nil && c.activity.overlay == nil
	switch {
	case isKnown:
	case hasJustBegun && (isInMenus || c.isAtEndOfPredecessor(d)):
		c.play(d)
	default:
		c.offerLiveDuel(d)
	}
}

func (c *clubDuels) offerLiveDuel(d clubwire.Duel) {
	c.nav.close(c.liveNotice)
	c.liveNotice = &screens.Notice{
		Title: "Your duel has begun",
		Text: rivalIn(d, *c.account).Name + " is waiting for you in a live duel at the club. " +
			"If you stay away for long, your wizard forfeits.",
		Main: widget.Button{Label: "Go to the duel", Click: func() {
			c.nav.closeTop()
			c.play(d)
		}},
		Other:  widget.Button{Label: "Not now", Click: c.nav.closeTop},
		Escape: c.nav.closeTop,
	}
	c.nav.open(c.liveNotice)
}

// onEnded takes in duels that have ended or been voided. It tells the player of those whose tables he is not at.
func (c *clubDuels) onEnded(ended ...clubwire.Duel) {
	var news []clubwire.Duel
	for _, d := range ended {
		if c.handleEnd(d) {
			news = append(news, d)
		}
	}
	switch len(news) {
	case 0:
	case 1:
		c.nav.showToast(describeResult(news[0], *c.account))
	default:
		c.nav.showToast(fmt.Sprintf("There is news of %d of your duels. The club's hall has the results.", len(news)))
	}
}

// handleEnd keeps the record of a duel that has ended, and gives the result to its end screen. It reports whether the
// player has yet to be told of that end.
func (c *clubDuels) handleEnd(d clubwire.Duel) (isNews bool) {
	if c.account == nil || c.endedStates[d.ID] == d.State {
		return false
	}
	c.endedStates[d.ID] = d.State
	if d.ID == c.announcedLiveDuel {
		c.nav.close(c.liveNotice)
	}
	isPlaying := c.isPlaying(d.ID)
	hasRecord := isPlaying && c.seat().hasRecord
	if d.State == clubwire.Played && !hasRecord {
		c.keepRecord(d)
	}
	if isPlaying {
		c.seat().setResult(d)
	}
	return !isPlaying && d.ID != c.closedDuel
}

// describeResult tells the owner of an account how one of his duels has ended.
func describeResult(d clubwire.Duel, account clubwire.Account) string {
	you, against := wizardIn(d, account), " duel against "+rivalIn(d, account).Name
	var text string
	switch {
	case d.State != clubwire.Played:
		return fmt.Sprintf("Your%s has been %s, and has no result.", against, d.State)
	case d.Winner == duel.Nobody:
		text = "Your" + against + " has ended in a draw."
	case d.Winner == you:
		text = "You have won your" + against + "."
	default:
		text = "You have lost your" + against + "."
	}
	switch own := d.Players[you-1]; {
	case own.Change == nil:
		return text
	case own.HasRatingFromDuel():
		return text + " Your rating: " + online.RatingChangeText(own) + "."
	default:
		return text + " It changed your rating by " + narrate.FormatSigned(own.Change.After-own.Change.Before) + "."
	}
}

// wizardIn returns the wizard that the owner of an account has in one of his duels.
func wizardIn(d clubwire.Duel, account clubwire.Account) duel.ID {
	if d.Players[1].Name == account.You.Name {
		return 2
	}
	return 1
}

// rivalIn returns the opponent of the owner of an account, in one of his duels.
func rivalIn(d clubwire.Duel, account clubwire.Account) clubwire.Player {
	return d.Players[2-wizardIn(d, account)]
}

// play opens one of the player's running duels.
func (c *clubDuels) play(d clubwire.Duel) {
	if c.client != nil && !c.isPlaying(d.ID) {
		c.open(backend.ClubTable{URL: c.client.URL(), Duel: d.ID, Session: c.client.Session()})
	}
}

// watch opens a running duel for the player to watch, or to play if it is his own.
func (c *clubDuels) watch(d clubwire.Duel) {
	if c.client != nil {
		c.open(c.tableFor(c.client.URL(), d.ID))
	}
}

// tableFor returns the way to a duel at any club: to the player's seat if he has one, and otherwise as a spectator.
func (c *clubDuels) tableFor(url string, duelID int) backend.ClubTable {
	table := backend.ClubTable{URL: url, Duel: duelID, Watch: true}
	if c.isSignedInAt(url) {
		table.Session = c.client.Session()
		table.Watch = !slices.ContainsFunc(c.account.Duels, func(d clubwire.Duel) bool { return d.ID == duelID })
	}
	return table
}

func (c *clubDuels) isSignedInAt(url string) bool { return c.account != nil && c.client.URL() == url }

// open leaves the current activity for a club's table, as soon as that loses no move in a slow duel.
func (c *clubDuels) open(table backend.ClubTable) {
	start := func() {
		connect := func(ctx context.Context) (backend.TableConn, error) { return c.backend.JoinClubDuel(ctx, table) }
		c.leaveTo(table.URL)
		s := c.activity.startSession(callingClubStatus, connect, func(err error) {
			c.nav.notifyError("The duel cannot be opened", err)
		})
		s.club = newClubSeat(c, s, table)
		if c.isSignedInAt(table.URL) {
			s.options.Name = c.account.You.Name
		}
	}
	if s := c.activity.session; s != nil && s.club != nil {
		s.club.afterSaving(start)
	} else {
		start()
	}
}

// leaveTo leaves the current activity for the hall of the club at a URL, or for the menu unless the player is signed in
// there.
func (c *clubDuels) leaveTo(url string) {
	c.activity.leave()
	if c.client != nil && c.client.URL() == url {
		c.showHall()
	}
}

// othersWaiting returns the player's duels that wait for him, apart from the duel that he is playing. They are in the
// club's order, but begin after that duel, so that going from each to the next visits them all.
func (c *clubDuels) othersWaiting() []clubwire.Duel {
	if c.account == nil {
		return nil
	}
	isCurrent := func(d clubwire.Duel) bool { return c.isPlaying(d.ID) }
	waiting := slices.DeleteFunc(slices.Clone(c.account.Duels), func(d clubwire.Duel) bool {
		return !d.YourMove && !isLiveDuel(d)
	})
	if i := slices.IndexFunc(waiting, isCurrent); i >= 0 {
		return slices.Concat(waiting[i+1:], waiting[:i])
	}
	return waiting
}

// playNext opens the next duel that waits for the player.
func (c *clubDuels) playNext() {
	const none = "No other duel is waiting for your move."
	if waiting := c.othersWaiting(); len(waiting) > 0 {
		c.nav.removeToast(none)
		c.play(waiting[0])
	} else {
		c.nav.showToast(none)
	}
}

// followLink opens a link to a club's replay, or to watch one of its duels. For any other link it calls otherwise,
// which may be in a later frame, since only a server can say whether it is a club.
func (c *clubDuels) followLink(link netaddr.Link, otherwise func()) {
	switch {
	case link.IsReplay():
		c.activity.confirmFollowingLink(func() { c.openReplay(link, 0) })
	case link.Watch && link.Table != 0 && link.Key == "" && link.Password == "":
		visit := c.activity.ctx
		c.tasks.start(func() callback {
			isClub := c.backend.IsClub(visit, link.URL)
			return func() {
				switch {
				case visit.Err() != nil: // The player has moved on.
				case isClub:
					c.activity.confirmFollowingLink(func() { c.open(c.tableFor(link.URL, link.Table)) })
				default:
					otherwise()
				}
			}
		})
	default:
		otherwise()
	}
}
