package sound

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"spellcast/internal/media/pcm"
	"spellcast/sound/internal/synth"
	"spellcast/themes"
)

const (
	// musicLockName is the file that the one window that plays music keeps locked.
	musicLockName = "music.lock"
	// musicRetryInterval is how often a window asks whether the window that plays the music has stopped.
	musicRetryInterval = time.Second
)

// A worker holds the state of a Player's goroutine.
type worker struct {
	executable string
	builtIn    map[string]func() pcm.Clip
	// cueLock is held by the window that plays a duel's shared cues, and musicLock by the window that plays music.
	cueLock, musicLock windowLock
	mixer              outputMixer
	music              musicMixer
	// piece is the music that this window is playing.
	piece piece
	// musicRetry fires when it is time to try musicLock again. It is nil unless another window is playing the music.
	musicRetry              <-chan time.Time
	hasProbed, hasPlayedCue bool
	// output is nil until there is something to hear. The reference keeps the stream from being garbage collected.
	output outputStream
}

func newWorker(executable, lockDir string) *worker {
	w := &worker{
		executable: executable,
		builtIn:    synth.Cues(),
		cueLock:    newWindowLock(lockDir),
		musicLock:  newWindowLock(lockDir),
	}
	w.musicLock.setName(musicLockName)
	w.mixer.SetAccompaniment(&w.music)
	return w
}

// run handles requests until ctx is cancelled. It returns an error, and stops, if the audio device cannot be used.
func (w *worker) run(ctx context.Context, requests <-chan request) error {
	defer w.cueLock.release()
	defer w.musicLock.release()
	var r request
	for {
		select {
		case r = <-requests:
		case <-w.musicRetry:
			r = request{options: r.options}
		case <-ctx.Done():
			return nil
		}
		if err := w.handle(ctx, r); err != nil {
			return err
		}
	}
}

// handle applies the options of a request and plays its cue. It probes the audio device at the first request that has
// a volume, and opens the device for the first cue or music that is to be heard.
func (w *worker) handle(ctx context.Context, r request) error {
	if !w.hasProbed && (r.options.Volume > 0 || r.options.wantsMusic()) {
		if err := runProbe(ctx, w.executable); err != nil {
			return err
		}
		w.hasProbed = true
	}
	w.updateMusic(r.options)
	playsCue := w.claimCue(r)
	if w.output == nil && (playsCue || w.piece.music != NoMusic) {
		output, err := openOutput(&w.mixer, r.options.CanResume)
		if err != nil {
			return err
		}
		w.output = output
	}
	if playsCue {
		w.playCue(r.cue, r.options.Theme)
	}
	return nil
}

// updateMusic plays the music that the options ask for, unless another window on this computer is playing music.
func (w *worker) updateMusic(options Options) {
	music := NoMusic
	w.musicRetry = nil
	switch {
	case !options.wantsMusic():
		// The window keeps any lock, so that music which the user has turned off does not start in another window.
	case w.musicLock.tryAcquire():
		music = options.Music
	default:
		w.musicRetry = time.After(musicRetryInterval)
	}
	if next := pieceFor(music, options.Theme); !next.equal(w.piece) {
		w.piece = next
		calm, tense := next.open()
		w.music.play(calm, tense, transitionTo(music))
	}
	w.music.setLevels(options.MusicVolume, max(0, min(1, options.Danger)))
}

// claimCue applies a request's options for cues, and reports whether this window is to play the request's cue.
func (w *worker) claimCue(r request) bool {
	w.mixer.SetVolume(r.options.Volume)
	if r.options.Volume == 0 {
		w.cueLock.release() // so that a window that can be heard plays the shared cues
		return false
	}
	w.cueLock.setName(cueLockName(r.options.DuelKey))
	return r.cue != "" && (!r.shared || w.cueLock.tryAcquire())
}

// cueLockName returns the name of the lock file for a duel's shared cues, or "" if the duel has no key. All duels share
// 256 lock files, so that the files never need to be removed.
func cueLockName(duelKey string) string {
	if duelKey == "" {
		return ""
	}
	hash := sha256.Sum256([]byte(duelKey))
	return fmt.Sprintf("sound-%02x.lock", hash[0])
}

func (w *worker) playCue(cue string, theme *themes.Theme) {
	if !w.hasPlayedCue {
		w.hasPlayedCue = true
		go w.synthesiseAll()
	}
	w.mixer.Play(w.clipFor(cue, theme))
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
