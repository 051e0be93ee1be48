package app

import "strings"

// A SoundEvent is a cue for the window to play.
type SoundEvent struct {
	Cue string
	// Shared is true if every window at the table gets the same cue, so that only one on a desktop should play it.
	Shared bool
}

// AudioState says how the window should play sounds.
type AudioState struct {
	// Volume is from 0 to 1.
	Volume float64
	// DuelKey is the same in every window that shows this duel. It is empty if no other window can show it.
	DuelKey string
	// CanResume is true if the window could end and reopen without costing the player his seat, as it does
	// when the audio device is lost. It is passed on to sound.Options.
	CanResume bool
}

// audio collects the cues that the screens ask for, until the window takes them.
type audio struct {
	prefs   *preferences
	pending []SoundEvent
	// noDevice is true once it is known that there is no audio device.
	noDevice bool
}

func (a *audio) play(cue string, shared bool) {
	a.pending = append(a.pending, SoundEvent{Cue: cue, Shared: shared})
}

func (a *audio) volume() float64 {
	if a.prefs.isMuted() {
		return 0
	}
	return float64(a.prefs.Volume) / 100
}

// TakeSounds returns the cues that have been asked for since it was last called.
func (a *App) TakeSounds() []SoundEvent {
	sounds := a.audio.pending
	a.audio.pending = nil
	return sounds
}

// AudioState returns how the window should play sounds now.
func (a *App) AudioState() AudioState {
	state := AudioState{Volume: a.audio.volume(), CanResume: true}
	b := a.Board()
	if b == nil {
		return state
	}
	if a.activity.session != nil {
		state.CanResume = b.Capabilities.Resume
	}
	if !b.IsSolo {
		var names []string
		for _, wizard := range b.View().Wizards() {
			names = append(names, wizard.Name)
		}
		state.DuelKey = strings.Join(names, "\n")
	}
	return state
}

// DisableAudio notes that there is no audio device, and shows the player the reason.
func (a *App) DisableAudio(reason string) {
	a.audio.noDevice = true
	a.nav.showToast(reason)
}
