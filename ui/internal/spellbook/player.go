package spellbook

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/stage"
	"spellcast/ui/internal/widget"
)

// leadUpSpeed is how much faster than usual a set of gestures plays if it only leads up to something.
const leadUpSpeed = 3

// A demoPlayer plays a demo once, in silence, on a stage of its own. With animation off it shows one telling moment.
type demoPlayer struct {
	demo *demo
	// view includes all the events that the timeline has been given.
	view     duel.View
	timeline anim.Timeline
	stage    *stage.Stage
	// begunSets is how many of the demo's sets the timeline has been given.
	begunSets int
	// isStill is true if the timeline has been stopped at the telling moment.
	isStill bool
	// still caches that moment. The stage would otherwise ask for frame after frame, since its timeline never ends.
	still widget.Cache[struct{}]
}

// newDemoPlayer returns a player that has set the stage for a demo, at the GUI's time.
func newDemoPlayer(gui *widget.GUI, d *demo) *demoPlayer {
	p := &demoPlayer{demo: d, isStill: gui.Motion.Speed == 0}
	p.stage = stage.New(&p.timeline)
	p.stage.Scenery = categoryOf(d.spell)
	p.add(d.setUp, false, gui.Now)
	if p.isStill {
		p.stopAfterLastImpact(gui.Now)
	}
	return p
}

func (p *demoPlayer) add(events []duel.Event, isAnimated bool, now time.Time) {
	for _, event := range events {
		p.timeline.Add(event, &p.view, isAnimated, now)
		_ = p.view.Apply(event) // It cannot fail: the events are the referee's own.
	}
}

// stopAfterLastImpact runs the timeline to just after the last spell or blow of the demo has landed.
func (p *demoPlayer) stopAfterLastImpact(now time.Time) {
	const afterImpact, step = 0.13, 10 * time.Millisecond
	last := p.demo.castSet
	for i, events := range p.demo.sets {
		if hasAction(events) {
			last = i
		}
	}
	p.add(slices.Concat(p.demo.sets[:last]...), false, now)
	p.timeline.Speed = 1
	p.add(p.demo.sets[last], true, now)
	moment := 0.0
	for i, beat := range p.timeline.Beats() {
		if beat.Kind != anim.Fall || i <= 1 { // A fall is the moment only if nothing but the reveal comes before it.
			moment = beat.Impact + afterImpact
		}
	}
	for p.timeline.IsPlaying() && p.timeline.Now() < moment {
		now = now.Add(step)
		p.timeline.Advance(now)
	}
}

// advance moves the timeline on to the GUI's time, and gives it the next set of gestures once it is idle.
func (p *demoPlayer) advance(gui *widget.GUI) {
	p.timeline.Advance(gui.Now)
	if p.timeline.IsPlaying() || p.begunSets == len(p.demo.sets) {
		return
	}
	events := p.demo.sets[p.begunSets]
	p.begunSets++
	p.timeline.Speed = gui.Motion.Speed
	if !hasAction(events) && p.begunSets < len(p.demo.sets) {
		p.timeline.Speed *= leadUpSpeed
	}
	p.add(events, true, gui.Now)
	gui.WakeAt(gui.Now)
}

// currentStep returns the index of the spell's gesture that the caster is making, and false if he is making none.
func (p *demoPlayer) currentStep() (int, bool) {
	step := p.begunSets - 1
	return step, !p.isStill && p.timeline.IsPlaying() && step <= p.demo.castSet
}

// build draws the stage in an area, as it is at the GUI's time.
func (p *demoPlayer) build(gui *widget.GUI, area scene.Rect) {
	if p.isStill {
		p.still.Build(gui, struct{}{}, func() { p.draw(gui, area) })
		return
	}
	p.advance(gui)
	p.draw(gui, area)
}

func (p *demoPlayer) draw(gui *widget.GUI, area scene.Rect) {
	frame := p.stage.Frame(gui, area)
	gui.Clipped(area.Inset(2, 2), func() {
		frame.Draw()
		frame.DrawLabels()
	})
	widget.DrawStageFrame(gui, area)
}
