package app

import "strings"

// A SoundEvent is a cue for the window to play.
type SoundEvent struct {
	Cue string
	// Shared is true if every window at the table gets the same cue, so that only one on a desktop should play it.
	Shared bool
}

// Music says which music suits the screen. The constants have the same meanings as those of package sound.
type Music uint8

// These are the kinds of music.
const (
	NoMusic Music = iota
	TitleMusic
	DuelMusic
	ResultMusic
)

// AudioState says how the window should play sounds.
type AudioState struct {
	// Volume is that of the cues, and MusicVolume that of the music. Both are from 0 to 1.
	Volume, MusicVolume float64
	Music               Music
	// Danger is how tense the music of a duel should be, from 0 to 1.
	Danger float64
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
	// music is the music that was last asked for.
	music Music
}

func (a *audio) play(cue string, shared bool) {
	a.pending = append(a.pending, SoundEvent{Cue: cue, Shared: shared})
}

// volume converts a volume in the settings to a fraction, which is 0 while the window is muted.
func (a *audio) volume(percent int) float64 {
	if a.prefs.isMuted() {
		return 0
	}
	return float64(percent) / 100
}

// TakeSounds returns the cues that have been asked for since it was last called.
func (a *App) TakeSounds() []SoundEvent {
	sounds := a.audio.pending
	a.audio.pending = nil
	return sounds
}

// AudioState returns how the window should play sounds now.
func (a *App) AudioState() AudioState {
	a.audio.music = a.currentMusic()
	state := AudioState{
		Volume:      a.audio.volume(a.Prefs.Volume),
		MusicVolume: a.audio.volume(a.Prefs.MusicVolume),
		Music:       a.audio.music,
		CanResume:   true,
	}
	b := a.Board()
	if b == nil {
		return state
	}
	if a.activity.session != nil {
		state.CanResume = b.Capabilities.Resume
	}
	state.Danger = b.Danger()
	if !b.IsSolo {
		var names []string
		for _, wizard := range b.View().Wizards() {
			names = append(names, wizard.Name)
		}
		state.DuelKey = strings.Join(names, "\n")
	}
	return state
}

// currentMusic returns the music for the screen that is open.
func (a *App) currentMusic() Music {
	b := a.Board()
	switch {
	case b == nil && a.activity.session != nil:
		// The music stays as it is until the duel begins. A window that opens straight into a duel must be silent
		// until then, because the first sound opens the audio device, and CanResume is not known yet.
		return a.audio.music
	case b == nil:
		return TitleMusic
	case b.HasShownResult():
		return ResultMusic
	default:
		return DuelMusic
	}
}

// DisableAudio notes that there is no audio device, and shows the player the reason.
func (a *App) DisableAudio(reason string) {
	a.audio.noDevice = true
	a.nav.showToast(reason)
}
