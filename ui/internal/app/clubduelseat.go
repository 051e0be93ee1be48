package app

import (
	"errors"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/screens/online"
	"spellcast/ui/internal/widget"
)

// savingPatience is how long a player who is leaving a slow duel waits for his move to be saved, before he is told why.
const savingPatience = 1500 * time.Millisecond

// noResultTitle heads the notice that says why a club has closed a duel's table.
const noResultTitle = "The duel has no result"

// A clubSeat is the part of a session that only a club's table needs, whether the player fights there or watches.
type clubSeat struct {
	*session
	duels *clubDuels
	table backend.ClubTable
	// shown is what the board is told.
	shown board.ClubDuel

	// wasRunning is true once the duel has been on the board before its end, and hasRecord once its record has come.
	wasRunning, hasRecord bool
	// result is nil until the hall has said how the duel ended. hasLookedUpResult is true once it has been asked.
	result            *clubwire.Duel
	hasLookedUpResult bool
	// departure is nil unless the player is waiting to leave until his move is saved.
	departure *departure
}

// A departure is a player's wish to leave a slow duel, which waits until the club has saved his move.
type departure struct {
	proceed func()
	since   time.Time
	// notice is nil until the player has been told what he is waiting for.
	notice *screens.Notice
}

func newClubSeat(duels *clubDuels, s *session, table backend.ClubTable) *clubSeat {
	seat := &clubSeat{session: s, duels: duels, table: table}
	seat.shown.OpenNext = duels.playNext
	s.board.Club = &seat.shown
	return seat
}

// exit leaves the table for the hall.
func (c *clubSeat) exit() { c.duels.leaveTo(c.table.URL) }

func (c *clubSeat) leadsToHall() bool { return c.duels.isSignedInAt(c.table.URL) }

func (c *clubSeat) isSlow() bool { return c.board.Table().DaysPerTurn > 0 }

// rivalName returns the name of the player's opponent, or "" for a spectator.
func (c *clubSeat) rivalName() string {
	you, seats := c.board.View().You, c.board.Table().Seats
	if you == duel.Nobody || len(seats) != 2 {
		return ""
	}
	return seats[2-you].Name
}

// isRematch reports whether a challenge, in either direction, offers the finished duel again.
func (c *clubSeat) isRematch(challenge clubwire.Challenge) bool {
	table, rival := c.board.Table(), c.rivalName()
	terms := clubwire.Terms{Rules: table.Rules, Rated: table.Rated, DaysPerTurn: table.DaysPerTurn}
	if !terms.IsSlow() {
		terms.TurnSeconds = int(table.TurnSeconds)
	}
	isWithRival := challenge.To != "" && (challenge.To == rival || challenge.Maker.Name == rival)
	return c.board.View().Over && isWithRival && challenge.Terms == terms
}

// refresh tells the board what the player's account now holds.
func (c *clubSeat) refresh() {
	c.shown.OthersWaiting = 0
	c.shown.HasAskedForRematch = false
	c.shown.RivalWantsRematch = false
	if !c.leadsToHall() {
		return
	}
	c.shown.OthersWaiting = len(c.duels.othersWaiting())
	for _, challenge := range c.duels.account.Challenges {
		if c.isRematch(challenge) {
			isOwn := challenge.To == c.rivalName()
			c.shown.HasAskedForRematch = c.shown.HasAskedForRematch || isOwn
			c.shown.RivalWantsRematch = c.shown.RivalWantsRematch || !isOwn
		}
	}
	c.lookUpResult()
}

// withoutAbsence returns an update as the window is to see it. Nobody need stay at the table of a slow duel, so nobody
// is shown as away from it.
func withoutAbsence(update netclient.Update) netclient.Update {
	standing, ok := update.(netclient.Standing)
	if !ok || standing.Table.DaysPerTurn == 0 {
		return update
	}
	standing.Table.Paused = false
	standing.Table.Seats = slices.Clone(standing.Table.Seats)
	for i := range standing.Table.Seats {
		sitter := &standing.Table.Seats[i]
		sitter.Away, sitter.Gone, sitter.Overdue = false, false, false
		sitter.Seconds = 0
	}
	return standing
}

// onUpdate takes an update that the board has applied.
func (c *clubSeat) onUpdate(update netclient.Update) {
	if c.table.Session == "" {
		c.board.Capabilities.Chat = false
	}
	switch update.(type) {
	case netclient.CaughtUp:
		c.wasRunning = c.wasRunning || !c.board.View().Over
		c.refresh()
	case netclient.Recorded:
		c.hasRecord = true
		c.refresh()
	}
}

// lookUpResult asks the hall how a finished duel has ended, which a player who has just reloaded the page or
// reconnected has not been told.
func (c *clubSeat) lookUpResult() {
	isListed := func(d clubwire.Duel) bool { return d.ID == c.table.Duel }
	isRunning := !c.board.View().Over || slices.ContainsFunc(c.duels.account.Duels, isListed)
	if c.table.Watch || isRunning || c.result != nil || c.hasLookedUpResult {
		return
	}
	c.hasLookedUpResult = true
	client := c.duels.client
	c.tasks.start(func() callback {
		page, err := clubclient.Call[clubwire.Finished](c.tasks.ctx, client, clubwire.ListFinished{})
		return func() {
			c.hasLookedUpResult = err == nil
			if i := slices.IndexFunc(page.Duels, isListed); i >= 0 && c.result == nil {
				c.setResult(page.Duels[i])
			}
		}
	})
}

// setResult shows how the duel has ended. If it has been voided after its end, the end screen goes. A table that is
// still connected sees to that itself, and gives the reason.
func (c *clubSeat) setResult(d clubwire.Duel) {
	c.result = &d
	c.shown.RatingNews = ratingNews(d, c.activity.window.Wizard)
	if d.State == clubwire.Voided && c.board.View().Over && c.state == disconnected {
		c.exit()
		c.nav.notify(noResultTitle, "An admin has voided the duel.")
	}
}

// ratingNews words what a duel has done to the ratings, for one of its wizards, from the fullest way to the shortest.
func ratingNews(d clubwire.Duel, you duel.ID) []narrate.Phrase {
	if !d.Terms.Rated || d.State != clubwire.Played || you != 1 && you != 2 {
		return nil
	}
	own, rival := d.Players[you-1], d.Players[2-you]
	if own.Change == nil || rival.Change == nil {
		return []narrate.Phrase{
			narrate.Text("No rating changes, because a player never made a move"),
			narrate.Text("No rating changes"),
		}
	}
	change := narrate.Phrase{{Text: online.RatingChangeText(own), Style: narrate.SpellName}}
	brief := narrate.Format("Your rating: {}", change)
	full := narrate.Format("{}  ·  {}", brief, narrate.Text(rival.Name+": "+online.RatingChangeText(rival)))
	return []narrate.Phrase{full, brief}
}

// askForRematch offers the rival another duel on the same terms. The hall begins it once both have asked.
func (c *clubSeat) askForRematch() {
	if !c.leadsToHall() {
		c.nav.showToast("Sign in to the club again to ask for a rematch.")
		return
	}
	client := c.duels.client
	c.tasks.start(func() callback {
		err := client.Do(c.tasks.ctx, clubwire.Rematch{Duel: c.table.Duel})
		return func() {
			if err != nil {
				c.nav.toastError(err)
			} else if c.state == connected {
				c.conn.Rematch()
			}
		}
	})
}

// confirmExit leaves the table. It first asks a player who could forfeit a live duel by that.
func (c *clubSeat) confirmExit() {
	if c.isSlow() || !c.board.IsFighting() || c.state != connected {
		c.afterSaving(c.exit)
		return
	}
	text := "The club's hall takes you back to the duel. If you stay away for " +
		narrate.FormatDuration(c.board.Table().AwaySeconds) + ", your wizard forfeits."
	c.confirm("Leave the duel?", text, "Leave", c.exit)
}

// afterSaving calls proceed, which leaves the table, as soon as the club has saved any move that the player has sent.
// If the club refuses the move, the player stays.
func (c *clubSeat) afterSaving(proceed func()) {
	switch {
	case !c.board.HasUnsavedMove() || c.state != connected:
		proceed()
	case c.departure == nil:
		c.departure = &departure{proceed: proceed, since: c.nav.gui.Now}
	default:
		c.departure.proceed = proceed
	}
}

// tickDeparture carries out a departure that is due, or explains its delay. It reports whether anything changed.
func (c *clubSeat) tickDeparture(now time.Time) bool {
	d := c.departure
	switch {
	case d == nil || c.state == closed:
		return false
	case c.state != connected || c.board.IsAnswerRejected():
		c.cancelDeparture()
	case !c.board.HasUnsavedMove():
		d.proceed()
	case d.notice == nil && now.Sub(d.since) > savingPatience:
		d.notice = &screens.Notice{
			Title: "Your move is not saved yet",
			Text:  "You go on as soon as the club has saved it. If you leave now, the move may be lost.",
			Main:  widget.Button{Label: "Stay here", Click: c.cancelDeparture},
			Other: widget.Button{Label: "Leave now", Click: func() { d.proceed() }},
		}
		c.nav.open(d.notice)
	default:
		return false
	}
	return true
}

func (c *clubSeat) cancelDeparture() {
	c.nav.close(c.departure.notice)
	c.departure = nil
}

// onLinkEnded tells the player why the club has ended the connection to the table. It reports false if the reason is
// not one that only a club has.
func (c *clubSeat) onLinkEnded(err error) bool {
	switch {
	case errors.Is(err, netclient.ErrNotSignedIn):
		c.exit()
		c.nav.notify("You are signed out", "Sign in to the club again to go back to the duel.")
	case errors.Is(err, netclient.ErrTableClosed) && c.board.HasStarted():
		c.duels.closedDuel = c.table.Duel
		c.exit()
		c.nav.notifyError(noResultTitle, err)
	default:
		return false
	}
	return true
}

// firstMissedUpdate returns the index of the update with which the stage is to start playing a slow duel's past: the
// beginning of the last set in which the player's gestures were revealed. It returns -1 if there is no such set, if he
// has moved since, or if the duel is not slow.
func firstMissedUpdate(past []netclient.Update) int {
	var you duel.ID
	isSlow := false
	first, setStart := -1, 0
	for i, update := range past {
		switch u := update.(type) {
		case netclient.Seated:
			you = u.Wizard
		case netclient.Standing:
			isSlow = u.Table.DaysPerTurn > 0
		case netclient.Submitted:
			first = -1
		case netclient.Happened:
			if _, isNewSet := u.Event.(duel.TurnBegan); isNewSet {
				setStart = i
			} else if gestured, ok := u.Event.(duel.Gestured); ok && gestured.Wizard == you {
				first = setStart
			}
		}
	}
	if !isSlow {
		return -1
	}
	return first
}
