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

// A trackWriter writes the keys of one wizard's puppet.
type trackWriter struct {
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
func (w *trackWriter) settle() {
	w.track.Settle()
	w.busyUntil = 0
	w.raisedHands = slices.DeleteFunc(w.raisedHands, func(r raisedHands) bool { return !math.IsInf(r.until, 1) })
	for i := range w.raisedHands {
		w.raisedHands[i].from = 0
	}
}

// move adds a key in which the hands go on showing their gestures.
func (w *trackWriter) move(pose string, start, duration float64, easing scene.Easing) {
	w.track.Add(puppet.Key{Start: start, Duration: duration, Easing: easing, Pose: pose, Hands: w.hands})
}

// stance returns the pose that the wizard returns to after an action.
func (w *trackWriter) stance() string {
	switch {
	case w.hands == nil:
		return art.PoseIdle
	case w.hands.Left == duel.Clap && w.hands.Right == duel.Clap:
		return art.PoseClap
	case w.hands.Left == duel.Snap, w.hands.Left == duel.Wave, w.hands.Left == duel.Knife:
		return art.PoseShow2
	default:
		return art.PoseShow
	}
}

// returnToStance ends an action at a time.
func (w *trackWriter) returnToStance(start float64) {
	w.busyUntil = start
	w.move(w.stance(), start, recoveryTime, nil)
}

// show has the wizard gather himself, and then throw up both hands in their gestures.
func (w *trackWriter) show(gestures duel.Gestures, reveal *Beat) {
	const followThrough = 0.14
	w.track.Add(puppet.Key{Start: reveal.Start, Duration: reveal.Launch - reveal.Start, Pose: art.PoseGather})
	w.hands = &gestures
	w.raisedHands = append(w.raisedHands, raisedHands{gestures: gestures, from: reveal.Impact, until: math.Inf(1)})
	w.move(w.stance(), reveal.Launch, reveal.Impact-reveal.Launch+followThrough, scene.Overshoot)
}

// cast has the wizard draw back, and then thrust out the hand that casts or stabs.
func (w *trackWriter) cast(beat *Beat) {
	const thrustTime, holdTime = 0.2, 0.12
	if w.isDown {
		return
	}
	// The thrust begins early, so that the arm is out when the spell leaves it.
	thrust := beat.Launch - thrustTime/3
	windUp := art.PoseWindUp
	if w.stance() == art.PoseClap { // Clapping hands stay together.
		windUp = art.PoseGather
	}
	w.move(windUp, beat.Start, thrust-beat.Start, scene.EaseOut)
	w.move(w.castingPose(beat), thrust, thrustTime, scene.Overshoot)
	w.returnToStance(max(beat.Impact, thrust+thrustTime) + holdTime)
}

func (w *trackWriter) castingPose(beat *Beat) string {
	switch {
	case beat.Spell == duel.Stab && beat.Hand == duel.Right:
		return art.PoseStabRight
	case beat.Spell == duel.Stab:
		return art.PoseStab
	case w.stance() == art.PoseClap:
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
func (w *trackWriter) recoil(beat *Beat) {
	const throwTime, holdTime = 0.08, 0.16
	if w.isDown {
		return
	}
	w.move(art.PoseHit, beat.Impact, throwTime, scene.EaseOut)
	w.returnToStance(beat.Impact + throwTime + holdTime)
}

// fall has the wizard sink to his knees and drop, or bow if he surrenders.
func (w *trackWriter) fall(beat *Beat, state duel.State) {
	w.dropHands(beat.Start)
	w.isDown = true
	if state == duel.Surrendered {
		w.move(art.PoseSurrender, beat.Start, beat.Impact-beat.Start, nil)
		return
	}
	w.move(art.PoseBuckle, beat.Start, beat.Launch-beat.Start, scene.EaseOut)
	w.move(art.PoseFallen, beat.Launch, beat.Impact-beat.Launch, scene.EaseIn)
}

// rise has a dead wizard get up again.
func (w *trackWriter) rise(beat *Beat) {
	half := (beat.Impact - beat.Start) / 2
	w.isDown = false
	w.move(art.PoseBuckle, beat.Start, half, nil)
	w.move(art.PoseIdle, beat.Start+half, half+settleTime, scene.Overshoot)
}

// dropHands ends the showing of gestures at a time.
func (w *trackWriter) dropHands(at float64) {
	if w.hands != nil {
		w.hands = nil
		w.raisedHands[len(w.raisedHands)-1].until = at
	}
}

// lowerHands has a wizard who is showing gestures become idle, from a time on. It returns when he is still, or 0 if he
// had no need to move.
func (w *trackWriter) lowerHands(start float64) (still float64) {
	if w.hands == nil {
		return 0
	}
	start = max(start, w.busyUntil)
	w.dropHands(start)
	w.move(art.PoseIdle, start, recoveryTime, nil)
	return start + recoveryTime + settleTime
}

// celebrate has the wizard crouch, and then throw up his arms.
func (w *trackWriter) celebrate(start float64) {
	const crouchTime, leapTime = 0.18, 0.35
	w.dropHands(start)
	w.move(art.PoseGather, start, crouchTime, nil)
	w.move(art.PoseVictory, start+crouchTime, leapTime, scene.Overshoot)
}
