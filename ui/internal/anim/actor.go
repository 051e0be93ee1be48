package anim

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
)

// These times are in seconds.
const (
	// recoveryTime is how long a wizard takes to return from an action to his stance.
	recoveryTime = 0.28
	// settleTime is how long cloaks and hats go on swinging after a wizard has stopped.
	settleTime = 0.15
)

// An actor writes the keys of one wizard's puppet.
type actor struct {
	track puppet.Track
	// hands holds the gestures that the wizard is showing, or is nil while his hands are down.
	hands *duel.Gestures
	// raisedHands lists when the wizard shows which gestures.
	raisedHands []raisedHands
	// isDown is true once the wizard has fallen or surrendered, so that nothing but Raise Dead moves him.
	isDown bool
	// busyUntil is when the latest cast or recoil has been held for long enough.
	busyUntil float64
}

// raisedHands is the time for which a wizard shows a pair of gestures. until is infinite if the set has not ended.
type raisedHands struct {
	gestures    duel.Gestures
	from, until float64
}

// settle forgets the times of the keys, and keeps the wizard as they left him.
func (a *actor) settle() {
	a.track.Settle()
	a.busyUntil = 0
	a.raisedHands = slices.DeleteFunc(a.raisedHands, func(r raisedHands) bool { return !math.IsInf(r.until, 1) })
	for i := range a.raisedHands {
		a.raisedHands[i].from = 0
	}
}

// move adds a key in which the hands go on showing their gestures.
func (a *actor) move(pose string, start, duration float64, easing scene.Easing) {
	a.track.Add(puppet.Key{Start: start, Duration: duration, Easing: easing, Pose: pose, Hands: a.hands})
}

// stance returns the pose that the wizard returns to after an action.
func (a *actor) stance() string {
	switch {
	case a.hands == nil:
		return art.PoseIdle
	case a.hands.Left == duel.Clap && a.hands.Right == duel.Clap:
		return art.PoseClap
	case a.hands.Left == duel.Snap, a.hands.Left == duel.Wave, a.hands.Left == duel.Knife:
		return art.PoseShow2
	default:
		return art.PoseShow
	}
}

// returnToStance ends an action at a time.
func (a *actor) returnToStance(start float64) {
	a.busyUntil = start
	a.move(a.stance(), start, recoveryTime, nil)
}

// show has the wizard gather himself, and then throw up both hands in their gestures.
func (a *actor) show(gestures duel.Gestures, reveal *Beat) {
	const followThrough = 0.14
	a.track.Add(puppet.Key{Start: reveal.Start, Duration: reveal.Launch - reveal.Start, Pose: art.PoseGather})
	a.hands = &gestures
	a.raisedHands = append(a.raisedHands, raisedHands{gestures: gestures, from: reveal.Impact, until: math.Inf(1)})
	a.move(a.stance(), reveal.Launch, reveal.Impact-reveal.Launch+followThrough, scene.Overshoot)
}

// cast has the wizard draw back, and then thrust out the hand that casts or stabs.
func (a *actor) cast(beat *Beat) {
	const thrustTime, holdTime = 0.2, 0.12
	if a.isDown {
		return
	}
	// The thrust begins early, so that the arm is out when the spell leaves it.
	thrust := beat.Launch - thrustTime/3
	windUp := art.PoseWindUp
	if a.stance() == art.PoseClap { // Clapping hands stay together.
		windUp = art.PoseGather
	}
	a.move(windUp, beat.Start, thrust-beat.Start, scene.EaseOut)
	a.move(a.castingPose(beat), thrust, thrustTime, scene.Overshoot)
	a.returnToStance(max(beat.Impact, thrust+thrustTime) + holdTime)
}

func (a *actor) castingPose(beat *Beat) string {
	switch {
	case beat.Spell == duel.Stab && beat.Hand == duel.Right:
		return art.PoseStabRight
	case beat.Spell == duel.Stab:
		return art.PoseStab
	case a.stance() == art.PoseClap:
		return art.PoseClap
	case beat.Hand == duel.Right && beat.Target != beat.Actor:
		return art.PoseCastRight
	default:
		return art.PoseCast
	}
}

// isPainful reports whether the being that a beat reaches recoils from it.
func isPainful(beat *Beat) bool {
	isCurse := beat.Kind == Cast && spells.IsOffensive(beat.Spell) && !spells.IsStorm(beat.Spell)
	return beat.Outcome.HPChange < 0 || isCurse && beat.Outcome.Failure == ""
}

// recoil has the wizard thrown back by a blow.
func (a *actor) recoil(beat *Beat) {
	const throwTime, holdTime = 0.08, 0.16
	if a.isDown {
		return
	}
	a.move(art.PoseHit, beat.Impact, throwTime, scene.EaseOut)
	a.returnToStance(beat.Impact + throwTime + holdTime)
}

// fall has the wizard sink to his knees and drop, or bow if he surrenders.
func (a *actor) fall(beat *Beat, state duel.State) {
	a.dropHands(beat.Start)
	a.isDown = true
	if state == duel.Surrendered {
		a.move(art.PoseSurrender, beat.Start, beat.Impact-beat.Start, nil)
		return
	}
	a.move(art.PoseBuckle, beat.Start, beat.Launch-beat.Start, scene.EaseOut)
	a.move(art.PoseFallen, beat.Launch, beat.Impact-beat.Launch, scene.EaseIn)
}

// rise has a dead wizard get up again.
func (a *actor) rise(beat *Beat) {
	half := (beat.Impact - beat.Start) / 2
	a.isDown = false
	a.move(art.PoseBuckle, beat.Start, half, nil)
	a.move(art.PoseIdle, beat.Start+half, half+settleTime, scene.Overshoot)
}

// dropHands ends the showing of gestures at a time.
func (a *actor) dropHands(at float64) {
	if a.hands != nil {
		a.hands = nil
		a.raisedHands[len(a.raisedHands)-1].until = at
	}
}

// lowerHands has a wizard who is showing gestures become idle, from a time on. It returns when he is still, or 0 if he
// had no need to move.
func (a *actor) lowerHands(start float64) (still float64) {
	if a.hands == nil {
		return 0
	}
	start = max(start, a.busyUntil)
	a.dropHands(start)
	a.move(art.PoseIdle, start, recoveryTime, nil)
	return start + recoveryTime + settleTime
}

// celebrate has the wizard crouch, and then throw up his arms.
func (a *actor) celebrate(start float64) {
	const crouchTime, leapTime = 0.18, 0.35
	a.dropHands(start)
	a.move(art.PoseGather, start, crouchTime, nil)
	a.move(art.PoseVictory, start+crouchTime, leapTime, scene.Overshoot)
}
