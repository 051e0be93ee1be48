package app

import "spellcast/ui/internal/backend"

// A ticketSaver makes sure that a session's ticket reaches the disk, so that its duel can be continued.
type ticketSaver struct {
	saving, saved bool
	// warned is true once the player has been told that the ticket cannot be saved.
	warned bool
}

// ensureSaved tries in the background to save the seat's ticket, unless that has succeeded or is in progress.
func (t *ticketSaver) ensureSaved(s *services, conn backend.TableConn) {
	if t.saved || t.saving {
		return
	}
	t.saving = true
	s.tasks.start(func() callback {
		err := conn.SaveTicket()
		return func() {
			t.saving = false
			t.saved = err == nil
			if err != nil && !t.warned {
				t.warned = true
				s.nav.toastError(err)
			}
		}
	})
}
