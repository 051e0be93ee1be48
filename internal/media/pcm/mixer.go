package pcm

import (
	"math"
	"slices"
	"sync"
)

const (
	// ceiling is the loudest sample that leaves the mixer.
	ceiling = 0.9
	// recovery is how much of its gain the limiter gets back in a frame.
	recovery = 3.0 / Rate
	// A clip is not begun again within sameTime frames, which would only make it louder.
	sameTime   = Rate / 25
	mostVoices = 24
	// FrameSize is the bytes of one frame of a Mixer's stream.
	FrameSize = 8
)

// A Mixer is an endless stream of two little-endian float32 channels at Rate.
// The zero Mixer is silent until it has a volume. It is safe for concurrent use.
type Mixer struct {
	mu     sync.Mutex
	voices []voice
	volume float32
	// cut is how far the limiter has turned everything down.
	cut float32
}

type voice struct {
	clip Clip
	at   int
}

// Play begins a clip.
func (m *Mixer) Play(clip Clip) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(clip) > 0 && !slices.ContainsFunc(m.voices, func(v voice) bool { return &v.clip[0] == &clip[0] && v.at < sameTime }) {
		m.voices = append(m.voices[max(0, len(m.voices)-mostVoices+1):], voice{clip: clip})
	}
}

// SetVolume takes one from 0 to 1, which sounds about evenly spaced.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = float32(volume * volume)
}

// Read implements [io.Reader].
func (m *Mixer) Read(stream []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stream = stream[:len(stream)/FrameSize*FrameSize]
	for out := range slices.Chunk(stream, FrameSize) {
		var left, right float32
		for i := range m.voices {
			if v := &m.voices[i]; v.at < len(v.clip) {
				left, right = left+v.clip[v.at][0], right+v.clip[v.at][1]
				v.at++
			}
		}
		// The gain falls at once and comes back slowly, so that a pile of sounds is made quieter, and is not clipped.
		m.cut = max(0, m.cut-recovery)
		if peak := max(left, -left, right, -right); peak*(1-m.cut) > ceiling {
			m.cut = 1 - ceiling/peak
		}
		gain := (1 - m.cut) * m.volume
		le.PutUint32(out, math.Float32bits(left*gain))
		le.PutUint32(out[4:], math.Float32bits(right*gain))
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.at == len(v.clip) })
	return len(stream), nil
}
