package art

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"
)

func isNear(a, b Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-9 }

func TestAMatrixDoesItsLastStepFirst(t *testing.T) {
	origin := Translation(0, 0)
	for name, test := range map[string]struct {
		m    Matrix
		want Point
	}{
		"a turn is clockwise on the screen": {m: origin.Rotate(90), want: Point{X: -1, Y: 2}},
		"turned and then moved":             {m: Translation(10, 20).Rotate(90), want: Point{X: 9, Y: 22}},
		"moved and then turned":             {m: origin.Rotate(90).Translate(10, 20), want: Point{X: -21, Y: 12}},
		"mirrored and then turned":          {m: origin.Rotate(90).Scale(-3, 1), want: Point{X: -1, Y: -6}},
	} {
		if got := test.m.Apply(Point{X: 2, Y: 1}); !isNear(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

// armRig returns a rig that is a chain of three parts.
func armRig() *Rig {
	return &Rig{
		Feet: Point{X: 40, Y: 90},
		Parts: []Part{
			{Name: PartBody, Parent: -1, Pivot: Point{X: 40, Y: 60}},
			{Name: "arm", Parent: 0, Pivot: Point{X: 50, Y: 30}},
			{Name: PartLeftHand, Parent: 1, Pivot: Point{X: 75, Y: 35}},
		},
	}
}

func TestTransformsNestAsTheRigsFileSays(t *testing.T) {
	rig := armRig()
	for mirrored := range 1 << len(rig.Parts) {
		keys := []KeyJoint{
			{Angle: 17, Move: Point{X: 3, Y: -4}},
			{Angle: -130, Move: Point{X: -5, Y: 6}},
			{Angle: 200, Move: Point{X: 7, Y: 8}},
		}
		for i := range keys {
			keys[i].IsMirrored = mirrored&(1<<i) != 0
		}
		got := rig.Transforms(rig.NewPose(keys))
		want := Translation(-rig.Feet.X, -rig.Feet.Y)
		for i, key := range keys {
			pivot := rig.Parts[i].Pivot
			want = want.Translate(key.Move.X, key.Move.Y).Translate(pivot.X, pivot.Y).Rotate(key.Angle)
			if key.IsMirrored {
				want = want.Scale(-1, 1)
			}
			want = want.Translate(-pivot.X, -pivot.Y)
			for _, p := range []Point{{}, {X: 1}, {Y: 1}} {
				if !isNear(got[i].Apply(p), want.Apply(p)) {
					t.Errorf("with the parts %03b mirrored, part %d has %v, want %v", mirrored, i, got[i], want)
				}
			}
		}
	}
}

func TestBlendingMovesJointsAndSwapsPicturesHalfWay(t *testing.T) {
	target := Pose{{Angle: 30, Move: Point{X: 8, Y: -8}, IsFlipped: true, Picture: "open"}}
	for share, want := range map[float64]Joint{
		0.25: {Angle: 15, Move: Point{X: 2, Y: -2}, Picture: "shut"},
		0.5:  {Angle: 20, Move: Point{X: 4, Y: -4}, IsFlipped: true, Picture: "open"},
		1.5:  {Angle: 40, Move: Point{X: 12, Y: -12}, IsFlipped: true, Picture: "open"},
	} {
		pose := Pose{{Angle: 10, Picture: "shut"}}
		pose.BlendTowards(target, share)
		if pose[0] != want {
			t.Errorf("at %v, got %v, want %v", share, pose[0], want)
		}
	}
}

func TestARigStandsInForWhatItLacks(t *testing.T) {
	rig := armRig()
	rig.Poses = map[string]Pose{PoseIdle: {{Picture: "idle"}}}
	if got := rig.Pose(PoseCast); got[0].Picture != "idle" {
		t.Errorf("the missing pose is %v", got)
	}
	for name, part := range map[string]int{LandmarkLeftPalm: 2, LandmarkEyes: 0} {
		if got := rig.Landmark(name); got != (Landmark{Part: part, At: rig.Parts[part].Pivot}) {
			t.Errorf("the missing landmark %s is %v", name, got)
		}
	}
}

func TestRasteriseCropsButKeepsThePosition(t *testing.T) {
	visible := image.Rect(3, 5, 9, 6)
	sprite := new(Sheet).Add("bar", Point{X: 40, Y: 21}, Point{}, func(dst *image.RGBA, _ image.Rectangle) {
		draw.Draw(dst, visible, image.NewUniform(color.White), image.Point{}, draw.Over)
	})
	img, scale := sprite.Rasterise(0.5)
	if img.Rect != visible || !img.Opaque() || !isNear(scale, Point{X: 0.5, Y: 11.0 / 21}) {
		t.Errorf("got the bounds %v at the scale %v", img.Rect, scale)
	}
	visible = image.Rectangle{}
	if img, _ := sprite.Rasterise(0.5); !img.Rect.Empty() {
		t.Errorf("a blank sprite has the bounds %v", img.Rect)
	}
}
