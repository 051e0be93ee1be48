package gameui

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/themes"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// minPictureSide is the side of the smallest tile on which the picture of a gesture can be made out.
	minPictureSide = 27
	// stepGap is the space between the tiles of a sequence.
	stepGap = 3
)

// GestureColour returns the colour of a gesture's tile.
func GestureColour(palette *themes.Palette, gesture duel.Gesture) color.NRGBA {
	return [...]color.NRGBA{
		duel.Nothing: palette.Field,
		duel.Fingers: palette.Fingers,
		duel.Palm:    palette.Palm,
		duel.Snap:    palette.Snap,
		duel.Wave:    palette.Wave,
		duel.Digit:   palette.Digit,
		duel.Clap:    palette.Clap,
		duel.Knife:   palette.Stab,
		duel.Unseen:  palette.Field,
	}[gesture]
}

func hasLetter(gesture duel.Gesture) bool { return gesture != duel.Nothing && gesture != duel.Unseen }

// TileRadius returns the radius of the corners of a tile with the given height.
func TileRadius(height float64) float64 { return math.Round(height / 5.5) }

// DrawGestureIcon draws a tile with the picture of a gesture as one hand makes it, but no letter. A rectangle that is
// narrower than it is high shows the tile turning over.
func DrawGestureIcon(gui *widget.GUI, r scene.Rect, gesture duel.Gesture, hand duel.Hand) {
	background := gui.Colours.Field
	if gui.Theme.ColouredTile {
		background = GestureColour(gui.Colours, gesture)
	}
	gui.Fill(r, TileRadius(r.H), background)
	margin := math.Round(r.H / 18)
	gui.Picture(narrate.GesturePicture(gesture, hand), r.Inset(margin*r.W/r.H, margin), scene.White)
}

// DrawUnseenTile draws the tile of a gesture that the viewer has not seen.
func DrawUnseenTile(gui *widget.GUI, r scene.Rect) {
	gui.Fill(r, TileRadius(r.H), gui.Colours.Field)
	gui.Outline(r, TileRadius(r.H), 1, gui.Colours.Edge)
	margin := math.Round(r.H / 7)
	gui.Picture(narrate.GesturePicture(duel.Unseen, duel.NoHand), r.Inset(margin*r.W/r.H, margin), scene.White)
}

// DrawTile draws the picture of a gesture, with its letter in a corner if the theme asks for that. A tile that is too
// small for the picture shows the letter alone.
func DrawTile(gui *widget.GUI, r scene.Rect, gesture duel.Gesture, hand duel.Hand) {
	if r.H < minPictureSide && hasLetter(gesture) {
		drawLetterTile(gui, r, gesture)
		return
	}
	DrawGestureIcon(gui, r, gesture, hand)
	isTurningOver := r.W != r.H
	if gui.Theme.LetterBadge && hasLetter(gesture) && !isTurningOver {
		drawLetterBadge(gui, r, gesture)
	}
}

// DrawSpentTile is like [DrawTile], but dims the tile, for a gesture on a panel that no longer counts towards a spell.
// A letter in the corner stays bright.
func DrawSpentTile(gui *widget.GUI, r scene.Rect, gesture duel.Gesture, hand duel.Hand) {
	if r.H < minPictureSide || !gui.Theme.LetterBadge || !hasLetter(gesture) {
		DrawTile(gui, r, gesture, hand)
		DimTile(gui, r, gui.Shades.PanelFoot, 0.42)
		return
	}
	DrawGestureIcon(gui, r, gesture, hand)
	DimTile(gui, r, gui.Shades.PanelFoot, 0.54)
	drawLetterBadge(gui, r, gesture)
}

// drawLetterTile draws a tile that has a gesture's letter in place of its picture.
func drawLetterTile(gui *widget.GUI, r scene.Rect, gesture duel.Gesture) {
	gui.Fill(r, TileRadius(r.H)+1, GestureColour(gui.Colours, gesture))
	if font := scene.Bold.At(math.Round(r.H * 0.68)); r.W > font.Size {
		gui.Text(r, gesture.String(), font, gui.Colours.OnTile, widget.Centre)
	}
}

// drawLetterBadge draws a gesture's letter in the bottom left corner of its tile.
func drawLetterBadge(gui *widget.GUI, tile scene.Rect, gesture duel.Gesture) {
	side := max(13, math.Round(tile.H*0.35))
	badge := scene.Rect{X: tile.X + 1, Y: tile.Bottom() - side - 1, W: side, H: side}
	gui.Fill(badge, side/3.5, gui.Colours.Badge)
	letter := gesture.String()
	font := widget.ShrinkToFit(gui, letter, scene.Bold.At(math.Round(side*0.7)+1), side, 6)
	gui.Text(badge, letter, font, gui.Colours.OnBadge, widget.Centre)
}

// DimTile dims a tile that has been drawn, by covering it with the background colour at an opacity from 0 to 1.
func DimTile(gui *widget.GUI, r scene.Rect, background color.NRGBA, opacity float64) {
	gui.Fill(r, TileRadius(r.H), scene.Fade(background, opacity))
}

// StepsWidth returns the width that [DrawSteps] needs for n tiles with the given side.
func StepsWidth(n int, side float64) float64 { return float64(n) * (side + stepGap) }

// DrawSteps draws the gestures of a spell as a row of tiles, from the left of r. A step that needs both hands has a
// second tile behind it. made is the number of leading steps that are already done, which are dimmed towards the
// background colour.
func DrawSteps(gui *widget.GUI, r scene.Rect, side float64, steps []hands.Step, made int, background color.NRGBA) {
	const dimming = 0.55
	for i, step := range steps {
		isMade := i < made
		tile := scene.Rect{X: r.X + StepsWidth(i, side), Y: r.Centre().Y - side/2, W: side, H: side}
		if step.Both {
			secondTile := tile.Add(2, -3)
			gui.Fill(secondTile, TileRadius(side)+1, gui.Colours.Text)
			if isMade {
				DimTile(gui, secondTile, background, dimming)
			}
		}
		DrawTile(gui, tile, step.Gesture, duel.Right)
		if isMade {
			DimTile(gui, tile, background, dimming)
		}
	}
}
