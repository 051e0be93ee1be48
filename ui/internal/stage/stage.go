// Package stage draws a duel as a scene: wizards and monsters on a backdrop, acting out an [anim.Timeline]. It takes no
// input, and shows nothing that the timeline has not reached.
//
// A [Stage] makes a [Frame] for each instant, which is drawn from the back to the front:
//
//	stage.go       the backdrop, and the shaking of the whole scene
//	light.go       the light of a spell on the scenery and on the beings
//	beings.go      the wizards and the monsters, where formation.go stands them and as motion.go moves them
//	conditions.go  lasting effects, on the body of the being that has them
//	spells.go      each spell, in the style that styles.go gives it from flights.go and landings.go
//	guards.go      shields, mirrors and domes, and the spells and blows that they stop
//	hands.go       the rings and the letters of the gestures that are being shown
//	labels.go      outcomes, with the names and hit points of plates.go and the line of caption.go
package stage

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// maxShake is the furthest that the scene shakes, in points.
	maxShake = 5
	// effectResolution is the size at which the sprites of spells are rasterised, relative to a wizard's.
	effectResolution = 1.3
)

// A Stage shows one timeline.
type Stage struct {
	// Lineup gives the wizards their figures, and may name the backdrop.
	Lineup gameui.Lineup
	// Scenery chooses the backdrop if the lineup does not. It may be any number from 0 up.
	Scenery int

	timeline *anim.Timeline
	glide    glide
	// idleTime is the time of the stage's idle motion, and guiIdleTime is what the GUI's was at the latest frame.
	idleTime, guiIdleTime float64
}

// New returns a stage for a timeline.
func New(timeline *anim.Timeline) *Stage { return &Stage{timeline: timeline} }

// A Frame is the stage at one instant.
type Frame struct {
	// Highlighted is a being to draw with a bright outline, or Nobody.
	Highlighted duel.ID

	gui      *widget.GUI
	art      *art.Set
	area     scene.Rect
	lineup   gameui.Lineup
	backdrop *art.Backdrop

	timeline *anim.Timeline
	view     *duel.View
	// now is the timeline's time, and idleTime is that of idle motion.
	now, idleTime float64
	// beats holds the beats that have started and not ended.
	beats []*anim.Beat

	formation formation
	// fullUnit is the number of points to a canvas unit for a wizard who has all the room he wants.
	fullUnit float64
	// unit is the number of points to a canvas unit for spells, which shrink less than the beings in a crowd.
	unit float64
	// shake displaces everything but the labels.
	shake scene.Point
	// actors is in order from left to right.
	actors []actor
	light  light
}

// Frame works out how the stage looks in an area at the GUI's time. The timeline must have been advanced to that time,
// and must have shown the start of a duel. Frame asks for another build if anything is moving.
func (s *Stage) Frame(gui *widget.GUI, area scene.Rect) *Frame {
	f := &Frame{gui: gui, art: gui.Theme.Art(), area: area, timeline: s.timeline, view: s.timeline.Shown()}
	f.lineup = s.Lineup
	f.backdrop = s.Lineup.Backdrop(gui, s.Scenery)
	f.now = s.timeline.Now()
	if s.timeline.IsPlaying() {
		gui.WakeAt(gui.Now)
	}
	beats := s.timeline.Beats()
	for i := range beats {
		if beat := &beats[i]; beat.Start <= f.now && f.now < beat.End {
			f.beats = append(f.beats, beat)
		}
	}

	f.fullUnit = fullUnit(area, gui.IsPortrait())
	f.formation = newFormation(area, f.fullUnit, partiesOf(f.view, f.isOnStage))
	f.idleTime = s.advanceIdleTime(gui, len(f.formation.spots))
	f.unit = max(f.formation.unit, 0.8*f.fullUnit)
	f.shake = f.shakeOffset()
	for i, home := range s.glide.advance(gui, area, f.formation.spots) {
		home.Feet = home.Feet.Add(f.shake.X, f.shake.Y)
		f.actors = append(f.actors, actor{
			being:      f.view.Being(home.id),
			home:       home,
			resolution: f.formation.spots[i].Scale,
		})
	}
	for i := range f.actors {
		f.poseActor(&f.actors[i])
	}
	f.light = f.brightestLight()
	return f
}

// advanceIdleTime returns the time of idle motion. In a crowd that time stops while a turn plays, so that only those
// who act are repainted: with software drawing, repainting them all would halve the frame rate.
func (s *Stage) advanceIdleTime(gui *widget.GUI, beings int) float64 {
	const maxBreathing = 6
	guiIdleTime := gui.IdleTime()
	if beings <= maxBreathing || !s.timeline.IsPlaying() {
		s.idleTime += guiIdleTime - s.guiIdleTime
	}
	s.guiIdleTime = guiIdleTime
	return s.idleTime
}

// isOnStage reports whether a monster is alive, or is still being seen to fall.
func (f *Frame) isOnStage(monster *duel.Being) bool {
	return monster.State == duel.Alive || f.beatOn(anim.Fall, monster.ID) != nil
}

// beatOn returns the beat of a kind that is under way with a being as its target, or nil.
func (f *Frame) beatOn(kind anim.BeatKind, target duel.ID) *anim.Beat {
	for _, beat := range f.beats {
		if beat.Kind == kind && beat.Target == target {
			return beat
		}
	}
	return nil
}

// actor returns the actor for a being, or nil if the being is not on the stage.
func (f *Frame) actor(id duel.ID) *actor {
	for i := range f.actors {
		if f.actors[i].being.ID == id {
			return &f.actors[i]
		}
	}
	return nil
}

// shakeOffset returns how far a heavy blow has thrown the scene.
func (f *Frame) shakeOffset() scene.Point {
	const shakeTime = 0.3
	var offset scene.Point
	for _, beat := range f.beats {
		t := scene.Progress(f.now, beat.Impact, shakeTime)
		if beat.IsHeavy() && t > 0 && t < 1 && !f.gui.Motion.IsReduced {
			reach := min(maxShake, f.area.H/60) * (1 - t)
			offset = scene.Point{X: math.Round(reach * math.Cos(t*19)), Y: math.Round(reach * 0.6 * math.Sin(t*27))}
		}
	}
	return offset
}

// A PlacedBeing is a being on the stage, and the rectangle that its body fills when it is at its place.
type PlacedBeing struct {
	Being *duel.Being
	Body  scene.Rect
}

// Beings returns everyone on the stage, from the back to the front.
func (f *Frame) Beings() []PlacedBeing {
	var beings []PlacedBeing
	for _, a := range f.actorsBackToFront() {
		body := a.home.body()
		if a.being.Kind == duel.Wizard && a.being.State == duel.Dead {
			body = body.CutBottom(body.H * 0.45)
		}
		beings = append(beings, PlacedBeing{Being: a.being, Body: body.Add(-f.shake.X, -f.shake.Y)})
	}
	return beings
}

// actorsBackToFront returns the actors in the order in which they are drawn. One who lunges passes in front of the
// rest.
func (f *Frame) actorsBackToFront() []*actor {
	depth := func(a *actor) float64 {
		switch {
		case a.isLunging:
			return f.area.Bottom()
		case a.being.Kind == duel.Goblin: // A goblin would be lost behind a wizard's cloak.
			return a.home.Feet.Y + 2
		case a.being.State == duel.Dead:
			return a.home.Feet.Y - 2
		default:
			return a.home.Feet.Y
		}
	}
	actors := make([]*actor, len(f.actors))
	for i := range actors {
		actors[i] = &f.actors[i]
	}
	slices.SortStableFunc(actors, func(a, b *actor) int { return cmp.Compare(depth(a), depth(b)) })
	return actors
}

// Draw draws the scene, without the labels. Set the clip to the stage's area first.
func (f *Frame) Draw() {
	gui := f.gui
	gui.Fill(f.area, 0, gui.Colours.Panel)
	gui.Backdrop(f.backdrop, f.area.Inset(-maxShake, -maxShake).Add(f.shake.X, f.shake.Y))
	f.preloadArt()
	f.drawSceneLight()

	actors := f.actorsBackToFront()
	for _, a := range actors {
		f.drawFloorMarks(a)
	}
	for _, a := range actors {
		f.drawHandRings(a)
		f.drawActor(a)
		f.drawConditions(a)
	}
	for _, beat := range f.beats {
		f.drawBeat(beat)
	}
}

// preloadArt has the sprites of spells made ready, and those of any monster that is about to arrive.
func (f *Frame) preloadArt() {
	f.gui.Preload(f.art.Effects.Sprite("spark"), f.effectPaint(1).Resolution)
	for _, beat := range f.timeline.Beats() {
		if beat.Kind == anim.Arrival && f.now < beat.Start {
			resolution := f.formation.unit * bodySizes[beat.Monster].scale
			f.gui.Preload(f.art.Monsters[beat.Monster.String()].Standing, resolution)
		}
	}
}
