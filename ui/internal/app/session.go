package app

import (
	"context"
	"errors"
	"time"

	"spellcast/duel"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// maxUpdatesPerFrame keeps a flood of updates from holding up the window.
const maxUpdatesPerFrame = 400

// A connectFunc gets the player a seat. It runs in the background, and gives up when the context ends.
type connectFunc = func(context.Context) (backend.Seat, error)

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
	// waiting is the dialog that is shown until the duel begins.
	waiting *screens.Waiting
	// onFailure is told why the duel cannot begin.
	onFailure func(error)

	state sessionState
	// seat is nil while connecting.
	seat backend.Seat
	// tableID is the server's number for the table, or 0 until the player is seated.
	tableID  int
	resigned bool
	ticket   ticketSaver

	// These fields are set only if the player joined a server by its address. The function rejoin asks that
	// server for a seat at another table, and addressSaved is true once the address is among the recent ones.
	address      string
	options      netclient.Options
	rejoin       func()
	addressSaved bool

	// cancelConnect abandons the attempt to connect, and cancelReview the review of the previous duel here.
	cancelConnect, cancelReview context.CancelFunc
}

func newSession(a *activity, status string, onFailure func(error)) *session {
	s := &session{services: a.services, activity: a, onFailure: onFailure, cancelReview: func() {}}
	s.board = board.New(s.boardActions(), s.prefs.Settings)
	s.waiting = &screens.Waiting{Status: status, Cancel: a.leave}
	s.waiting.Copy = func(text string) {
		s.clipboard.write(text, func() { s.waiting.Copied = true })
	}
	s.showWaiting(status != "")
	return s
}

// boardActions returns what the board can ask of the table. The board calls them only once the duel has begun,
// so they can rely on the seat.
func (s *session) boardActions() board.Actions {
	actions := s.activity.commonBoardActions()
	actions.Answer = func(id int, answer duel.Answer) { s.seat.Answer(id, answer) }
	actions.TakeBack = func() { s.seat.TakeBack() }
	actions.Say = func(text string) { s.seat.Say(text) }
	actions.RequestHint = func(view *duel.View, show func([]board.Suggestion)) { requestHint(s.services, view, show) }
	actions.Resign = s.confirmResigning
	actions.Leave = s.confirmLeaving
	actions.Rematch = s.rematch
	return actions
}

// connect gets the seat in the background. The task is required, so that a seat which arrives after the player
// has left is still released.
func (s *session) connect(getSeat connectFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	s.cancelConnect = cancel
	s.tasks.startRequired(func() callback {
		seat, err := getSeat(ctx)
		if err != nil {
			return func() { s.fail(err) }
		}
		return func() { s.onConnected(seat) }
	})
}

// onConnected takes the seat that connect got, or releases it if the player has left meanwhile.
func (s *session) onConnected(seat backend.Seat) {
	s.seat = seat
	if s.state == closed {
		s.releaseSeat()
		return
	}
	s.state = connected
	info := seat.Info()
	s.waiting.Addresses = info.Addresses
	s.waiting.Status = "Waiting for the other wizards…"
	s.board.Alone = info.Solo
	s.place(info.Placement)
}

// place gives the window its title, and its position if it shares the desktop with other players' windows.
func (s *session) place(placement backend.Placement) {
	window := &s.activity.window
	window.Name = placement.Name
	if placement.Tiles > 1 {
		window.Tile = placement.Tile
		window.Tiles = placement.Tiles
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
	if s.state != closed && s.board.Tick(now) {
		changed = true
	}
	return changed
}

// receiveUpdate handles the next update, or the end of the updates. It reports false if nothing has arrived.
func (s *session) receiveUpdate(now time.Time) bool {
	select {
	case update, open := <-s.seat.Updates():
		if open {
			s.handleUpdate(update, now)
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
	s.board.Capabilities = s.seat.Capabilities()
	s.board.Apply(update, now)
	switch u := update.(type) {
	case netclient.Seated:
		s.activity.window.Wizard = u.Wizard
		s.tableID = u.Table
	case netclient.Standing:
		s.waiting.Table = u.Table
		s.showWaiting(u.Table.Stage == duel.Filling)
	case netclient.Interrupted:
		s.waiting.Table = duel.Table{}
		s.waiting.Status = "The link to the server is broken. Trying again…"
	case netclient.Recorded:
		s.activity.onRecord(s, u.Record)
	case netclient.Happened:
		switch u.Event.(type) {
		case duel.Started:
			s.onDuelStarted()
		case duel.TurnBegan:
			s.ticket.ensureSaved(s.services, s.seat)
		}
	}
}

// onDuelStarted clears away what is left of any previous duel at the table.
func (s *session) onDuelStarted() {
	s.cancelReview()
	s.board.Review = nil
	s.nav.closeMatching(isReviewDialog)
	s.showWaiting(false)
}

func (s *session) onDisconnected() {
	s.state = disconnected
	s.board.Disconnect()
	if err := s.seat.Err(); err != nil {
		s.fail(err)
	} else if !s.board.View().Over {
		s.fail(errors.New("the connection was closed"))
	}
}

// fail tells the player that the duel cannot begin, or cannot go on.
func (s *session) fail(err error) {
	if s.state == closed {
		return
	}
	if !s.board.HasStarted() {
		s.activity.leave()
		s.onFailure(err)
		return
	}
	s.nav.open(&screens.Notice{
		Title: "The duel is broken off",
		Text:  screens.ErrorText(err),
		Main:  widget.Button{Label: "Back to the menu", Click: s.activity.leave},
	})
}

func (s *session) canAskForRematch() bool {
	return s.state == connected && s.board.Capabilities.Rematch
}

// rematch asks for another duel at this table, or joins the server again if the table cannot offer one.
func (s *session) rematch() {
	if s.canAskForRematch() {
		s.resigned = false
		s.seat.Rematch()
	} else if s.rejoin != nil {
		s.rejoin()
	}
}

// confirmLeaving leaves the table, after asking the player if that could cost him the duel.
func (s *session) confirmLeaving() {
	leave := s.activity.leave
	switch {
	case !s.board.IsFighting() || s.state != connected || s.seat.Info().Solo:
		leave()
	case !s.board.Capabilities.Resume:
		s.confirm("Give up the duel?", "If you leave now, your wizard forfeits.", "Give up", leave)
	default:
		s.confirm("Leave the duel?", "Continue, on the menu, takes you back to it. If the others play on and you "+
			"stay away for long, two minutes as a rule, your wizard forfeits.", "Leave", leave)
	}
}

func (s *session) confirmResigning() {
	s.confirm("Resign?", "Your wizard forfeits this duel.", "Resign", func() {
		s.nav.closeTop()
		if s.board.IsFighting() { // The duel may have ended while the dialog was open.
			s.resigned = true
			s.seat.Resign()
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
	s.releaseSeat()
}

// releaseSeat closes the seat in the background, if there is one, and then refreshes the unfinished duels.
func (s *session) releaseSeat() {
	seat := s.seat
	s.activity.unfinished.refreshAfter(func() {
		if seat != nil {
			seat.Close(s.board.View(), s.resigned)
		}
	})
}
