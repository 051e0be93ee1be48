package pcm

import "time"

// A Stream is an endless stereo sound that is produced as it is needed. Its sample rate is Rate, unless its
// documentation says otherwise. A Stream is not safe for concurrent use.
type Stream interface {
	// Read overwrites frames with the next part of the sound.
	Read(frames Clip)
	// Skip moves on by a number of frames, at almost no cost. The frames just after a skip may be inexact, so the
	// caller should fade the sound in again.
	Skip(count int)
}

// A Fader is a level that moves smoothly towards a target. The zero Fader is silent.
type Fader struct {
	level, target float64
	// step is how far the level moves in each frame.
	step float64
}

// FadeTo starts moving the level towards a target from 0 to 1. A fade over that whole range takes the given duration.
func (f *Fader) FadeTo(target float64, duration time.Duration) {
	f.target = target
	f.step = 1 / max(1, duration.Seconds()*Rate)
}

// IsSilent reports whether the level is 0, and is going to stay there.
func (f *Fader) IsSilent() bool { return f.level == 0 && f.target == 0 }

// Mix adds source to mix, which must be as long, and moves the level on. The gain is the square of the level, so that
// a fade sounds even.
func (f *Fader) Mix(mix, source Clip) {
	if len(mix) == 0 {
		return
	}
	reach := f.step * float64(len(mix))
	from := f.level
	f.level = max(from-reach, min(from+reach, f.target))
	gain := float32(from * from)
	slope := float32((f.level*f.level - from*from) / float64(len(mix)))
	for i := range mix {
		mix[i][0] += gain * source[i][0]
		mix[i][1] += gain * source[i][1]
		gain += slope
	}
}
