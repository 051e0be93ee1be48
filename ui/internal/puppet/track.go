// Package puppet poses and draws a wizard's figure. A [Track] says which poses the wizard takes and when, and [New]
// works out from it how every part lies at one instant. No state is kept between frames, so an animation can be
// skipped, slowed or tested at any time of its own.
package puppet

import (
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
)

// A Key is a pose that a wizard moves into. Its times are in seconds.
type Key struct {
	// Start is when the movement begins, and Duration is how long it takes.
	Start, Duration float64
	// Easing is nil for [scene.EaseInOut].
	Easing scene.Easing
	// Pose is the name of one of the rig's poses.
	Pose string
	// Hands holds the gestures that the hands make. If it is nil, the hands are as the pose has them.
	Hands *duel.Gestures
}

// weight returns how far the wizard has moved into the key's pose at a time.
func (k *Key) weight(now float64) float64 {
	t := scene.Progress(now, k.Start, k.Duration)
	if k.Easing == nil {
		return scene.EaseInOut(t)
	}
	return k.Easing(t)
}

// A Track lists a wizard's keys in the order of their starts. Each key blends from wherever the earlier keys have left
// the wizard, even if they have not finished. Before the first key, the wizard is idle.
type Track []Key

// Holding returns the track of a wizard who stays in one pose.
func Holding(pose string, hands *duel.Gestures) Track { return Track{{Pose: pose, Hands: hands}} }

// Add appends a key, in place of any keys that start after it.
func (t *Track) Add(key Key) {
	*t = slices.DeleteFunc(*t, func(other Key) bool { return other.Start > key.Start })
	*t = append(*t, key)
}

// Settle forgets all but the last key, whose pose the wizard then holds at any time.
func (t *Track) Settle() {
	if len(*t) > 0 {
		last := (*t)[len(*t)-1]
		*t = append((*t)[:0], Key{Pose: last.Pose, Hands: last.Hands})
	}
}

// isStillSince reports whether, at a time, no key has moved the wizard for so many seconds.
func (t Track) isStillSince(now, seconds float64) bool {
	return !slices.ContainsFunc(t, func(key Key) bool {
		return key.Duration > 0 && key.Start <= now && key.Start+key.Duration > now-seconds
	})
}

// activeAt returns the keys that matter at a time: the last that has finished, and those that have begun since.
func (t Track) activeAt(now float64) Track {
	first, end := 0, 0
	for i, key := range t {
		if key.Start > now {
			break
		}
		end = i + 1
		if key.Start+key.Duration <= now {
			first = i
		}
	}
	return t[first:end]
}
