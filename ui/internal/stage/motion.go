package stage

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
)

// wearyHP is the most hit points at which a wizard who has been hurt sags.
const wearyHP = 4

// An actor is a being on the stage, at one instant.
type actor struct {
	being *duel.Being
	// home is the being's place in the formation, and placement is where it is at this instant.
	home      spot
	placement puppet.Placement
	// resolution is the scale at which the being's art is rasterised.
	resolution float64
	// lift is how far above the floor the being is, in points.
	lift float64
	// isLunging is true while the being is away from its place, and isStriking while a monster delivers its blow.
	isLunging, isStriking bool

	// look is how a wizard is drawn, and puppet is his figure in its pose.
	look   gameui.Look
	puppet puppet.Puppet
	// transform maps a monster's canvas to the window.
	transform art.Matrix
	// opacity is below 1 for a monster that is arriving or falling.
	opacity float64
}

// chest returns the point at which spells reach the being.
func (a *actor) chest() scene.Point {
	if a.being.Kind == duel.Wizard {
		return a.puppet.Landmark(art.LandmarkChest)
	}
	return scene.Point(a.transform.Apply(art.Point{Y: -bodySizes[a.being.Kind].height * 0.5}))
}

// head returns the middle of the being's head.
func (a *actor) head() scene.Point {
	if a.being.Kind == duel.Wizard {
		return a.puppet.Landmark(art.LandmarkEyes)
	}
	return scene.Point(a.transform.Apply(art.Point{X: 40, Y: -bodySizes[a.being.Kind].height * 0.76}))
}

// directionTo returns 1 if another actor's place is to the right, and -1 if it is to the left. With no other actor, it
// returns the way that this one faces.
func (a *actor) directionTo(other *actor) float64 {
	if other == nil || other == a {
		return math.Copysign(1, a.home.Facing)
	}
	return math.Copysign(1, other.home.Feet.X-a.home.Feet.X)
}

// isFrozen reports whether Time Stop has frozen a being.
func (f *Frame) isFrozen(being *duel.Being) bool {
	return f.view.Now().Phase == duel.StoppedTurn && !views.Acts(f.view, being.ID)
}

// poseActor works out where an actor is and how it stands.
func (f *Frame) poseActor(a *actor) {
	a.placement = a.home.Placement
	a.opacity = 1
	for _, beat := range f.beats {
		if beat.Actor == a.being.ID {
			f.moveActor(a, beat)
		}
	}
	idleTime := puppet.IdleOffset(a.being.ID)
	if !f.isFrozen(a.being) {
		idleTime += f.idleTime
	}
	airborne := a.placement
	airborne.Feet.Y -= a.lift
	if a.being.Kind != duel.Wizard {
		f.poseMonster(a, airborne, idleTime)
		return
	}
	act := puppet.Act{
		Track:    f.timeline.Track(a.being.ID),
		Time:     f.now,
		IdleTime: idleTime,
		IsWeary:  f.timeline.HP(a.being) <= min(wearyHP, rulesets.Of(f.view).StartingHP(duel.Wizard)-1),
	}
	a.look = f.lineup.Look(f.gui, a.being.ID)
	a.puppet = puppet.New(a.look.Figure, act, airborne)
}

// moveActor turns the actor of a beat towards its target and, for an attack or a stab, takes it there and back.
func (f *Frame) moveActor(a *actor, beat *anim.Beat) {
	const turnTime, stayTime, returnTime = 0.1, 0.14, 0.3
	target := f.actor(beat.Target)
	if target == nil || target == a {
		return
	}
	direction := a.directionTo(target)
	leaveAt := beat.Impact + stayTime
	turned := scene.Progress(f.now, beat.Start, turnTime) - scene.Progress(f.now, leaveAt+returnTime, turnTime)
	a.placement.Facing = mix(a.placement.Facing, direction, turned)
	if beat.Kind != anim.Attack && beat.Spell != duel.Stab {
		return
	}

	outward := scene.Progress(f.now, beat.Launch, beat.Impact-beat.Launch)
	homeward := scene.Progress(f.now, leaveAt, returnTime)
	drawnBack := scene.EaseOut(scene.Progress(f.now, beat.Start, beat.Launch-beat.Start)) * (1 - outward)
	goal := f.strikingPlace(a, target, beat.Outcome)
	a.placement.Feet = a.placement.Feet.Towards(goal, scene.EaseIn(outward)-scene.EaseInOut(homeward))
	a.placement.Feet.X -= direction * drawnBack * 50 * a.home.Scale
	hop := min(math.Abs(goal.X-a.home.Feet.X)/6, 110*f.unit)
	a.lift += hop * (math.Sin(outward*math.Pi) + 0.6*math.Sin(homeward*math.Pi))
	a.isLunging = a.isLunging || outward > 0 && homeward < 1
	a.isStriking = a.isStriking || outward > 0.55 && homeward < 0.25
}

// strikingPlace returns where an attacker's feet are when its blow lands. A shield keeps it further off, and a miss
// carries it past.
func (f *Frame) strikingPlace(attacker, target *actor, outcome anim.Outcome) scene.Point {
	direction := attacker.directionTo(target)
	point := target.home.Feet.X - direction*target.home.body().W*0.12
	switch {
	case outcome.IsMiss():
		point = target.home.Feet.X + direction*target.home.body().W*0.9
	case outcome.Failure != "":
		point = f.guardPoint(target, -direction).X
	}
	x := point - direction*bodySizes[attacker.being.Kind].reach*attacker.home.Scale
	return scene.Point{X: x, Y: target.home.Feet.Y + 2}
}

// poseMonster leans and squashes a monster's picture as it breathes, arrives, attacks, is hit and falls.
func (f *Frame) poseMonster(a *actor, placement puppet.Placement, idleTime float64) {
	const recoilTime = 0.4
	id := a.being.ID
	lean, squash, size := 0.7*math.Sin(idleTime*1.3), 0.014*math.Sin(idleTime*2.4), 1.0
	for _, beat := range f.beats {
		approach := scene.Progress(f.now, beat.Launch, beat.Impact-beat.Launch)
		switch {
		case beat.Kind == anim.Attack && beat.Actor == id:
			crouch := scene.Progress(f.now, beat.Start, beat.Launch-beat.Start) * (1 - approach)
			lean += 7*math.Sin(approach*math.Pi) - 9*crouch
			squash += 0.1 * crouch
		case (beat.Kind == anim.Arrival || beat.Kind == anim.Rise) && beat.Target == id:
			size = mix(0.3, 1, scene.Overshoot(approach))
			squash -= 0.25 * (1 - approach)
			a.opacity = min(1, 2.5*approach)
		case beat.Kind == anim.Fall && beat.Target == id:
			lean -= 78 * scene.EaseIn(approach)
			placement.Feet.Y -= a.home.body().W * 0.16 * scene.EaseIn(approach) // It lies on the floor, not in it.
			a.opacity = 1 - scene.Progress(f.now, beat.Impact, (beat.End-beat.Impact)*0.7)
		case beat.Outcome.Being == id && beat.Outcome.HPChange < 0 && f.now >= beat.Impact:
			t := scene.Progress(f.now, beat.Impact, recoilTime)
			recoil := (1 - t) * math.Cos(t*5)
			lean -= 13 * recoil
			squash += 0.08 * recoil
		}
	}
	a.transform = placement.Transform().Rotate(lean).Scale(size*(1+squash/2), size*(1-squash))
}
