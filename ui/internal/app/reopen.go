package app

// This file holds what a session does about a table's empty seats and closed windows.

// reopenWindow opens the window of a wizard at a table that is hosted on this machine.
func (s *session) reopenWindow(name string) {
	conn := s.conn
	s.tasks.startRequired(func() callback {
		err := conn.ReopenWindow(name)
		return func() {
			if err != nil {
				s.nav.toastError(err)
			}
		}
	})
}

// beginWithBots begins a rematch with a bot of that level in each empty seat.
func (s *session) beginWithBots(level string) { s.conn.Begin(level) }

// beginWithFewer begins a rematch without the empty seats.
func (s *session) beginWithFewer() { s.conn.Begin("") }
