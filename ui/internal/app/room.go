package app

// This file holds what a session does about the people at its table: their chat, muting, and the host's controls.

import (
	"errors"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/netclient"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// newRoom returns the room of the session's table, which its dialogs share.
func (s *session) newRoom() *screens.Room {
	return &screens.Room{
		OnMutingChanged: s.onMutingChanged,
		StopWaiting:     s.confirmStopWaiting,
		SeatBot:         func(wizard duel.ID, level string) { s.conn.SeatBot(wizard, level) },
		Remove:          s.confirmRemoving,
		MuteForAll:      func(name string, muted bool) { s.conn.Mute(name, muted) },
		CloseTable:      s.confirmClosingTable,
	}
}

func (s *session) onMutingChanged() {
	s.board.RefreshMuting()
	s.saveMuted()
}

// saveMuted has a web page keep the names that the player has muted, so that they stay muted after a reload.
func (s *session) saveMuted() {
	if s.browser != nil {
		s.browser.SaveMuted(s.room.Muted)
	}
}

// newWaiting returns the dialog that is shown until the duel begins.
func (s *session) newWaiting(status string) *screens.Waiting {
	return &screens.Waiting{
		Room:           s.room,
		Title:          "Joining a duel",
		Status:         status,
		Say:            func(text string) { s.conn.Say(text) },
		BeginWithBots:  s.beginWithBots,
		BeginWithFewer: s.beginWithFewer,
		StartNow:       s.confirmStartingNow,
		Reopen:         s.reopenWindow,
		OpenPeople:     s.openPeople,
		Leave:          s.confirmLeavingRoom,
	}
}

func (s *session) openPeople() { s.nav.open(&screens.People{Room: s.room, Done: s.nav.closeTop}) }

func isPeopleDialog(dialog widget.Screen) bool {
	_, isPeople := dialog.(*screens.People)
	return isPeople
}

// updateRoom passes on to the room whatever an update says about the table's people.
func (s *session) updateRoom(update netclient.Update, now time.Time) {
	room := s.room
	switch u := update.(type) {
	case netclient.Seated:
		room.You = u.Wizard
		room.SpectatorName = s.options.Name
	case netclient.Standing:
		if u.Table.Stage != room.Table.Stage {
			s.nav.close(s.question) // The question describes what would have happened in the previous stage.
		}
		if room.Table.Stage == duel.Finished && u.Table.Stage == duel.Filling {
			s.noteWhoLeft(room.Table, u.Table)
		}
		room.Table = u.Table
		room.Received = now
	case netclient.Interrupted:
		room.Table = duel.Table{}
	case netclient.Heard:
		room.AddChat(u.Chat)
	case netclient.Notice:
		if room.Table.Stage == duel.Filling {
			room.AddNotice(u.Text)
		}
	}
}

// noteWhoLeft says in the room's chat whose seats a table has opened as it went from a finished duel to a rematch.
func (s *session) noteWhoLeft(finished, filling duel.Table) {
	for _, sitter := range finished.Seats {
		isSamePerson := func(other duel.Sitter) bool { return other.Name == sitter.Name }
		if !slices.ContainsFunc(filling.Seats, isSamePerson) {
			s.room.AddNotice(sitter.Name + " has left the table.")
		}
	}
}

// leaveRoom closes the dialogs about the table's people as a duel begins. A line that the player is typing moves to
// the board's chat box, so that his next letters are not taken for gestures.
func (s *session) leaveRoom() {
	if draft, wasTyping := s.waiting.TakeDraft(s.nav.gui); wasTyping || draft != "" {
		s.board.ContinueChat(draft, wasTyping)
	}
	s.nav.closeMatching(isPeopleDialog)
}

// ask opens a dialog whose default is to do nothing, and whose other button calls proceed.
func (s *session) ask(title, text, proceedLabel string, proceed func()) {
	s.question = &screens.Notice{
		Title: title,
		Text:  text,
		Main:  widget.Button{Label: "Go back", Click: s.nav.closeTop},
		Other: widget.Button{Label: proceedLabel, Click: func() {
			s.nav.closeTop()
			proceed()
		}},
	}
	s.nav.open(s.question)
}

// confirmStartingNow begins the duel for the host, after asking him if that removes any open seats.
func (s *session) confirmStartingNow(openSeats int) {
	if openSeats == 0 {
		s.beginWithFewer()
		return
	}
	text := "The table gives up " + narrate.Count(openSeats, "open seat") + ". Anyone who comes later can only watch."
	s.ask("Start now?", text, "Start", s.beginWithFewer)
}

// confirmRemoving removes a player for the host, after asking him. A bot is removed at once.
func (s *session) confirmRemoving(sitter duel.Sitter) {
	remove := func() { s.conn.Remove(sitter.Name) }
	if sitter.Bot != "" {
		remove()
		return
	}
	text := sitter.Name + " leaves the table, and cannot come back to it under that name."
	if s.room.Table.Stage == duel.Duelling {
		text = sitter.Name + " forfeits this duel, and cannot come back to the table under that name."
	}
	s.ask("Remove a player?", text, "Remove", remove)
}

func (s *session) confirmStopWaiting(name string) {
	outcome := "That player loses the seat."
	switch s.room.Table.Stage {
	case duel.Duelling:
		outcome = "That wizard forfeits this duel."
	case duel.Finished:
		outcome = "A rematch can then begin without that player."
	default:
	}
	howLong := narrate.FormatDuration(s.room.Table.AwaySeconds)
	text := name + " has been away for more than " + howLong + ", and may still come back. " + outcome
	s.ask("Stop waiting?", text, "Stop waiting", func() { s.conn.StopWaiting(name) })
}

func (s *session) confirmClosingTable() {
	text := "Everyone has to leave, and nobody can join this table again. The records of its duels are kept."
	if s.room.Table.Stage == duel.Duelling {
		text = "This duel ends with no result. " + text
	}
	s.ask("Close the table?", text, "Close it", func() {
		s.hasClosedTable = true
		s.conn.CloseTable()
	})
}

// confirmLeavingRoom leaves a table that is filling. It first asks a host who has other people at his table.
func (s *session) confirmLeavingRoom() {
	people := 0
	for _, sitter := range s.room.Table.Seats {
		if sitter.Name != "" && sitter.Bot == "" {
			people++
		}
	}
	if !s.room.IsHost() || people == 1 {
		s.activity.leave()
		return
	}
	const text = "It stays open for the others, and one of them becomes its host."
	s.ask("Leave the table?", text, "Leave", s.activity.leave)
}

// isSentAway reports whether a client has ended because of what the table's host has done.
func isSentAway(err error) bool {
	return errors.Is(err, netclient.ErrRemoved) || errors.Is(err, netclient.ErrTableClosed)
}

// onSentAway tells the player that the host has removed him or closed the table. He leaves at once, so that his ticket
// goes, unless he is looking at the end of a duel. A host who has closed the table himself needs no explanation.
func (s *session) onSentAway(err error) {
	title := "The table is closed"
	if errors.Is(err, netclient.ErrRemoved) {
		title = "You have been removed"
	}
	if s.board.Table().Stage == duel.Finished && !s.hasClosedTable {
		s.board.IsRematchRuledOut = true
		s.board.Capabilities = netclient.Capabilities{}
		s.nav.closeMatching(isPeopleDialog)
	} else {
		s.activity.leave()
	}
	if !s.hasClosedTable {
		s.nav.notifyError(title, err)
	}
}
