package sound

import (
	"math"
	"slices"
	"sync"
	"time"

	"spellcast/internal/media/pcm"
)

const (
	// volumeFade is how long the music takes to follow a change of volume over the whole range.
	volumeFade = 200 * time.Millisecond
	// The tense layer arrives quickly and lingers, so that it does not flutter from one turn to the next.
	tensionRise = 2 * time.Second
	tensionFall = 6 * time.Second
)

// A musicMixer mixes the layers of the current piece of music with any pieces that are fading out. It implements
// [pcm.Accompaniment]. The zero musicMixer is silent. A musicMixer is safe for concurrent use.
type musicMixer struct {
	mu sync.Mutex
	// playbacks holds the pieces that can be heard or are about to be. Only the last can be the current piece.
	playbacks []*playback
	volume    pcm.Fader
	// These are buffers, for one layer, for one piece and for all the pieces.
	layer, piece, sum pcm.Clip
}

// A playback is a piece of music that is being played.
type playback struct {
	calm pcm.Stream
	// tense is nil if the piece has only one layer.
	tense          pcm.Stream
	fader, tension pcm.Fader
	danger         float64
	// delay is how many frames are left before the piece starts.
	delay int
	// isEnding is true once another piece, or silence, has replaced this piece.
	isEnding bool
}

// play replaces the current piece with the one that has the given layers, or with silence if calm is nil.
func (m *musicMixer) play(calm, tense pcm.Stream, change transition) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, p := range m.playbacks {
		if !p.isEnding {
			p.isEnding = true
			p.fader.FadeTo(0, change.fadeOut)
		}
	}
	if calm != nil {
		p := &playback{calm: calm, tense: tense, delay: int(change.delay.Seconds() * pcm.Rate)}
		p.fader.FadeTo(1, change.fadeIn)
		m.playbacks = append(m.playbacks, p)
	}
}

// setLevels sets the volume of the music, and the danger that the current piece follows. Both run from 0 to 1.
func (m *musicMixer) setLevels(volume, danger float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume.FadeTo(volume, volumeFade)
	for _, p := range m.playbacks {
		if !p.isEnding {
			p.setDanger(danger)
		}
	}
}

// AddTo implements [pcm.Accompaniment].
func (m *musicMixer) AddTo(mix pcm.Clip) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.playbacks = slices.DeleteFunc(m.playbacks, func(p *playback) bool { return p.fader.IsSilent() })
	if len(m.playbacks) == 0 {
		return
	}
	m.layer, m.piece, m.sum = m.layer.Silence(len(mix)), m.piece.Silence(len(mix)), m.sum.Silence(len(mix))
	for _, p := range m.playbacks {
		p.addTo(m.sum, m.piece, m.layer)
	}
	m.volume.Mix(mix, m.sum)
}

// setDanger fades the tense layer to a gain that equals the danger.
func (p *playback) setDanger(danger float64) {
	switch {
	case danger > p.danger:
		p.tension.FadeTo(math.Sqrt(danger), tensionRise)
	case danger < p.danger:
		p.tension.FadeTo(math.Sqrt(danger), tensionFall)
	}
	p.danger = danger
}

// addTo adds the next frames of the piece to mix. It overwrites the two buffers, which must be as long as mix.
func (p *playback) addTo(mix, pieceBuffer, layerBuffer pcm.Clip) {
	if p.delay > 0 {
		p.delay -= len(mix)
		return
	}
	p.calm.Read(pieceBuffer)
	switch {
	case p.tense == nil:
	case p.tension.IsSilent():
		p.tense.Skip(len(mix))
	default:
		p.tense.Read(layerBuffer)
		p.tension.Mix(pieceBuffer, layerBuffer)
	}
	p.fader.Mix(mix, pieceBuffer)
}
