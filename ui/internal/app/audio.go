package app

import (
	"strings"

	"spellcast/internal/host"
	"spellcast/netclient"
)

// A Noise is a cue for the window to play. It is shared if every window at the table has it too.
type Noise struct {
	Cue    string
	Shared bool
}

func (a *App) play(cue string, shared bool) { a.Noises = append(a.Noises, Noise{cue, shared}) }

func (a *App) muted() bool { return a.Prefs.Mute || a.Override.Mute }

// Volume returns how loud the window should be, from 0 to 1.
func (a *App) Volume() float64 {
	if a.muted() {
		return 0
	}
	return float64(a.Prefs.Volume) / 100
}

// Company names the duel alike for all the windows that show it. It is empty where there can be no others.
func (a *App) Company() string {
	b := a.Board()
	if b == nil || b.Alone {
		return ""
	}
	var names []string
	for _, w := range b.View().Wizards() {
		names = append(names, w.Name)
	}
	return strings.Join(names, "\n")
}

// Fragile reports whether the player has a seat that he could not take back if the window ended.
func (a *App) Fragile() bool { return a.session != nil && a.Board() != nil && !a.Board().Linked() }

// Deafen tells the player that there is no sound, and why.
func (a *App) Deafen(why string) {
	a.deaf = true
	a.Toast(why)
}

// HandOver lets go of the table without leaving it, and returns how to take it up again.
func (a *App) HandOver() host.Handover {
	h := host.Handover{Override: a.Override}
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
func (a *App) TakeOver(h host.Handover) {
	if h.Ticket != nil {
		a.takeSeat(*h.Ticket)
	} else if h.Address != "" {
		a.Join(h.Address, netclient.Options{Name: h.Name, Table: h.Table, Password: h.Password, Watch: true})
	}
	if h.Deaf {
		a.Deafen("The audio device has gone, so the window has been opened again without sound.")
	}
}
