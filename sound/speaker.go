// Package sound plays cues through the audio device, if there is one.
package sound

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"spellcast/internal/media/pcm"
	"spellcast/sound/internal/synth"
	"spellcast/themes"
)

// Options is how a Speaker should sound.
type Options struct {
	// Volume is from 0 to 1. At 0 the device is left alone.
	Volume float64
	Theme  *themes.Theme
	// DuelKey names the duel alike for all the windows that show it, or is empty if no other can.
	DuelKey string
	// CanResume says that a new window could carry on if losing the audio device ended this one.
	CanResume bool
}

// A Player plays on its own goroutine, so none of its methods waits. They belong to one goroutine.
type Player struct {
	noDevice chan struct{}
	setting  Options
	requests chan request
}

// A request with no cue only brings the setting.
type request struct {
	Options
	cue    string
	shared bool
}

// NewPlayer returns a speaker that lasts as long as the context. Program is the path of spellcast, and folder a place for locks.
func NewPlayer(ctx context.Context, program, folder string) *Player {
	s := &Player{noDevice: make(chan struct{}), requests: make(chan request, 64)}
	go func() {
		p := &performer{folder: folder, cues: synth.Cues()}
		if !p.run(ctx, program, s.requests) && ctx.Err() == nil {
			close(s.noDevice)
		}
		p.standDown()
	}()
	return s
}

// NoDevice returns a channel that is closed once it is known that there is no device.
func (s *Player) NoDevice() <-chan struct{} { return s.noDevice }

// SetOptions changes the setting.
func (s *Player) SetOptions(setting Options) {
	if setting != s.setting {
		s.setting = setting
		s.Play("", false)
	}
}

// Play plays a cue. Of the windows at one table, only one plays those that are shared.
func (s *Player) Play(cue string, shared bool) {
	select {
	case s.requests <- request{s.setting, cue, shared}:
	default: // a sound is not worth waiting for
	}
}

// A performer is the state of a speaker's goroutine.
type performer struct {
	folder string
	mixer  pcm.Mixer
	player interface{ Play() }
	cues   map[string]func() pcm.Clip
	// lead, unless it is nil, is the lock whose holder plays the shared cues of that table.
	lead  *flock.Flock
	table string
}

// run returns false if there is no device.
func (p *performer) run(ctx context.Context, program string, requests <-chan request) bool {
	for tried := false; ; {
		var r request
		select {
		case r = <-requests:
		case <-ctx.Done():
			return true
		}
		if p.mixer.SetVolume(r.Volume); r.DuelKey != p.table || r.Volume == 0 {
			p.standDown()
		}
		if r.Volume == 0 {
			continue
		}
		if !tried && !hasDevice(ctx, program) {
			return false
		}
		if tried = true; r.cue == "" || r.shared && !p.leads(r.DuelKey) {
			continue
		}
		if p.player == nil {
			var err error
			if p.player, err = connect(&p.mixer, !r.CanResume); err != nil {
				return false
			}
			go func() {
				for _, cue := range p.cues {
					cue() // so that none is late the first time
				}
			}()
		}
		p.mixer.Play(p.clip(r))
	}
}

// clip returns nil for a cue that has no sound.
func (p *performer) clip(r request) pcm.Clip {
	if clip := r.Theme.Sound(r.cue); clip != nil {
		return clip
	}
	if builtIn := p.cues[r.cue]; builtIn != nil {
		return builtIn()
	}
	return nil
}

// leads reports whether this window has the table's lock, and takes it if no other has.
func (p *performer) leads(table string) bool {
	if table == "" {
		return true
	}
	if p.lead == nil {
		// Tables share 256 locks, which so never need clearing away.
		_ = os.MkdirAll(p.folder, 0o750)
		p.lead, p.table = flock.New(filepath.Join(p.folder, fmt.Sprintf("sound-%02x.lock", sha256.Sum256([]byte(table))[0]))), table
	}
	held, err := p.lead.TryLock()
	return held || err != nil // twice is better than never
}

func (p *performer) standDown() {
	if p.lead != nil {
		_ = p.lead.Close()
	}
	p.lead, p.table = nil, ""
}

// BuiltIn is temporary.
func BuiltIn(cue string) [][2]float32 { return synth.Cues()[cue]() }
