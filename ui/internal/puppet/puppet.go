package puppet

import (
	"spellcast/internal/media/art"
	"spellcast/ui/internal/scene"
)

// A Placement says where a figure stands.
type Placement struct {
	Feet scene.Point
	// Scale is the number of points to a canvas unit.
	Scale float64
	// Facing is 1 for right and -1 for left. A value in between shows the figure turning round.
	Facing float64
}

// Transform returns the transform from canvas units, measured from the feet of a figure that faces right, to the
// window.
func (p Placement) Transform() art.Matrix { return scene.At(p.Feet).Scale(p.Scale*p.Facing, p.Scale) }

// A Puppet is a figure in one pose, at one place.
type Puppet struct {
	figure *art.Figure
	// parts and pose are nil for a single picture.
	parts *art.Sheet
	pose  art.Pose
	// transforms maps each part's canvas to the window. A single picture has one, which starts from its feet.
	transforms []art.Matrix
}

// New poses a figure.
func New(figure *art.Figure, act Act, placement Placement) Puppet {
	if figure.Rig == nil {
		return Puppet{figure: figure, transforms: []art.Matrix{placement.Transform().Times(pictureTransform(&act))}}
	}
	pose := poser{rig: figure.Rig, act: &act}.pose()
	transforms := figure.Rig.Transforms(pose)
	for i := range transforms {
		transforms[i] = placement.Transform().Times(transforms[i])
	}
	return Puppet{figure: figure, parts: figure.Parts, pose: pose, transforms: transforms}
}

// LimitToCurrentPose has only the pictures of the present pose rasterised. Call it for a figure that never changes its
// pose.
func (p *Puppet) LimitToCurrentPose() {
	if p.pose == nil {
		return
	}
	pictures := make([]string, len(p.pose))
	for i, joint := range p.pose {
		pictures[i] = joint.Picture
	}
	p.parts = p.figure.Parts.Subset(pictures...)
}

// HasHands reports whether the figure can make gestures itself, which a single picture cannot.
func (p *Puppet) HasHands() bool { return p.pose != nil }

// Draw adds the figure's parts to a scene, displaced by an offset in points.
func (p *Puppet) Draw(s *scene.Scene, offset scene.Point, paint scene.Paint) {
	shift := scene.At(offset)
	if p.pose == nil {
		s.Sprite(p.figure.Picture, Unmirrored(shift.Times(p.transforms[0])), paint)
		return
	}
	for _, part := range p.figure.Rig.DrawOrder {
		s.Sprite(p.parts.Sprite(p.pose[part].Picture), shift.Times(p.transforms[part]), paint)
	}
}

// Unmirrored returns a transform that leans and squashes a picture as the given one does, but never mirrors it. A
// theme's single picture may face any way, or have letters on it.
func Unmirrored(transform art.Matrix) art.Matrix {
	if transform.A*transform.D-transform.B*transform.C < 0 {
		return transform.Scale(-1, 1)
	}
	return transform
}

// Attachment returns the transform for a sprite that is fixed to a landmark, and so moves and turns with its part.
func (p *Puppet) Attachment(landmarkName string) art.Matrix {
	if p.pose == nil {
		at := pictureLandmarks[landmarkName]
		return p.transforms[0].Translate(at.X, at.Y)
	}
	landmark := p.figure.Rig.Landmark(landmarkName)
	return p.transforms[landmark.Part].Translate(landmark.At.X, landmark.At.Y)
}

// Landmark returns where in the window a landmark is.
func (p *Puppet) Landmark(name string) scene.Point {
	return scene.Point(p.Attachment(name).Apply(art.Point{}))
}

// Wrist returns where in the window a hand, which is one of the rig's parts, joins its arm. A single picture has no
// wrists, so the result is then the place beside it where that hand's gestures are shown.
func (p *Puppet) Wrist(handPart, palmLandmark string) scene.Point {
	if p.pose == nil {
		return p.Landmark(palmLandmark)
	}
	part := p.figure.Rig.PartIndex(handPart)
	return scene.Point(p.transforms[part].Apply(p.figure.Rig.Parts[part].Pivot))
}
