package art

import (
	"math"
	"slices"
)

// The poses that the stage asks a rig for. A rig must have PoseIdle, which stands in for any other that it lacks.
const (
	PoseIdle      = "idle"
	PoseWeary     = "weary"
	PoseGather    = "gather"
	PoseShow      = "show"
	PoseShow2     = "show-2"
	PoseWindUp    = "wind-up"
	PoseCast      = "cast"
	PoseCastRight = "cast-r"
	PoseClap      = "clap"
	PoseStab      = "stab"
	PoseStabRight = "stab-r"
	PoseHit       = "hit"
	PoseBuckle    = "buckle"
	PoseFallen    = "fallen"
	PoseSurrender = "surrender"
	PoseVictory   = "victory"
	PoseVictory2  = "victory-2"
)

// PoseNames lists every pose that the stage asks for.
var PoseNames = []string{
	PoseIdle, PoseWeary, PoseGather, PoseShow, PoseShow2, PoseWindUp, PoseCast, PoseCastRight, PoseClap, PoseStab,
	PoseStabRight, PoseHit, PoseBuckle, PoseFallen, PoseSurrender, PoseVictory, PoseVictory2,
}

// The parts that the stage looks for by name. A rig must have the two hands.
const (
	PartBody      = "body"
	PartHead      = "head"
	PartLeftHand  = "hand-l"
	PartRightHand = "hand-r"
)

// The landmarks that the stage looks for. A rig need have none: see [Rig.Landmark].
const (
	LandmarkEyes      = "eyes"
	LandmarkChest     = "chest"
	LandmarkLeftPalm  = "palm-l"
	LandmarkRightPalm = "palm-r"
)

// A Rig is the skeleton of a puppet, with its key poses. The puppet faces right.
type Rig struct {
	// Canvas is the size of the canvas that every part is drawn on, and Feet is the point of it that touches the floor.
	Canvas, Feet Point
	// Parts lists each part after its parent.
	Parts []Part
	// DrawOrder holds the indexes of the parts, from the back to the front.
	DrawOrder []int
	// Hands maps "rest", and the letter of each gesture, to the end of the name of a hand's picture. For example, "P"
	// maps to "palm" if the left hand's picture of that gesture is "hand-l-palm". The stab's letter is K.
	Hands     map[string]string
	Landmarks map[string]Landmark
	Poses     map[string]Pose
}

// A Part is one piece of a puppet.
type Part struct {
	Name string
	// Parent is the index of the part that this one is attached to, or -1.
	Parent int
	// Pivot is the point of the canvas about which the part turns.
	Pivot Point
	// Lag is how loosely the part follows its parent, from 0 for a rigid part to 1 for a cloak.
	Lag float64
}

// A Landmark is a point that moves with a part.
type Landmark struct {
	// Part is the index of the part.
	Part int
	At   Point
}

// A Pose holds a joint for each part of a rig, at the same index.
type Pose []Joint

// A Joint says how one part lies in a pose.
type Joint struct {
	// Angle is the clockwise turn from the parent's direction, in degrees. It is clockwise on the screen even if the
	// parent is flipped, so that two poses can be blended whichever of their parts are flipped.
	Angle float64
	// Move displaces the pivot, along the parent's axes.
	Move Point
	// IsFlipped is true if the picture is turned upside down about its pivot before it is rotated.
	IsFlipped bool
	// Picture is the name of the sprite to draw.
	Picture string
}

// A KeyJoint is a joint as a rig's file gives it. The part is mirrored from left to right if IsMirrored is true and
// then turned, and its children inherit both.
type KeyJoint struct {
	Angle      float64
	Move       Point
	IsMirrored bool
	Picture    string
}

// NewPose converts a key joint for each part into a pose.
func (r *Rig) NewPose(keys []KeyJoint) Pose {
	pose := make(Pose, len(keys))
	for i, key := range keys {
		joint := Joint{Angle: key.Angle, Move: key.Move, IsFlipped: key.IsMirrored, Picture: key.Picture}
		if key.IsMirrored { // A mirror from left to right is a flip and half a turn.
			joint.Angle = math.Remainder(joint.Angle+180, 360)
		}
		if parent := r.Parts[i].Parent; parent >= 0 && pose[parent].IsFlipped {
			joint.Angle = -joint.Angle
			joint.IsFlipped = !joint.IsFlipped
		}
		pose[i] = joint
	}
	return pose
}

// Pose returns the pose with that name, or else the idle pose. The caller must not change it.
func (r *Rig) Pose(name string) Pose {
	if pose, ok := r.Poses[name]; ok {
		return pose
	}
	return r.Poses[PoseIdle]
}

// PartIndex returns the index of the part with that name, or -1.
func (r *Rig) PartIndex(name string) int {
	return slices.IndexFunc(r.Parts, func(part Part) bool { return part.Name == name })
}

// landmarkParts gives the part whose pivot stands in for each landmark that a rig lacks.
var landmarkParts = map[string]string{
	LandmarkEyes:      PartHead,
	LandmarkChest:     PartBody,
	LandmarkLeftPalm:  PartLeftHand,
	LandmarkRightPalm: PartRightHand,
}

// Landmark returns the landmark with that name. If the rig has none, it returns the pivot of the head, the body or the
// hand, and failing that the pivot of the first part.
func (r *Rig) Landmark(name string) Landmark {
	if landmark, ok := r.Landmarks[name]; ok {
		return landmark
	}
	part := max(0, r.PartIndex(landmarkParts[name]))
	return Landmark{Part: part, At: r.Parts[part].Pivot}
}

// BlendTowards moves the pose towards another in place, where t is 0 for no change and 1 for the other pose. A t beyond
// that range overshoots. Pictures and flips cannot be blended, and change half way.
func (p Pose) BlendTowards(other Pose, t float64) {
	for i, target := range other {
		joint := &p[i]
		joint.Angle += (target.Angle - joint.Angle) * t
		joint.Move.X += (target.Move.X - joint.Move.X) * t
		joint.Move.Y += (target.Move.Y - joint.Move.Y) * t
		if t >= 0.5 {
			joint.IsFlipped = target.IsFlipped
			joint.Picture = target.Picture
		}
	}
}

// Transforms returns a matrix for each part, which maps the canvas to where the part lies in a pose. The origin of the
// result is at the puppet's feet.
func (r *Rig) Transforms(pose Pose) []Matrix {
	transforms := make([]Matrix, len(r.Parts))
	angles := make([]float64, len(r.Parts))
	for i, part := range r.Parts {
		joint := pose[i]
		parent := Translation(-r.Feet.X, -r.Feet.Y)
		angles[i] = joint.Angle
		if part.Parent >= 0 {
			parent = transforms[part.Parent]
			angles[i] += angles[part.Parent]
		}
		pivot := parent.Apply(Point{X: part.Pivot.X + joint.Move.X, Y: part.Pivot.Y + joint.Move.Y})
		transform := Translation(pivot.X, pivot.Y).Rotate(angles[i])
		if joint.IsFlipped {
			transform = transform.Scale(1, -1)
		}
		transforms[i] = transform.Translate(-part.Pivot.X, -part.Pivot.Y)
	}
	return transforms
}
