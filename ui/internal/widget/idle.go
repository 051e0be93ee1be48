package widget

import "time"

const (
	// idleMotionTimeout is how long idle motion goes on after the player's last input.
	idleMotionTimeout = 20 * time.Second
	// idleFrameInterval is a little under two ticks, which gives idle motion 30 frames a second.
	idleFrameInterval = 28 * time.Millisecond
)

// Motion holds the player's settings for things that move.
type Motion struct {
	// Speed is 1 for normal animation, more for faster, and 0 for none.
	Speed float64
	// IsReduced rules out shaking, flashes and idle motion.
	IsReduced bool
}

// An idleClock is the time of idle motion, such as breathing. It runs only while somebody is likely to be looking,
// because a window that keeps moving keeps a processor busy.
type idleClock struct {
	// seconds is how long the clock has run.
	seconds float64
	// uncoveredSeconds is the time of the latest build in which no dialog covered the page.
	uncoveredSeconds float64
	// lastTick is when the clock was last advanced, and stopsAt is when it will stop unless there is input.
	lastTick, stopsAt time.Time
	isRunning         bool
}

// AdvanceIdleClock moves idle motion on to the GUI's time. Call it once in each tick, and say whether the window has
// the focus and whether there was any input.
func (gui *GUI) AdvanceIdleClock(hasFocus, hadInput bool) {
	c := &gui.idle
	if c.isRunning {
		c.seconds += gui.Now.Sub(c.lastTick).Seconds()
	}
	if hadInput || c.lastTick.IsZero() {
		c.stopsAt = gui.Now.Add(idleMotionTimeout)
	}
	c.lastTick = gui.Now
	wasRunning := c.isRunning
	c.isRunning = hasFocus && gui.Now.Before(c.stopsAt) && gui.Motion.Speed > 0 && !gui.Motion.IsReduced
	if c.isRunning && !wasRunning {
		gui.WakeAt(gui.Now)
	}
}

// IdleTime returns the time of idle motion, in seconds, and asks for another frame if that time is running. It stands
// still for a page that a dialog covers.
func (gui *GUI) IdleTime() float64 {
	if gui.isBuildingCoveredPage {
		return gui.idle.uncoveredSeconds
	}
	if gui.idle.isRunning {
		gui.WakeAt(gui.Now.Add(idleFrameInterval))
	}
	return gui.idle.seconds
}
