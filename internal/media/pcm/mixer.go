package pcm

import (
	"math"
	"slices"
	"sync"
)

// FrameSize is the size in bytes of one frame of a Mixer's stream.
const FrameSize = 8

const (
	// maxVoices is how many clips can play at once.
	maxVoices = 24
	// minRetriggerFrames is how long a clip must have played before it can be started again. A second copy that
	// started any sooner would only make the sound louder.
	minRetriggerFrames = Rate / 25
	// limiterCeiling is the largest sample that leaves the mixer.
	limiterCeiling = 0.9
	// limiterRelease is how much of its gain the limiter recovers in each frame.
	limiterRelease = 3.0 / Rate
)

// A Mixer mixes clips into an endless stream of frames at Rate, each of two little-endian float32 samples. The zero
// Mixer is ready to use, but is silent until SetVolume is called. A Mixer is safe for concurrent use.
type Mixer struct {
	mu      sync.Mutex
	voices  []voice // oldest first
	gain    float32
	limiter limiter
}

// A voice is a clip that is playing.
type voice struct {
	clip     Clip
	position int // the index of the next frame
}

func (v voice) isFinished() bool { return v.position == len(v.clip) }

// Play starts a clip, unless the clip is empty or has only just been started. If too many clips are playing already,
// the oldest stops.
func (m *Mixer) Play(clip Clip) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(clip) == 0 || m.hasJustStarted(clip) {
		return
	}
	if len(m.voices) == maxVoices {
		m.voices = m.voices[1:]
	}
	m.voices = append(m.voices, voice{clip: clip})
}

// hasJustStarted reports whether a voice is near the start of the same clip, which is recognised by its address.
func (m *Mixer) hasJustStarted(clip Clip) bool {
	return slices.ContainsFunc(m.voices, func(v voice) bool {
		return &v.clip[0] == &clip[0] && v.position < minRetriggerFrames
	})
}

// SetVolume sets the volume, from 0 to 1. The gain is the square of the volume, so that equal steps sound about equal.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.gain = float32(volume * volume)
}

// Read implements [io.Reader]. It fills p with as many whole frames as fit, and never fails.
func (m *Mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p = p[:len(p)/FrameSize*FrameSize]
	for frame := range slices.Chunk(p, FrameSize) {
		left, right := m.mixNextFrame()
		gain := m.limiter.nextGain(max(left, -left, right, -right)) * m.gain
		littleEndian.PutUint32(frame, math.Float32bits(left*gain))
		littleEndian.PutUint32(frame[FrameSize/2:], math.Float32bits(right*gain))
	}
	m.voices = slices.DeleteFunc(m.voices, voice.isFinished)
	return len(p), nil
}

// mixNextFrame returns the sum of the next frame of every voice, and advances the voices.
func (m *Mixer) mixNextFrame() (left, right float32) {
	for i := range m.voices {
		if v := &m.voices[i]; !v.isFinished() {
			left += v.clip[v.position][0]
			right += v.clip[v.position][1]
			v.position++
		}
	}
	return left, right
}

// A limiter keeps a signal within limiterCeiling. Its gain falls at once and recovers slowly, so that many sounds
// together are made quieter instead of being clipped.
type limiter struct {
	reduction float32 // one minus the current gain
}

// nextGain returns the gain for the next frame, given the larger magnitude of that frame's two samples.
func (l *limiter) nextGain(peak float32) float32 {
	l.reduction = max(0, l.reduction-limiterRelease)
	if peak*(1-l.reduction) > limiterCeiling {
		l.reduction = 1 - limiterCeiling/peak
	}
	return 1 - l.reduction
}
