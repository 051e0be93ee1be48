package app

import (
	"context"
	"errors"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/wire"
	"spellcast/internal/solo/profile"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// maxUpdatesPerFrame keeps a flood of updates from holding up the window.
const maxUpdatesPerFrame = 400

// A connectFunc gets the player a seat. It runs in the background, and gives up when the context ends.
type connectFunc = func(context.Context) (backend.TableConn, error)

// A sessionState says how far a session has come.
type sessionState int

const (
	connecting   sessionState = iota // There is no seat yet.
	connected                        // The seat brings updates.
	disconnected                     // The seat's client has ended, but the board is still on show.
	closed                           // The player has left.
)

// A session is the player's time at one table, as a wizard or a spectator, from connecting until he leaves.
// It feeds the table's updates to the board, and the board's answers to the table.
type session struct {
	*services
	activity *activity
	board    *board.Board
	// room holds the table's people for the waiting dialog and the People dialog.
	room *screens.Room
	// question is the latest dialog that has asked the player to confirm something about those people, or nil.
	question *screens.Notice
	// hasClosedTable is true once the player, as the host, has asked to close the table.
	hasClosedTable bool
	// waiting is the dialog that is shown until the duel begins.
	waiting *screens.Waiting
	// isWaitingDue is true if the dialog is to be opened as soon as the player is not typing chat.
	isWaitingDue bool
	// onFailure is told why the duel cannot begin.
	onFailure func(error)

	state sessionState
	// conn is nil while connecting.
	conn backend.TableConn
	// isResuming is true if the player has come back to a duel that he had left.
	isResuming bool
	// past holds the updates from a Seated on, until the client has caught up.
	past []netclient.Update
	// tableID is the server's number for the table, or 0 until the player is seated.
	tableID  int
	resigned bool
	// hasServerStopped is true from when the server says that it is stopping until the player is seated again.
	hasServerStopped bool
	ticket           ticketSaver

	// attempt is what the profile must know of the current duel when it ends.
	attempt profile.Attempt
	// campaign is what the board shows of the campaign, and restart begins the same duel of the campaign afresh.
	// Both are nil outside the campaign.
	campaign *board.CampaignDuel
	restart  func()
	// goalTracker is nil unless the duel has goals.
	goalTracker *goalTracker
	// club is nil unless the table is a club's.
	club *clubSeat
	// stage names the stage of the campaign's stop, which holds whoever else takes part. It is otherwise empty.
	stage string

	// address and options are what the player joined with. They are empty unless he joined a server by its address,
	// except that at a club the options have his name.
	address string
	options netclient.Options
	// rejoin asks that server for a seat at another table. It is nil if address is empty.
	rejoin func()
	// addressSaved is true once address has been added to the player's recent addresses.
	addressSaved bool

	// cancelConnect abandons the attempt to connect, and cancelReview the review of the previous duel here.
	cancelConnect, cancelReview context.CancelFunc
}

func newSession(a *activity, status string, onFailure func(error)) *session {
	s := &session{services: a.services, activity: a, onFailure: onFailure, cancelReview: func() {}}
	s.board = board.New(s.boardActions(), s.prefs.Settings)
	s.room = s.newRoom()
	s.board.IsMuted = s.room.IsMuted
	s.waiting = s.newWaiting(status)
	s.waiting.Invite.Copy = func(text string, done func()) { s.clipboard.write(text, done) }
	s.showWaiting(status != "")
	return s
}

// boardActions returns what the board can ask of the table. The board calls them only once the duel has begun,
// so they can rely on the seat.
func (s *session) boardActions() board.Actions {
	actions := s.activity.commonBoardActions()
	actions.Reply = func(reply netclient.Reply) { s.conn.Reply(reply) }
	actions.TakeBack = func() { s.conn.TakeBack() }
	actions.Say = func(text string) { s.conn.Say(text) }
	actions.RequestHint = func(view *duel.View, q duel.Question, show func([]board.Suggestion)) {
		s.activity.scorekeeper.allowHint(s, func() { requestHint(s.services, view, q, show) }, func() { show(nil) })
	}
	actions.RequestForecast = func(view *duel.View, move forecast.Move, show func(forecast.Forecast)) {
		requestForecast(s.services, view, move, show)
	}
	actions.Resign = s.confirmResigning
	actions.Leave = s.confirmLeaving
	actions.LeadsToHall = func() bool { return s.club != nil && s.club.leadsToHall() }
	actions.OpenKeyHelp = func() { s.nav.open(&screens.KeyHelp{IsAtClub: s.club != nil, Done: s.nav.closeTop}) }
	actions.Rematch = s.rematch
	actions.ReopenWindow = s.reopenWindow
	actions.OpenPeople = s.openPeople
	actions.StopWaiting = s.confirmStopWaiting
	return actions
}

// startConnecting gets the seat in the background. The task is required, so that a connection which opens after the
// player has left is still closed.
func (s *session) startConnecting(getSeat connectFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	s.cancelConnect = cancel
	s.tasks.startRequired(func() callback {
		conn, err := getSeat(ctx)
		if err != nil {
			return func() { s.fail(err) }
		}
		return func() { s.onConnected(conn) }
	})
}

// onConnected takes the connection that startConnecting opened, or closes it if the player has left meanwhile.
func (s *session) onConnected(conn backend.TableConn) {
	s.conn = conn
	if s.state == closed {
		s.closeConn()
		return
	}
	s.state = connected
	info := conn.Info()
	s.waiting.Invite.Addresses = info.Addresses
	if !s.isResuming && s.club == nil {
		s.waiting.Status = "Waiting for the other wizards…"
	}
	s.board.IsSolo = info.IsSolo
	s.board.IsHostedHere = info.Addresses != nil
	s.place(info.Placement)
	s.saveMuted()
	s.activity.scorekeeper.onSeated(s)
}

// place gives the window its title, and its position if it shares the desktop with other players' windows.
func (s *session) place(placement backend.Placement) {
	window := &s.activity.window
	window.Name = placement.Name
	if placement.WindowCount > 1 {
		window.WindowIndex = placement.WindowIndex
		window.WindowCount = placement.WindowCount
		s.board.SharedDesktop = true
		s.board.HidePlan = true
		s.prefs.leaveFullscreen()
	}
}

// showWaiting opens the waiting dialog beneath any other dialog, or closes it.
func (s *session) showWaiting(show bool) {
	if show {
		s.nav.openBeneath(s.waiting)
	} else {
		s.nav.close(s.waiting)
	}
}

// tick handles the updates that have arrived and lets the board's time pass. It reports whether anything changed.
func (s *session) tick(now time.Time) (changed bool) {
	for range maxUpdatesPerFrame {
		if s.state != connected || !s.receiveUpdate(now) {
			break
		}
		changed = true
	}
	if s.isWaitingDue && s.state == connected && !s.board.IsTypingChat() {
		s.isWaitingDue = false
		s.showWaiting(true)
		changed = true
	}
	if s.state != closed && s.board.Tick(now) {
		changed = true
	}
	if s.goalTracker.update(s.board) {
		changed = true
	}
	if s.club != nil && s.club.tickDeparture(now) {
		changed = true
	}
	return changed
}

// receiveUpdate handles the next update, or the end of the updates. It reports false if nothing has arrived.
func (s *session) receiveUpdate(now time.Time) bool {
	select {
	case update, open := <-s.conn.Updates():
		if open {
			s.holdOrHandle(update, now)
		} else {
			s.onDisconnected()
		}
	default:
		return false
	}
	if s.address != "" && !s.addressSaved && s.state != closed {
		s.prefs.AddRecent(s.address)
		s.addressSaved = true
	}
	return true
}

// handleUpdate gives an update to the board, and then does whatever else the update means for the window.
func (s *session) handleUpdate(update netclient.Update, now time.Time) {
	update = s.explainStop(withoutAbsence(update))
	if update == nil {
		return
	}
	s.board.Capabilities = s.conn.Capabilities()
	s.board.Apply(update, now)
	s.updateRoom(update, now)
	if s.club != nil {
		s.club.onUpdate(update)
	}
	switch u := update.(type) {
	case netclient.Seated:
		s.activity.window.Wizard = u.Wizard
		s.tableID = u.Table
		s.offerInvitation(u.Link)
	case netclient.Standing:
		s.isWaitingDue = u.Table.Stage == duel.Filling
		if !s.isWaitingDue {
			s.board.Lineup = lineup.OfTable(u.Table) // A table that is filling may still show its previous duel.
			if s.stage != "" {
				s.board.Lineup.Stage = s.stage
			}
			s.showWaiting(false)
		}
	case netclient.Interrupted:
		s.waiting.Status = "The link to the server is broken. Trying again…"
	case netclient.Recorded:
		if s.club == nil || s.club.wasRunning { // A club's finished duel can be opened any number of times.
			s.activity.scorekeeper.countDuel(s, u.Record)
		}
		s.activity.onRecord(s, u.Record)
	case netclient.Happened:
		s.goalTracker.add(u.Event)
		switch u.Event.(type) {
		case duel.Started:
			s.onDuelStarted()
		case duel.TurnBegan:
			s.ticket.ensureSaved(s.services, s.conn)
		}
	}
}

// explainStop returns an update as the window is to see it, or nil. A server's notice that it is stopping becomes the
// cause of the interruptions that follow, so that nothing is left of it once the server is back.
func (s *session) explainStop(update netclient.Update) netclient.Update {
	switch u := update.(type) {
	case netclient.Notice:
		if u.Text == wire.StoppingNotice {
			s.hasServerStopped = true
			return nil
		}
	case netclient.Interrupted:
		if s.hasServerStopped {
			return netclient.Interrupted{Cause: errors.New("the server has been stopped")}
		}
	case netclient.Seated:
		s.hasServerStopped = false
	}
	return update
}

// onDuelStarted clears away what is left of any previous duel at the table.
func (s *session) onDuelStarted() {
	s.cancelReview()
	s.board.Review = nil
	s.board.SetAwards(nil)
	s.nav.closeMatching(isReviewDialog)
	s.leaveRoom()
	s.isWaitingDue = false
	s.showWaiting(false)
}

func (s *session) onDisconnected() {
	s.state = disconnected
	s.board.Disconnect()
	s.room.Table = duel.Table{}
	s.nav.close(s.question)
	switch err := s.conn.Err(); {
	case s.club != nil && s.club.onLinkEnded(err):
	case isSentAway(err) && s.tableID != 0:
		s.onSentAway(err)
	case err != nil:
		s.fail(err)
	case !s.board.View().Over:
		s.fail(errors.New("the connection was closed"))
	}
}

// fail tells the player that the duel cannot begin, or cannot go on.
func (s *session) fail(err error) {
	if s.state == closed {
		s.activity.unfinished.refresh() // The attempt held its ticket when the player left, and may have deleted it.
		return
	}
	if !s.board.HasStarted() {
		s.activity.leave()
		s.onFailure(err)
		return
	}
	leave := widget.Button{Label: "Back to the menu", Click: s.activity.leave}
	if s.club != nil && s.club.leadsToHall() {
		leave = widget.Button{Label: "Back to the hall", Click: s.club.exit}
	}
	s.nav.open(&screens.Notice{Title: "The duel is broken off", Text: screens.ErrorText(err), Main: leave})
}

func (s *session) canAskForRematch() bool {
	return s.state == connected && s.board.Capabilities.Rematch
}

// rematch asks for another duel at this table, or joins the server again if the table cannot offer one.
func (s *session) rematch() {
	switch {
	case s.club != nil:
		s.club.askForRematch()
	case s.restart != nil:
		s.restart()
	case s.canAskForRematch():
		s.resigned = false
		s.conn.Rematch()
	case s.rejoin != nil:
		s.rejoin()
	}
}

// confirmLeaving leaves the table, after asking the player if that could cost him the duel.
func (s *session) confirmLeaving() {
	leave := s.activity.leave
	switch {
	case s.club != nil:
		s.club.confirmExit()
	case !s.board.IsFighting() || s.state != connected || s.conn.Info().IsSolo:
		leave()
	case !s.board.Capabilities.Resume:
		s.confirm("Give up the duel?", "If you leave now, your wizard forfeits.", "Give up", leave)
	default:
		s.confirm("Leave the duel?", leavingWarning(s.board), "Leave", leave)
	}
}

// leavingWarning tells a player what happens if he leaves a duel that he can come back to.
func leavingWarning(b *board.Board) string {
	var caution string
	howLong := "for " + narrate.FormatDuration(b.Table().AwaySeconds)
	if isOlderServer := b.Table().AwaySeconds == 0; isOlderServer {
		caution = "This server is an older one, and forgets the spells that you planned if you leave in mid-turn. "
		howLong = "too long"
	}
	if b.HasUnconfirmedTurn() {
		caution = "Your turn has not reached the server. If you leave now, it is lost, and so is any chat since then. "
	}
	return caution + "Continue, on the menu, takes you back to the duel. If you keep the others waiting " + howLong +
		", your wizard forfeits."
}

func (s *session) confirmResigning() {
	s.confirm("Resign?", "Your wizard forfeits this duel.", "Resign", func() {
		s.nav.closeTop()
		if s.board.IsFighting() { // The duel may have ended while the dialog was open.
			s.resigned = true
			s.conn.Resign()
		}
	})
}

// confirm opens a dialog whose default is to go on fighting, and whose other button calls proceed.
func (s *session) confirm(title, text, proceedLabel string, proceed func()) {
	s.nav.open(&screens.Notice{
		Title: title,
		Text:  text,
		Main:  widget.Button{Label: "Fight on", Click: s.nav.closeTop},
		Other: widget.Button{Label: proceedLabel, Click: proceed},
	})
}

// close ends the session. Only activity.leave calls it.
func (s *session) close() {
	s.state = closed
	s.cancelConnect()
	s.closeConn()
}

// closeConn closes the connection in the background, if there is one, and then refreshes the unfinished duels.
func (s *session) closeConn() {
	conn := s.conn
	view := s.board.View()
	resigned := s.resigned
	s.activity.unfinished.refreshAfter(func() {
		if conn != nil {
			conn.Close(view, resigned)
		}
	})
}
