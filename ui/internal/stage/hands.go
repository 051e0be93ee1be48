package stage

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
)

// A shownHand is one hand of a wizard who is showing his gestures.
type shownHand struct {
	hand    duel.Hand
	gesture duel.Gesture
	palm    scene.Point
	// opacity runs from 0 to 1 as the gesture is revealed, and back as the hand is lowered.
	opacity float64
}

// shownHands returns the hands in which a wizard is showing a gesture. A hand that does nothing is left out.
func (f *Frame) shownHands(a *actor) []shownHand {
	if a.being.Kind != duel.Wizard {
		return nil
	}
	gestures, opacity := f.timeline.RaisedHands(a.being.ID)
	if opacity == 0 {
		return nil
	}
	var hands []shownHand
	for i, landmark := range []string{art.LandmarkLeftPalm, art.LandmarkRightPalm} {
		hand := duel.Left + duel.Hand(i)
		if gesture := gestures.Of(hand); gesture != duel.Nothing {
			hands = append(hands, shownHand{
				hand:    hand,
				gesture: gesture,
				palm:    a.puppet.Landmark(landmark),
				opacity: opacity,
			})
		}
	}
	return hands
}

// drawHandRings draws a ring in the colour of its gesture's tile behind each hand that a puppet is showing.
func (f *Frame) drawHandRings(a *actor) {
	for _, shown := range f.shownHands(a) {
		if shown.gesture == duel.Unseen || !a.puppet.HasHands() {
			continue
		}
		colour := gameui.GestureColour(f.gui.Colours, shown.gesture)
		f.gui.Shape(scene.Glow, shown.palm.Square(400*a.home.Scale), scene.Fade(colour, 0.85*shown.opacity))
		f.drawEffect(spriteUse{
			name:    "hand-ring",
			at:      shown.palm,
			size:    mix(1.9, 1, scene.EaseOut(shown.opacity)) * a.home.Scale / f.unit,
			opacity: shown.opacity,
			angle:   90*shown.opacity + 20*f.idleTime + 45*float64(shown.hand),
			tint:    colour,
		})
	}
}

// drawGestureTiles draws the letter of each gesture beside the hand that makes it, or fog over a hand that the viewer
// cannot see. A figure with no hands of its own has the whole tiles beside it.
func (f *Frame) drawGestureTiles(a *actor) {
	const minLetterSide, maxLetterSide, minTileSide = 13, 24, 20
	hands := f.shownHands(a)
	for i, shown := range hands {
		switch {
		case shown.gesture == duel.Unseen && a.puppet.HasHands():
			fog := shown.palm.Square(math.Round(300 * a.resolution))
			f.gui.Picture(narrate.GesturePicture(duel.Unseen, shown.hand), fog, scene.Fade(scene.White, shown.opacity))
		case shown.opacity < 0.5:
		case !a.puppet.HasHands():
			tile := shown.palm.Square(math.Round(max(minTileSide, 170*a.resolution))).Within(f.area.Inset(4, 4))
			gameui.DrawTile(f.gui, tile, shown.gesture, shown.hand)
		case i == 1 && shown.gesture == duel.Clap && hands[0].gesture == duel.Clap: // One letter serves for a clap.
		default:
			side := math.Round(max(minLetterSide, min(maxLetterSide, 68*a.resolution)))
			tile := shown.palm.Add(0, -118*a.home.Scale-side/2).Square(side).Within(f.area.Inset(4, 4))
			f.gui.Fill(tile.Inset(-1.5, -1.5), gameui.TileRadius(side)+2, f.gui.Colours.Badge)
			gameui.DrawTile(f.gui, tile, shown.gesture, shown.hand)
		}
	}
}
