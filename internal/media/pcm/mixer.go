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
	mu     sync.Mutex
	voices []voice // oldest first
	gain   float32
	// accompaniment is nil if there is none.
	accompaniment Accompaniment
	// clipLimiter limits the sum of the clips before the volume is applied, and outputLimiter the whole stream.
	clipLimiter, outputLimiter limiter
	buffer                     Clip
}

// An Accompaniment is an endless sound, such as music, that a Mixer plays beneath its clips.
type Accompaniment interface {
	// AddTo adds the next frames of the sound to mix.
	AddTo(mix Clip)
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

// SetAccompaniment sets the sound that plays beneath the clips. The Mixer's volume does not apply to that sound.
func (m *Mixer) SetAccompaniment(accompaniment Accompaniment) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.accompaniment = accompaniment
}

// SetVolume sets the volume of the clips, from 0 to 1. The gain is the square of the volume, so that equal steps sound
// about equal.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.gain = float32(volume * volume)
}

// Read implements [io.Reader]. It fills p with as many whole frames as fit, and never fails.
func (m *Mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.buffer = m.buffer.Silence(len(p) / FrameSize)
	m.mixClips(m.buffer)
	if m.accompaniment != nil {
		m.accompaniment.AddTo(m.buffer)
	}
	m.outputLimiter.apply(m.buffer, 1)
	for i, frame := range m.buffer {
		bits := uint64(math.Float32bits(frame[0])) | uint64(math.Float32bits(frame[1]))<<32
		littleEndian.PutUint64(p[i*FrameSize:], bits)
	}
	return len(m.buffer) * FrameSize, nil
}

// mixClips adds the next frames of every voice to a silent mix, at the Mixer's volume, and advances the voices.
func (m *Mixer) mixClips(mix Clip) {
	if len(m.voices) == 0 && m.clipLimiter.reduction == 0 {
		return
	}
	for i := range m.voices {
		v := &m.voices[i]
		frames := v.clip[v.position:min(len(v.clip), v.position+len(mix))]
		for j, frame := range frames {
			mix[j][0] += frame[0]
			mix[j][1] += frame[1]
		}
		v.position += len(frames)
	}
	m.voices = slices.DeleteFunc(m.voices, voice.isFinished)
	m.clipLimiter.apply(mix, m.gain)
}

// A limiter keeps a signal within limiterCeiling. Its gain falls at once and recovers slowly, so that many sounds
// together are made quieter instead of being clipped.
type limiter struct {
	reduction float32 // one minus the current gain
}

// apply limits the next frames of the signal, and then multiplies them by a gain.
func (l *limiter) apply(frames Clip, gain float32) {
	for i := range frames {
		left, right := frames[i][0], frames[i][1]
		// Most frames need no limiting, and this test costs far less than finding their peak.
		if l.reduction > 0 || left*left+right*right > limiterCeiling*limiterCeiling {
			reduced := l.nextGain(max(left, -left, right, -right))
			left *= reduced
			right *= reduced
		}
		frames[i] = [2]float32{left * gain, right * gain}
	}
}

// nextGain returns the gain for the next frame, given the larger magnitude of that frame's two samples.
func (l *limiter) nextGain(peak float32) float32 {
	l.reduction = max(0, l.reduction-limiterRelease)
	if peak*(1-l.reduction) > limiterCeiling {
		l.reduction = 1 - limiterCeiling/peak
	}
	return 1 - l.reduction
}
