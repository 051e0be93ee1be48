package sound

import (
	"context"

	"spellcast/internal/media/pcm"
	"spellcast/sound/internal/synth"
	"spellcast/themes"
)

// A worker holds the state of a Player's goroutine.
type worker struct {
	executable string
	builtIn    map[string]func() pcm.Clip
	lock       duelLock
	mixer      pcm.Mixer
	hasProbed  bool
	// output is nil until the first cue is played. The reference keeps the stream from being garbage collected.
	output outputStream
}

func newWorker(executable, lockDir string) *worker {
	return &worker{executable: executable, builtIn: synth.Cues(), lock: newDuelLock(lockDir)}
}

// run handles requests until ctx is cancelled. It returns an error, and stops, if the audio device cannot be used.
func (w *worker) run(ctx context.Context, requests <-chan request) error {
	for {
		select {
		case r := <-requests:
			if err := w.handle(ctx, r); err != nil {
				return err
			}
		case <-ctx.Done():
			return nil
		}
	}
}

// handle applies the options of a request and plays its cue. It probes the audio device at the first request that has
// a volume, and opens the device for the first cue that is to be heard.
func (w *worker) handle(ctx context.Context, r request) error {
	w.mixer.SetVolume(r.options.Volume)
	if r.options.Volume == 0 {
		w.lock.release() // so that a window that can be heard plays the shared cues
		return nil
	}
	w.lock.setDuel(r.options.DuelKey)
	if !w.hasProbed {
		if err := runProbe(ctx, w.executable); err != nil {
			return err
		}
		w.hasProbed = true
	}
	if r.cue == "" || (r.shared && !w.lock.tryAcquire()) {
		return nil
	}
	if w.output == nil {
		output, err := openOutput(&w.mixer, r.options.CanResume)
		if err != nil {
			return err
		}
		w.output = output
		go w.synthesiseAll()
	}
	w.mixer.Play(w.clipFor(r.cue, r.options.Theme))
	return nil
}

// synthesiseAll makes every built-in sound in advance, so that no sound is late the first time that it is played.
func (w *worker) synthesiseAll() {
	for _, synthesise := range w.builtIn {
		synthesise()
	}
}

// clipFor returns the theme's sound for a cue, or else the built-in sound. It returns nil if the cue has neither.
func (w *worker) clipFor(cue string, theme *themes.Theme) pcm.Clip {
	if theme != nil {
		if clip := theme.Sound(cue); clip != nil {
			return clip
		}
	}
	if synthesise, ok := w.builtIn[cue]; ok {
		return synthesise()
	}
	return nil
}
