package app

import (
	"strings"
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
func (a *App) Fragile() bool { return a.session != nil && a.Board() != nil && !a.Board().Capabilities.Resume }

// Deafen tells the player that there is no sound, and why.
func (a *App) Deafen(why string) {
	a.deaf = true
	a.Toast(why)
}
