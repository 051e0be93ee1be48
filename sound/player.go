// Package sound plays the game's sounds and music through the audio device, if there is one.
//
// A sound is identified by its cue: a name such as "pick" or "fireball", as listed in docs/themes.md. A [Player] plays
// the theme's sound for a cue, or else a built-in sound that it synthesises. It does the same for the [Music].
//
// Ebitengine ends the game if it cannot open the audio device, and again if it loses the device later. A program that
// uses this package therefore has two duties. When it is run with the single argument [ProbeCommand], it must call
// [ProbeDevice] and exit with a non-zero status if that fails. It should also test the error from Ebitengine's RunGame
// with [IsDeviceLost].
package sound

import (
	"context"

	"spellcast/themes"
)

// Options holds the settings of a [Player]. The zero value is silent.
type Options struct {
	// Volume is that of the cues, from 0 to 1. While it is 0 and there is no music to hear, the Player neither probes
	// nor opens the audio device.
	Volume float64

	// Music is the music to play, and MusicVolume is its volume, from 0 to 1. Of the windows on this computer that have
	// music and a volume for it, only one plays. Another takes over when that window closes.
	Music       Music
	MusicVolume float64

	// Danger runs from 0 to 1, and is how much of the tense layer of [DuelMusic] is heard.
	Danger float64

	// Theme supplies the sounds and the music that replace the built-in ones. If it is nil, all are built in.
	Theme *themes.Theme

	// DuelKey identifies the duel that the window shows. All the windows on this computer that show the same duel must
	// use the same key, so that only one of them plays each shared cue. It is empty if no other window can show the
	// duel, or if there is no duel.
	DuelKey string

	// CanResume is true if nothing would be lost were this window to be replaced by a new one: the user either has no
	// seat in a duel, or can take the seat back.
	//
	// It decides how the audio device is opened. If it is true, the Player plays through Ebitengine, which ends the
	// window if the device is lost; see [IsDeviceLost]. If it is false, the Player uses the audio driver directly, so
	// that losing the device only ends the sound. The value when the first cue or music is played decides for good,
	// because a process can open the device only once.
	CanResume bool
}

func (o Options) wantsMusic() bool { return o.Music != NoMusic && o.MusicVolume > 0 }

// queueLength is how many requests can wait for a Player's goroutine before more are dropped.
const queueLength = 64

// A Player plays cues and music. It does its work on a goroutine of its own, so none of its methods blocks. Its methods
// must not be called concurrently. A process should have only one Player, because it can open the device only once.
type Player struct {
	options  Options
	requests chan request
	noDevice chan struct{}
}

// A request asks the worker to adopt the options, and then to play the cue unless that is empty.
type request struct {
	options Options
	cue     string
	shared  bool
}

// NewPlayer returns a Player that works until ctx is cancelled. It is silent until [Player.SetOptions] gives it a
// volume.
//
// The executable is the path of a program that implements [ProbeCommand], which is normally the running program.
// The lockDir is a directory, created on demand, for the lock files through which windows agree on which of them plays
// shared cues, and which the music. In a browser neither is used.
func NewPlayer(ctx context.Context, executable, lockDir string) *Player {
	p := &Player{requests: make(chan request, queueLength), noDevice: make(chan struct{})}
	go func() {
		w := newWorker(executable, lockDir)
		// A cancelled context also makes the probe fail, which says nothing about the device.
		if err := w.run(ctx, p.requests); err != nil && ctx.Err() == nil {
			close(p.noDevice)
		}
	}()
	return p
}

// SetOptions replaces the Player's options. It does nothing if they are unchanged, so it may be called in every frame.
func (p *Player) SetOptions(options Options) {
	if options != p.options {
		p.options = options
		p.send(request{options: options})
	}
}

// Play starts the sound for a cue, and mixes it with any that are playing. A cue that has no sound is ignored, and a
// cue is dropped if too many are waiting to start.
//
// Shared is true for a cue that every window of the duel plays at the same moment, such as that of a spell. Of the
// windows that have the same [Options.DuelKey] and are not silent, only one plays the shared cues.
func (p *Player) Play(cue string, shared bool) {
	p.send(request{options: p.options, cue: cue, shared: shared})
}

// NoDevice returns a channel that is closed if the Player finds that the audio device cannot be opened. From then on
// the Player is silent. It first tries the device when it is given a volume above 0.
func (p *Player) NoDevice() <-chan struct{} { return p.noDevice }

func (p *Player) send(r request) {
	select {
	case p.requests <- r:
	default: // the queue is full, and a sound is not worth waiting for
	}
}
