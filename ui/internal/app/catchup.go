package app

// This file holds how a session takes in the past of its table.

import (
	"time"

	"spellcast/netclient"
)

// These are what the waiting dialog says while the past arrives, to a returning player and to anybody else.
const (
	resumingStatus   = "Finding your seat…"
	catchingUpStatus = "Catching up with the table…"
)

// holdOrHandle handles an update at once, unless it describes the past. The past may take many frames to arrive, so it
// is held back and then handled in one frame, and the screen never shows an old turn as the current one. A hackfest
// server sends no Seated, so none of its updates is held.
func (s *session) holdOrHandle(update netclient.Update, now time.Time) {
	switch update.(type) {
	case netclient.Seated:
		s.past = append(s.past, update)
		s.waiting.Status = catchingUpStatus
		if s.isResuming {
			s.waiting.Status = resumingStatus
		}
	case netclient.Interrupted: // What is held stays held, since the client goes on from there when it has reconnected.
		s.handleUpdate(update, now)
	case netclient.CaughtUp, netclient.Recorded: // A record comes first if the client ends just after the duel has.
		firstMissed := firstMissedUpdate(s.past)
		for i, held := range s.past {
			if i == firstMissed {
				s.board.AnimateRestOfPast()
			}
			s.handleUpdate(held, now)
		}
		s.past = nil
		s.handleUpdate(update, now)
	default:
		if len(s.past) > 0 {
			s.past = append(s.past, update)
		} else {
			s.handleUpdate(update, now)
		}
	}
}
