package sound

// This file plays sound with the Web Audio API, and not with Ebitengine. Ebitengine's driver has about 20 ms of sound
// in hand, and asks the page's one thread for more, so each slow frame would be heard as a gap. Here the browser is
// given each cue whole, and the music well ahead of time.

import (
	"errors"
	"slices"
	"syscall/js"
	"time"
	"unsafe"

	"spellcast/internal/media/pcm"
	"spellcast/internal/sys/jsutil"
	"spellcast/internal/sys/yield"
)

const (
	// musicChunkFrames is the length of the pieces in which the browser is given the music.
	musicChunkFrames = pcm.Rate / 10
	// musicLeadFrames is how far ahead the music is synthesised. A longer stall of the page is heard as a gap, and a
	// change of the music takes this long to be heard.
	musicLeadFrames = pcm.Rate * 7 / 10
	// musicPollInterval is how often more music is synthesised.
	musicPollInterval = 100 * time.Millisecond
	// minRetriggerInterval is how long a cue must have played before it can be started again. A second copy that
	// started any sooner would only make the sound louder.
	minRetriggerInterval = 40 * time.Millisecond
	// limiterThreshold is the level, in decibels, above which the sum of all sounds is made quieter.
	limiterThreshold = -1
)

// An outputMixer has the browser mix the cues and the music. Its methods are those of the [pcm.Mixer] that a desktop
// uses. It needs no mutex, because there is one thread.
type outputMixer struct {
	music  pcm.Accompaniment
	volume float64
	// startedAt holds when each clip, which is known by its address, was last played.
	startedAt map[*[2]float32]time.Time

	// context is the AudioContext. It is undefined until the first tap or key, before which a page may not play.
	context js.Value
	// limiter is the node through which everything is heard, and cueGain the one that gives the cues their volume.
	limiter, cueGain js.Value
}

// An outputStream is an outputMixer that has been opened.
type outputStream = *outputMixer

// openOutput has the mixer start at the player's next tap or key, and pause while the page is hidden.
func openOutput(m *outputMixer, _ bool) (outputStream, error) {
	if !js.Global().Get("AudioContext").Truthy() {
		return nil, errors.New("the browser has no Web Audio")
	}
	m.startedAt = map[*[2]float32]time.Time{}
	for _, gesture := range []string{"pointerup", "touchend", "keyup"} {
		jsutil.Listen(js.Global(), gesture, func(js.Value) { m.start() })
	}
	document := js.Global().Get("document")
	jsutil.Listen(document, "visibilitychange", func(js.Value) {
		switch {
		case m.context.IsUndefined():
		case document.Get("hidden").Bool():
			m.context.Call("suspend")
		default:
			m.context.Call("resume")
		}
	})
	return m, nil
}

// start opens the AudioContext, or resumes it, since a phone stops it for a call and restarts it only for a gesture.
func (m *outputMixer) start() {
	if m.context.IsUndefined() {
		m.context = js.Global().Get("AudioContext").New(map[string]any{"sampleRate": pcm.Rate})
		const maxRatio = 20
		limits := map[string]any{"threshold": limiterThreshold, "knee": 0, "ratio": maxRatio, "attack": 0}
		m.limiter = js.Global().Get("DynamicsCompressorNode").New(m.context, limits)
		m.limiter.Call("connect", m.context.Get("destination"))
		m.cueGain = m.context.Call("createGain")
		m.cueGain.Call("connect", m.limiter)
		m.SetVolume(m.volume)
		go m.streamMusic()
	}
	if m.context.Get("state").String() != "running" {
		m.context.Call("resume")
	}
}

// SetAccompaniment sets the music.
func (m *outputMixer) SetAccompaniment(music pcm.Accompaniment) { m.music = music }

// SetVolume sets the volume of the cues, from 0 to 1. The gain is its square, so that equal steps sound about equal.
func (m *outputMixer) SetVolume(volume float64) {
	m.volume = volume
	if !m.context.IsUndefined() {
		m.cueGain.Get("gain").Set("value", volume*volume)
	}
}

// Play starts a cue, unless it is empty or has only just been started, or the page may not play yet.
func (m *outputMixer) Play(clip pcm.Clip) {
	if len(clip) == 0 || m.context.IsUndefined() || time.Since(m.startedAt[&clip[0]]) < minRetriggerInterval {
		return
	}
	m.startedAt[&clip[0]] = time.Now()
	m.schedule(clip, m.cueGain, 0)
}

// streamMusic keeps the browser supplied with music for as long as the page lives. The context's clock stands still
// while it is suspended, and then nothing is synthesised.
func (m *outputMixer) streamMusic() {
	currentFrame := func() int { return int(m.context.Get("currentTime").Float() * pcm.Rate) }
	isHeard := func(frame [2]float32) bool { return frame != [2]float32{} }
	var chunk pcm.Clip
	var nextFrame int
	for range time.Tick(musicPollInterval) {
		for nextFrame < currentFrame()+musicLeadFrames {
			chunk = chunk.Silence(musicChunkFrames)
			m.music.AddTo(chunk)
			if now := currentFrame(); nextFrame <= now { // The music is only beginning, or has run dry.
				nextFrame = now + musicChunkFrames
			}
			if slices.ContainsFunc(chunk, isHeard) {
				m.schedule(chunk, m.limiter, nextFrame)
			}
			nextFrame += musicChunkFrames
			yield.Point()
		}
	}
}

// schedule has the browser play a copy of a clip into a node, from a frame of the context's clock. If that frame has
// passed, the clip starts at once.
func (m *outputMixer) schedule(clip pcm.Clip, node js.Value, startFrame int) {
	const channels, sampleSize = 2, 4
	buffer := m.context.Call("createBuffer", channels, len(clip), pcm.Rate)
	samples := make([]float32, len(clip))
	for channel := range channels {
		for i, frame := range clip {
			samples[i] = frame[channel]
		}
		// Package js copies only bytes, so both sides view their samples as bytes.
		target := js.Global().Get("Uint8Array").New(buffer.Call("getChannelData", channel).Get("buffer"))
		js.CopyBytesToJS(target, unsafe.Slice((*byte)(unsafe.Pointer(&samples[0])), len(samples)*sampleSize))
	}
	source := m.context.Call("createBufferSource")
	source.Set("buffer", buffer)
	source.Call("connect", node)
	source.Call("start", float64(startFrame)/pcm.Rate)
}
