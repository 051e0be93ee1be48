package puppet_test

import (
	"math"
	"testing"

	"spellcast/internal/media/art"
	"spellcast/themes"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
)

// atOrigin places a figure so that points are canvas units.
var atOrigin = puppet.Placement{Scale: 1, Facing: 1}

// partsOf returns the transform of each of the default wizard's pictures in an act, by the picture's name.
func partsOf(act puppet.Act) map[string]art.Matrix {
	s := scene.Scene{Clip: scene.Point{}.Square(4000)}
	p := puppet.New(themes.Default().Art().Figures[0], act, atOrigin)
	p.Draw(&s, scene.Point{}, scene.Paint{Tint: scene.White, Resolution: 1})
	parts := map[string]art.Matrix{}
	for _, mark := range s.Marks {
		parts[mark.Sprite.Name] = mark.Transform
	}
	return parts
}

func angleOf(m art.Matrix) float64 { return math.Atan2(m.B, m.A) * 180 / math.Pi }

func TestACloakSwingsOnAfterTheBodyHasStopped(t *testing.T) {
	track := puppet.Track{{Start: 1, Duration: 0.1, Pose: art.PoseHit}}
	justAfter, settled := partsOf(puppet.Act{Track: track, Time: 1.12}), partsOf(puppet.Act{Track: track, Time: 3})
	if justAfter["body"] != settled["body"] {
		t.Error("the body is still moving")
	}
	for _, loose := range []string{"cloak", "hat"} {
		if math.Abs(angleOf(justAfter[loose])-angleOf(settled[loose])) < 0.5 {
			t.Errorf("the %s has stopped with the body", loose)
		}
	}
}

func TestHandsNeverJumpBetweenAnyTwoPoses(t *testing.T) {
	const steps, maxStep = 200, 20.0 // A whole swing of the arm is about 900 units.
	figure := themes.Default().Art().Figures[0]
	for _, from := range art.PoseNames {
		for _, to := range art.PoseNames {
			track := puppet.Track{{Pose: from}, {Start: 1, Duration: 1, Pose: to}}
			var last scene.Point
			for i := range steps + 1 {
				p := puppet.New(figure, puppet.Act{Track: track, Time: 1 + float64(i)/steps}, atOrigin)
				palm := p.Landmark(art.LandmarkRightPalm)
				if step := math.Hypot(palm.X-last.X, palm.Y-last.Y); i > 0 && step > maxStep {
					t.Fatalf("from %s to %s, the right hand jumps %.0f units in step %d", from, to, step, i)
				}
				last = palm
			}
		}
	}
}

func TestTheLivingBreatheAndTheDeadDoNot(t *testing.T) {
	for pose, isAlive := range map[string]bool{art.PoseIdle: true, art.PoseFallen: false} {
		track := puppet.Holding(pose, nil)
		before, after := partsOf(puppet.Act{Track: track}), partsOf(puppet.Act{Track: track, IdleTime: 0.8})
		if moves := before["body"] != after["body"]; moves != isAlive {
			t.Errorf("in the %s pose, the body moves: %v", pose, moves)
		}
	}
}

func TestAWearyWizardSags(t *testing.T) {
	eyes := func(isWeary bool) float64 {
		p := puppet.New(themes.Default().Art().Figures[0], puppet.Act{IsWeary: isWeary}, atOrigin)
		return p.Landmark(art.LandmarkEyes).Y
	}
	if eyes(true) < eyes(false)+20 {
		t.Errorf("his eyes are at %v, and at %v when he is well", eyes(true), eyes(false))
	}
}
