package app

import (
	"spellcast/internal/local"
	"spellcast/netclient"
)

// HandOver lets go of the table without leaving it, and returns how to take it up again.
func (a *App) HandOver() local.Handover {
	h := local.Handover{Override: a.Override}
	if s := a.session; s != nil && s.seat != nil {
		if s.seat.Ticket.Token != "" {
			h.Ticket = &s.seat.Ticket
		} else if s.options.Watch {
			h.Address, h.Table, h.Name, h.Password = s.address, s.table, s.options.Name, s.options.Password
		}
		s.seat.Suspend()
		a.session = nil
	}
	return h
}

// TakeOver takes the place of another window, or a seat at a table that another process here has hosted.
func (a *App) TakeOver(h local.Handover) {
	if h.Ticket != nil {
		a.takeSeat(*h.Ticket)
	} else if h.Address != "" {
		a.Join(h.Address, netclient.Options{Name: h.Name, Table: h.Table, Password: h.Password, Watch: true})
	}
	if h.Deaf {
		a.Deafen("The audio device has gone, so the window has been opened again without sound.")
	}
}
