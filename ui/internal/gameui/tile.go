package gameui

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func gestureColour(s *widget.GUI, g duel.Gesture) color.NRGBA {
	c := s.Colours
	return [...]color.NRGBA{c.Field, c.Fingers, c.Palm, c.Snap, c.Wave, c.Digit, c.Clap, c.Stab, c.Field}[g]
}

func lettered(g duel.Gesture) bool { return g != duel.Nothing && g != duel.Unseen }

// TileRadius returns the radius of the corners of a tile of that height.
func TileRadius(side float64) float64 { return math.Round(side / 5.5) }

// DrawGestureIcon draws a gesture's picture for a hand, on its colour. A rectangle narrower than it is high shows the tile turning over.
func DrawGestureIcon(s *widget.GUI, r scene.Rect, g duel.Gesture, hand duel.Hand) {
	ground := s.Colours.Field
	if s.Theme.ColouredTile {
		ground = gestureColour(s, g)
	}
	s.Fill(r, TileRadius(r.H), ground)
	margin := math.Round(r.H / 18)
	s.Picture(narrate.GesturePicture(g, hand), r.Inset(margin*r.W/r.H, margin), scene.White)
}

// DrawUnseenTile draws the tile of a gesture that is not seen.
func DrawUnseenTile(s *widget.GUI, r scene.Rect) { DrawGestureIcon(s, r, duel.Unseen, duel.NoHand) }

// DrawTile draws a gesture with its letter, or the letter alone where a picture would be too small to read.
func DrawTile(s *widget.GUI, r scene.Rect, g duel.Gesture, hand duel.Hand) {
	if r.H < 27 && lettered(g) {
		drawLetterTile(s, r, g)
		return
	}
	DrawGestureIcon(s, r, g, hand)
	if side := max(13, math.Round(r.H*0.35)); s.Theme.LetterBadge && lettered(g) && r.W == r.H {
		badge := scene.Rect{X: r.X + 1, Y: r.Bottom() - side - 1, W: side, H: side}
		s.Fill(badge, side/3.5, s.Colours.Badge)
		s.Text(badge, g.String(), widget.ShrinkToFit(s, g.String(), scene.Bold.At(math.Round(side*0.7)+1), side, 6), s.Colours.OnBadge, widget.Centre)
	}
}

// DimTile veils a tile that no longer counts, by a share of the colour behind it.
func DimTile(s *widget.GUI, r scene.Rect, behind color.NRGBA, share float64) {
	s.Fill(r, TileRadius(r.H), scene.Fade(behind, share))
}

// drawLetterTile draws a gesture's letter on its colour.
func drawLetterTile(s *widget.GUI, r scene.Rect, g duel.Gesture) {
	s.Fill(r, TileRadius(r.H)+1, gestureColour(s, g))
	if font := scene.Bold.At(math.Round(r.H * 0.68)); r.W > font.Size {
		s.Text(r, g.String(), font, s.Colours.OnTile, widget.Centre)
	}
}

// StepsWidth returns the room that Steps needs for n steps of that size.
func StepsWidth(n int, side float64) float64 { return float64(n) * (side + 3) }

// DrawSteps draws a sequence from the left of r, with the first made of them dim. A step for both hands has a second tile behind it.
func DrawSteps(s *widget.GUI, r scene.Rect, side float64, steps []hands.Step, made int, behind color.NRGBA) {
	for i, step := range steps {
		tile := scene.Rect{X: r.X + StepsWidth(i, side), Y: r.Centre().Y - side/2, W: side, H: side}
		if step.Both {
			back := tile.Add(2, -3)
			s.Fill(back, TileRadius(side)+1, s.Colours.Text)
			if i < made {
				DimTile(s, back, behind, 0.55)
			}
		}
		if DrawTile(s, tile, step.Gesture, duel.Right); i < made {
			DimTile(s, tile, behind, 0.55)
		}
	}
}
