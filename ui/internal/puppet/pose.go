package puppet

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/media/art"
)

// An Act is everything that decides a wizard's pose at one instant.
type Act struct {
	Track Track
	// Time is the time on the track.
	Time float64
	// IdleTime drives breathing and swaying, which stop while it stays the same. It is in seconds.
	IdleTime float64
	// IsWeary makes the wizard sag whenever he would be idle.
	IsWeary bool
}

// IdleOffset returns the seconds to add to a being's idle time, so that no two beings breathe in step.
func IdleOffset(being duel.ID) float64 { return 0.83 * float64(being) }

// poseName returns the pose that the wizard takes when a key names the given one.
func (a *Act) poseName(name string) string {
	if name == art.PoseIdle && a.IsWeary {
		return art.PoseWeary
	}
	return name
}

// breath returns the depth of the wizard's breath, from -1 to 1, as it was a number of seconds ago.
func (a *Act) breath(secondsAgo float64) float64 {
	period := 3.4
	if a.IsWeary {
		period = 1.9
	}
	return math.Sin((a.IdleTime - secondsAgo) * 2 * math.Pi / period)
}

// cheer runs from 0 to 1 and back as a winner moves between his two poses.
func (a *Act) cheer() float64 {
	const period = 1.1
	return 0.5 - 0.5*math.Cos(a.IdleTime*2*math.Pi/period)
}

// liveliness returns 1 while the wizard breathes, and falls to 0 as he falls.
func (a *Act) liveliness() float64 {
	liveliness := 1.0
	for _, key := range a.Track.activeAt(a.Time) {
		target := 1.0
		if key.Pose == art.PoseFallen {
			target = 0
		}
		liveliness += (target - liveliness) * min(1, key.weight(a.Time))
	}
	return liveliness
}

// A poser works out the pose of one rig in one act.
type poser struct {
	rig *art.Rig
	act *Act
}

// pose returns the finished pose: the keys blended, with loose parts lagging and the wizard breathing.
func (p poser) pose() art.Pose {
	pose := p.blendKeys(p.act.Time)
	p.addLag(pose)
	p.addBreath(pose)
	return pose
}

// blendKeys returns the pose that the keys alone give at a time.
func (p poser) blendKeys(now float64) art.Pose {
	pose := slices.Clone(p.rig.Pose(p.act.poseName(art.PoseIdle)))
	for _, key := range p.act.Track.activeAt(now) {
		pose.BlendTowards(p.keyPose(key), key.weight(now))
	}
	return pose
}

// keyPose returns the pose of one key, with the key's gestures in the hands.
func (p poser) keyPose(key Key) art.Pose {
	pose := slices.Clone(p.rig.Pose(p.act.poseName(key.Pose)))
	if second, ok := p.rig.Poses[art.PoseVictory2]; ok && key.Pose == art.PoseVictory {
		pose.BlendTowards(second, p.act.cheer())
	}
	if key.Hands != nil {
		p.setGesture(pose, art.PartLeftHand, art.PartRightHand, key.Hands.Left)
		p.setGesture(pose, art.PartRightHand, art.PartLeftHand, key.Hands.Right)
	}
	return pose
}

// setGesture gives a hand the picture of a gesture. A hand that does nothing stays down, with its arm as in the idle
// pose. A gesture that the viewer cannot see is raised like any other, but with the hand at rest.
func (p poser) setGesture(pose art.Pose, handName, otherHandName string, gesture duel.Gesture) {
	hand := p.rig.PartIndex(handName)
	if gesture == duel.Nothing {
		idle := p.rig.Pose(art.PoseIdle)
		otherHand := p.rig.PartIndex(otherHandName)
		for part := hand; part >= 0 && !p.carries(part, otherHand); part = p.rig.Parts[part].Parent {
			pose[part] = idle[part]
		}
	}
	suffix, ok := p.rig.Hands[gesture.String()]
	if !ok {
		suffix, ok = p.rig.Hands["rest"]
	}
	if ok {
		pose[hand].Picture = handName + "-" + suffix
	}
}

// carries reports whether a part is another part, or one of its ancestors.
func (p poser) carries(part, other int) bool {
	for ; other >= 0; other = p.rig.Parts[other].Parent {
		if other == part {
			return true
		}
	}
	return false
}

// lagTaps approximate a damped spring. A loose part is pulled towards the direction that it had so many seconds ago,
// and the negative weight makes it swing past its place before it settles.
var lagTaps = []struct{ secondsAgo, weight float64 }{{0.06, 0.7}, {0.14, 0.6}, {0.3, -0.45}}

// addLag makes cloaks, hair and hats trail behind a movement and swing on after it.
func (p poser) addLag(pose art.Pose) {
	if p.act.Track.isStillSince(p.act.Time, lagTaps[len(lagTaps)-1].secondsAgo) {
		return
	}
	swings := make([]float64, len(pose))
	for _, tap := range lagTaps {
		earlier := p.blendKeys(max(0, p.act.Time-tap.secondsAgo))
		for i, part := range p.rig.Parts {
			if part.Lag > 0 {
				swings[i] += part.Lag * tap.weight * (p.direction(earlier, i) - p.direction(pose, i))
			}
		}
	}
	for i, swing := range swings {
		pose[i].Angle += swing
	}
}

// direction returns the angle of a part on the screen, in degrees.
func (p poser) direction(pose art.Pose, part int) float64 {
	angle := 0.0
	for ; part >= 0; part = p.rig.Parts[part].Parent {
		angle += pose[part].Angle
	}
	return angle
}

// addBreath lifts the chest, and lets the head, the hands and the loose parts follow a moment later.
func (p poser) addBreath(pose art.Pose) {
	depth := p.act.liveliness()
	for i, part := range p.rig.Parts {
		joint := &pose[i]
		switch part.Name {
		case art.PartBody:
			joint.Move.Y -= 4 * depth * p.act.breath(0)
			joint.Angle -= 0.8 * depth * p.act.breath(0)
		case art.PartHead:
			joint.Angle += 1.2 * depth * p.act.breath(0.3)
		case art.PartLeftHand, art.PartRightHand:
			joint.Angle += 4 * depth * p.act.breath(0.5)
		default:
			joint.Angle += 3 * part.Lag * depth * p.act.breath(0.7)
		}
	}
}
