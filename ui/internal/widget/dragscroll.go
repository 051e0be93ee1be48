package widget

import (
	"cmp"
	"math"
	"time"

	"spellcast/ui/internal/scene"
)

const (
	// minFlingSpeed is the speed, in points a second, below which a list does not move by itself.
	minFlingSpeed = 60
	// flingDecayTime is the time in which a flung list loses 63% of its speed.
	flingDecayTime = 300 * time.Millisecond
	// speedSmoothingTime is roughly how much of the finger's latest movement counts towards its speed.
	speedSmoothingTime = 50 * time.Millisecond
)

// A dragScroll moves the contents of a zone with a finger, and keeps them moving if the finger flings them.
type dragScroll struct {
	// origin is where the drag began. It finds the zone again in each build.
	origin     scene.Point
	isSideways bool
	// last is where the finger was at the last event.
	last scene.Point
	// speed is in points a second, rightwards or downwards. It was last updated at measuredAt, and the finger has moved
	// by unmeasured since then.
	speed      float64
	measuredAt time.Time
	unmeasured float64
	isFlung    bool
}

func newDragScroll(origin scene.Point, isSideways bool, startedAt time.Time) dragScroll {
	return dragScroll{origin: origin, isSideways: isSideways, last: origin, measuredAt: startedAt}
}

// follow scrolls by as much as the finger has moved.
func (s *dragScroll) follow(gui *GUI, point scene.Point) {
	distance := point.Y - s.last.Y
	if s.isSideways {
		distance = point.X - s.last.X
	}
	s.last = point
	s.unmeasured += distance
	s.measureSpeed(gui.Now)
	if gui.menu != nil {
		gui.menu.scrollBy(distance)
	} else if zone := gui.zones.scrollerAt(s.origin, s.isSideways); zone != nil {
		scrollZone(gui, zone, distance)
	}
}

// measureSpeed brings the speed up to date. Several events may share one tick, and so one time.
func (s *dragScroll) measureSpeed(now time.Time) {
	elapsed := now.Sub(s.measuredAt).Seconds()
	if elapsed <= 0 {
		return
	}
	weight := 1 - math.Exp(-elapsed/speedSmoothingTime.Seconds())
	s.speed += weight * (s.unmeasured/elapsed - s.speed)
	s.measuredAt = now
	s.unmeasured = 0
}

// release lets the contents coast at the finger's last speed.
func (s *dragScroll) release(gui *GUI) {
	s.measureSpeed(gui.Now)
	s.isFlung = s.flingableZone(gui) != nil
}

// flingableZone returns the zone that the drag scrolls, or nil if that zone has gone or has no Scroll.
func (s *dragScroll) flingableZone(gui *GUI) *Zone {
	zone := gui.zones.scrollerAt(s.origin, s.isSideways)
	if zone == nil || zone.Scroll == nil || gui.menu != nil {
		return nil
	}
	return zone
}

func (s *dragScroll) isCoasting() bool { return s.isFlung && math.Abs(s.speed) >= minFlingSpeed }

// coast moves flung contents on, and reports whether they have moved.
func (s *dragScroll) coast(gui *GUI) bool {
	elapsed := gui.Now.Sub(s.measuredAt).Seconds()
	if !s.isCoasting() || elapsed <= 0 {
		return false
	}
	zone := s.flingableZone(gui)
	if zone == nil {
		s.speed = 0
		return false
	}
	lostSpeed := s.speed * (1 - math.Exp(-elapsed/flingDecayTime.Seconds()))
	s.speed -= lostSpeed
	s.measuredAt = gui.Now
	if hasMoved := zone.Scroll(lostSpeed * flingDecayTime.Seconds()); !hasMoved {
		s.speed = 0
	}
	return true
}

// scrollZone moves a zone's contents down, or to the right, by a distance in points.
func scrollZone(gui *GUI, zone *Zone, distance float64) {
	if zone.Scroll != nil {
		zone.Scroll(distance)
		return
	}
	turnWheel(gui, zone, distance/cmp.Or(zone.NotchLength, TouchTarget))
}

// scrollerAt returns the topmost zone at a point that a finger can scroll in that direction, or nil.
func (zones zoneList) scrollerAt(point scene.Point, isSideways bool) *Zone {
	return zones.topmostAt(point, func(zone *Zone) bool { return zone.scrolls() && zone.ScrollsSideways == isSideways })
}
