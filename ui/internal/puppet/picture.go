package puppet

import (
	"math"

	"spellcast/internal/media/art"
)

// A stance is how a single picture, which has no joints, imitates a pose.
type stance struct {
	// lean is the forward tilt about the feet, in degrees.
	lean float64
	// squash is how much lower, and so wider, the picture is than usual, as a share of its height.
	squash float64
	// forward is how far the feet have moved, in canvas units.
	forward float64
}

// stances holds the stance for each pose. The idle pose has the zero stance.
var stances = map[string]stance{
	art.PoseWeary:     {lean: 5, squash: 0.07},
	art.PoseGather:    {lean: -3, squash: 0.1},
	art.PoseShow:      {squash: -0.05},
	art.PoseShow2:     {squash: -0.05},
	art.PoseWindUp:    {lean: -9, squash: 0.06, forward: -15},
	art.PoseCast:      {lean: 10, squash: -0.04, forward: 30},
	art.PoseCastRight: {lean: 10, squash: -0.04, forward: 30},
	art.PoseClap:      {lean: 4, squash: -0.07},
	art.PoseStab:      {lean: 14, forward: 50},
	art.PoseStabRight: {lean: 14, forward: 50},
	art.PoseHit:       {lean: -14, squash: 0.08, forward: -25},
	art.PoseBuckle:    {lean: 8, squash: 0.16},
	art.PoseFallen:    {lean: -12, squash: 0.42},
	art.PoseSurrender: {lean: 9, squash: 0.14},
	art.PoseVictory:   {squash: -0.08},
}

// pictureLandmarks says where a single picture's landmarks are taken to be, in canvas units from its feet. The palms
// are beside the picture, where its gestures are shown.
var pictureLandmarks = map[string]art.Point{
	art.LandmarkEyes:      {X: 0, Y: -285},
	art.LandmarkChest:     {X: 0, Y: -250},
	art.LandmarkLeftPalm:  {X: 290, Y: -400},
	art.LandmarkRightPalm: {X: -290, Y: -400},
}

// pictureTransform returns the lean and the squash of a single picture that faces right, about its feet.
func pictureTransform(act *Act) art.Matrix {
	s := stances[act.poseName(art.PoseIdle)]
	for _, key := range act.Track.activeAt(act.Time) {
		target, weight := stances[act.poseName(key.Pose)], key.weight(act.Time)
		if key.Pose == art.PoseVictory {
			target.squash += 0.12 * act.cheer()
		}
		s.lean += (target.lean - s.lean) * weight
		s.squash += (target.squash - s.squash) * weight
		s.forward += (target.forward - s.forward) * weight
	}
	s.squash += 0.012 * act.breath(0) * act.liveliness()
	// The picture is sheared, not turned, so that its bottom edge stays on the floor.
	leaning := art.Matrix{A: 1, C: -math.Tan(s.lean * math.Pi / 180), D: 1, X: s.forward}
	return leaning.Scale(1+s.squash/2, 1-s.squash)
}
