package stage

import (
	"slices"
	"time"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// glideDuration is how long beings take to make room for one that comes or goes.
const glideDuration = 260 * time.Millisecond

// A glide moves beings smoothly from their old spots to their new ones.
type glide struct {
	// area is the part of the window that the spots lie in.
	area scene.Rect
	// from is nil if there is nothing to glide from.
	from, to []spot
	start    time.Time
}

// advance returns where the beings stand at the GUI's time, on their way to the target, and asks for another frame
// until they arrive. They jump there instead if animation is off, or if the stage has moved or changed size.
func (g *glide) advance(gui *widget.GUI, area scene.Rect, target []spot) []spot {
	if !slices.Equal(g.to, target) {
		g.from, g.to = g.spotsAt(gui.Now), target
		g.start = gui.Now
	}
	if gui.Motion.Speed == 0 || area != g.area {
		g.from = nil
		g.area = area
	}
	if g.from != nil && gui.Now.Sub(g.start) < glideDuration {
		gui.WakeAt(gui.Now)
	}
	return g.spotsAt(gui.Now)
}

func (g *glide) spotsAt(now time.Time) []spot {
	eased := scene.EaseInOut(scene.Progress(now.Sub(g.start).Seconds(), 0, glideDuration.Seconds()))
	if eased == 1 {
		return g.to
	}
	spots := slices.Clone(g.to)
	for i := range spots {
		to := &spots[i]
		if j := slices.IndexFunc(g.from, func(s spot) bool { return s.id == to.id }); j >= 0 {
			from := g.from[j]
			to.Feet = from.Feet.Towards(to.Feet, eased)
			to.Scale = mix(from.Scale, to.Scale, eased)
			to.Facing = mix(from.Facing, to.Facing, eased)
		}
	}
	return spots
}

// mix interpolates linearly from a, at t = 0, to b, at t = 1.
func mix(a, b, t float64) float64 { return a + (b-a)*t }
