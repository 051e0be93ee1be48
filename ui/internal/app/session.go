package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// updatesPerStep keeps a flood of news from holding up the window.
const updatesPerStep = 400

// A session is one seat, or one spectator, at one table.
type session struct {
	board   *board.Board
	waiting *screens.Waiting
	// failed is called if the duel cannot begin. again, if it is not nil, asks for a seat at another table like this one.
	failed func(error)
	again  func()
	// address and options are those that were typed, if any were, and table is the one that they led to.
	address    string
	options    netclient.Options
	table      int
	remembered bool

	// stop ends the waiting for a seat, and forget the review of the duel before.
	stop, forget context.CancelFunc
	// seat is nil until there is a connection, and ended says that its client has.
	seat            *local.Seat
	ended, resigned bool
	// These are about its ticket.
	saving, saved, warned bool
}

// begin starts a session. Until its duel begins a dialog shows the status, unless that is empty.
func (a *App) begin(status string, sit func(context.Context) (*local.Seat, error), failed func(error)) *session {
	a.leave()
	ctx, stop := context.WithCancel(context.Background())
	s := &session{stop: stop, forget: func() {}, failed: failed, waiting: &screens.Waiting{Status: status, Cancel: a.leave}}
	s.waiting.Copy = func(text string) { a.copy(text, func() { s.waiting.Copied = true }) }
	s.board = board.New(a.seatActions(s), &a.Prefs)
	a.session, a.stale = s, true
	a.wait(status != "")
	a.sendVital(func() func() {
		seat, err := sit(ctx)
		if err != nil {
			return func() { a.lose(s, err) }
		}
		shared := seat.ShareableAddresses()
		return func() {
			if s.seat, s.waiting.Addresses = seat, shared; a.session != s {
				a.vacate(s)
				return
			}
			s.waiting.Status, s.board.Alone = "Waiting for the other wizards…", seat.InProcess()
			a.dress(seat.Ticket)
		}
	})
	return s
}

// seatActions are called only by a board that has begun, and so has a seat.
func (a *App) seatActions(s *session) board.Actions {
	actions := a.actions()
	actions.Answer = func(id int, answer duel.Answer) { s.seat.Answer(id, answer) }
	actions.TakeBack = func() { s.seat.TakeBack() }
	actions.Say = func(text string) { s.seat.Say(text) }
	actions.RequestHint, actions.Resign, actions.Leave = a.advise, a.confirmResigning, a.confirmLeaving
	actions.Rematch = func() {
		if s.board.Capabilities.Rematch && !s.ended {
			s.resigned = false
			s.seat.Rematch()
		} else if s.again != nil {
			s.again()
		}
	}
	return actions
}

// dress gives the window its place among several on this desktop, if it has one.
func (a *App) dress(ticket local.Ticket) {
	if ticket.Tiles > 1 {
		a.Frame.Tile, a.Frame.Tiles = ticket.Tile, ticket.Tiles
		a.session.board.SharedDesktop, a.session.board.HidePlan = true, true
		a.Prefs.Fullscreen, a.saver.saved.Fullscreen = false, false
	}
	if ticket.Address != "" {
		a.Frame.Name = ticket.Name
	}
}

// wait puts the waiting dialog up, beneath any other, or takes it down.
func (a *App) wait(waiting bool) {
	dialog := widget.Screen(a.session.waiting)
	if a.dialogs = slices.DeleteFunc(a.dialogs, func(d widget.Screen) bool { return d == dialog }); waiting {
		a.dialogs = slices.Insert(a.dialogs, 0, dialog)
	}
}

// leave ends the session, lesson or replay, if there is one, and closes the dialogs that led to it or belong to it.
func (a *App) leave() {
	a.endVisit()
	a.visit, a.endVisit = context.WithCancel(a.alive)
	if a.session != nil {
		a.session.stop()
		a.vacate(a.session)
	}
	a.dialogs = slices.DeleteFunc(a.dialogs, func(d widget.Screen) bool { return d != a.greeting })
	a.session, a.guided, a.stale, a.Frame.Name, a.Frame.Wizard = nil, nil, true, "", duel.Nobody
}

func (a *App) vacate(s *session) {
	seat := s.seat
	a.lookAround(func() {
		if seat != nil {
			seat.Close(s.board.View(), s.resigned)
		}
	})
}

func (a *App) confirm(title, text, label string, do func()) {
	a.open(&screens.Notice{Title: title, Text: text, Main: widget.Button{Label: "Fight on", Click: a.close}, Other: widget.Button{Label: label, Click: do}})
}

func (a *App) confirmLeaving() {
	switch s := a.session; {
	case !s.board.Fighting(), s.ended, s.seat.InProcess():
		a.leave()
	case !s.board.Capabilities.Resume:
		a.confirm("Give up the duel?", "If you leave now, your wizard forfeits.", "Give up", a.leave)
	default:
		a.confirm("Leave the duel?", "Continue, on the menu, takes you back to it. If the others play on and you "+
			"stay away for long, two minutes as a rule, your wizard forfeits.", "Leave", a.leave)
	}
}

func (a *App) confirmResigning() {
	a.confirm("Resign?", "Your wizard forfeits this duel.", "Resign", func() {
		if a.close(); a.session.board.Fighting() {
			a.session.resigned = true
			a.session.seat.Resign()
		}
	})
}

// follow takes the news from the table.
func (a *App) follow(now time.Time) {
	s := a.session
	for n := 0; s != nil && s == a.session && s.seat != nil && !s.ended && n < updatesPerStep && a.take(s, now); n++ {
		a.stale = true
	}
	if s != nil && s == a.session && s.board.Tick(now) {
		a.stale = true
	}
}

// take takes one update, and reports whether there was one.
func (a *App) take(s *session, now time.Time) bool {
	var update netclient.Update
	select {
	case update = <-s.seat.Updates():
	default:
		return false
	}
	s.board.Capabilities = s.seat.Capabilities()
	s.board.Apply(update, now)
	switch u := update.(type) {
	case nil:
		if s.ended = true; s.seat.Err() != nil || !s.board.View().Over {
			a.lose(s, cmp.Or(s.seat.Err(), errors.New("the connection was closed")))
		}
	case netclient.Seated:
		a.Frame.Wizard, s.table = u.Wizard, u.Table
	case netclient.Standing:
		s.waiting.Table = u.Table
		a.wait(u.Table.Stage == duel.Filling)
	case netclient.Interrupted:
		s.waiting.Table, s.waiting.Status = duel.Table{}, "The link to the server is broken. Trying again…"
	case netclient.Recorded:
		a.lookBack(s, u.Record)
	case netclient.Happened:
		switch u.Event.(type) {
		case duel.Started:
			s.forget()
			s.board.Review, a.dialogs = nil, slices.DeleteFunc(a.dialogs, isReview)
			a.wait(false)
		case duel.TurnBegan:
			a.saveSeat(s)
		}
	}
	if s.address != "" && !s.remembered && a.session == s {
		a.Prefs.AddRecent(s.address)
		s.remembered = true
	}
	return true
}

// saveSeat tries again to write a ticket that the disk has refused, and warns of that once.
func (a *App) saveSeat(s *session) {
	if s.saved || s.saving {
		return
	}
	s.saving = true
	a.send(func() func() {
		err := s.seat.SaveTicket()
		return func() {
			if s.saving, s.saved = false, err == nil; err != nil && !s.warned {
				s.warned = true
				a.Toast(screens.ErrorText(err))
			}
		}
	})
}

// lose tells the player that there will be no duel, or no more of it.
func (a *App) lose(s *session, err error) {
	switch {
	case s != a.session:
	case !s.board.Started():
		a.leave()
		s.failed(err)
	default:
		a.open(&screens.Notice{
			Title: "The duel is broken off", Text: screens.ErrorText(err),
			Main: widget.Button{Label: "Back to the menu", Click: a.leave},
		})
	}
}
