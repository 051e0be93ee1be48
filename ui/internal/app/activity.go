package app

import (
	"context"
	"time"

	"spellcast/duel"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/spellbook"
	"spellcast/ui/internal/widget"
)

// WindowState is how the window itself should look.
type WindowState struct {
	// Name is the player's wizard's name at a table that other people can join, and otherwise empty.
	Name string
	// Wizard is the player's seat, whose portrait is the window's icon. It is Nobody away from a table.
	Wizard duel.ID
	// WindowCount is how many windows share the desktop, and Tile is this window's index. Both are 0 for a lone window.
	WindowIndex, WindowCount int
}

// An overlayScreen is a board with a lesson's coach or a replay's controls around it.
type overlayScreen interface {
	widget.Screen
	Board() *board.Board
	// Tick lets time pass, and reports whether that changed anything.
	Tick(now time.Time) bool
}

// activity is what the player is doing away from the title screen. A duel has only a session. A replay or a
// scripted lesson has only an overlay. A lesson against a bot has both, and the title screen neither.
type activity struct {
	*services
	unfinished *unfinishedDuels
	// onRecord receives the record of a session's duel when the duel has ended.
	onRecord    func(s *session, record []byte)
	scorekeeper *scorekeeper

	session *session
	overlay overlayScreen
	// bookmark names what the overlay shows, so that a web page can return to it after a reload.
	bookmark backend.Bookmark
	window   WindowState
	// ctx ends when the player leaves the activity, which stops any review that is running for it.
	ctx    context.Context
	cancel context.CancelFunc
}

func newActivity(s *services, unfinished *unfinishedDuels) *activity {
	a := &activity{services: s, unfinished: unfinished}
	a.ctx, a.cancel = context.WithCancel(s.tasks.ctx)
	return a
}

// board returns the duel screen, or nil if there is no duel to show yet.
func (a *activity) board() *board.Board {
	var b *board.Board
	if a.session != nil {
		b = a.session.board
	} else if a.overlay != nil {
		b = a.overlay.Board()
	}
	if b == nil || !b.HasStarted() {
		return nil
	}
	return b
}

// page returns the screen that shows the board, which must exist.
func (a *activity) page() widget.Screen {
	if a.overlay != nil {
		return a.overlay
	}
	return a.board()
}

// tick takes the news from the table and lets time pass. It reports whether anything changed.
func (a *activity) tick(now time.Time) (changed bool) {
	if a.session != nil && a.session.tick(now) {
		changed = true
	}
	if a.overlay != nil && a.overlay.Tick(now) {
		changed = true
	}
	return changed
}

// commonBoardActions returns the actions that every board has, with or without a table.
func (a *activity) commonBoardActions() board.Actions {
	return board.Actions{
		PlaySound:     a.audio.play,
		Leave:         a.leave,
		OpenSpellbook: func() { a.nav.open(spellbook.New(a.board().View(), &a.board().Pins, a.nav.closeTop)) },
		OpenSettings:  func() { openSettings(a.services) },
		OpenKeyHelp:   func() { a.nav.open(&screens.KeyHelp{Done: a.nav.closeTop}) },
	}
}

// startSession leaves the current activity and calls connect in the background. Until the duel begins a dialog
// shows the status, unless the status is empty. If the duel cannot begin, onFailure is told why.
func (a *activity) startSession(status string, connect connectFunc, onFailure func(error)) *session {
	a.leave()
	a.session = newSession(a, status, onFailure)
	a.session.startConnecting(connect)
	return a.session
}

// resumeSession is like startSession, for a duel that the player has left.
func (a *activity) resumeSession(d backend.UnfinishedDuel, onFailure func(error)) {
	s := a.startSession(resumingStatus, d.Resume, onFailure)
	s.isResuming = true
	s.waiting.Title = "Back to your duel"
}

// leave ends the duel, lesson or replay, if there is one, and closes the dialogs that led to it or belong to it.
func (a *activity) leave() {
	a.cancel()
	a.ctx, a.cancel = context.WithCancel(a.tasks.ctx)
	if a.session != nil {
		a.session.close()
	}
	a.session = nil
	a.overlay = nil
	a.bookmark = backend.Bookmark{}
	a.window.Name = ""
	a.window.Wizard = duel.Nobody
	a.nav.closeAll()
}

// confirmLosingRematch calls proceed, which is going to leave the table. If that would cost the player a rematch
// with other people, it asks him first.
func (a *activity) confirmLosingRematch(proceed func()) {
	if s := a.session; s == nil || s.board.IsSolo || s.club != nil || !s.canAskForRematch() {
		proceed()
		return
	}
	a.nav.open(&screens.Notice{
		Title: "Leave the table?",
		Text: "That gives up your seat here, and any rematch. " +
			"You can do it later instead, from Past duels on the menu.",
		Main:  widget.Button{Label: "Stay", Click: a.nav.closeTop},
		Other: widget.Button{Label: "Leave", Click: proceed},
	})
}

// confirmFollowingLink calls follow, after asking a player who would have to leave a table for that.
func (a *activity) confirmFollowingLink(follow func()) {
	if a.session == nil {
		follow()
		return
	}
	a.nav.open(&screens.Notice{
		Title: "Follow the link?",
		Text:  "You would leave the table that you are at now.",
		Main:  widget.Button{Label: "Stay", Click: a.nav.closeTop},
		Other: widget.Button{Label: "Leave", Click: func() {
			a.nav.closeTop()
			follow()
		}},
	})
}

// suspend disconnects the session but keeps its ticket, and returns the session. It returns nil if the player has
// no seat.
func (a *activity) suspend() *session {
	s := a.session
	if s == nil || s.conn == nil {
		return nil
	}
	s.conn.Suspend()
	a.session = nil
	return s
}
