package local

// An Override holds what the command line has set for a window. It takes the place of the player's settings until the
// player changes them.
type Override struct {
	// Theme is the name or the path of a theme, or empty for the theme in the settings.
	Theme string `json:"Theme"`
	Mute  bool   `json:"Mute"`
}

// A Handover tells a new window which table to go to. It is what "join --hosted" reads: see [ChildFlag].
type Handover struct {
	// Ticket is the seat that the window takes. It is nil for a spectator, and for a window that opens on the menu.
	Ticket *Ticket `json:"Ticket"`

	// Address, Name, Password and Table say which table a spectator watches, and how to get in.
	Address  string `json:"Address"`
	Name     string `json:"Name"`
	Password string `json:"Password"`
	Table    int    `json:"Table"`

	Override Override `json:"Override"`
	// AudioLost says that the new window replaces one that lost its audio device, and so must play no sound.
	AudioLost bool `json:"Deaf"`
}

// OpenWindow opens another window, in a process that outlives this one.
func (m *Machine) OpenWindow(h Handover) error {
	return startChild(m.Executable, "join", h, nil)
}

// openWindowFor opens another window, which takes the ticket's seat.
func (m *Machine) openWindowFor(ticket Ticket) error {
	return m.OpenWindow(Handover{Ticket: &ticket, Override: m.Override})
}
