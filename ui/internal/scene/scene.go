// Package scene describes a frame as a display list: a slice of marks, each of which is one drawing command. Screens
// add marks to a [Scene], package render draws them on the window, and tests can inspect them with no display.
package scene

import (
	"image/color"

	"spellcast/themes"
)

// A Scene collects the marks of one frame.
type Scene struct {
	// Marks is in the order of drawing, from the back to the front.
	Marks []Mark
	// Clip is given to each mark as it is added.
	Clip Rect
	// Theme is given to each picture as it is added.
	Theme *themes.Theme
}

// Add appends a mark, after setting its Clip and, for a picture, its Theme. It drops a mark that is transparent or
// lies outside the clip.
func (s *Scene) Add(mark Mark) {
	if (mark.Colour.A == 0 && mark.EndColour.A == 0) || mark.Rect.Intersect(s.Clip).Empty() {
		return
	}
	mark.Clip = s.Clip
	if mark.Kind == Picture || mark.Kind == Frame {
		mark.Theme = s.Theme
	}
	s.Marks = append(s.Marks, mark)
}

// Clipped calls draw with the clip narrowed to r.
func (s *Scene) Clipped(r Rect, draw func()) {
	outer := s.Clip
	s.Clip = outer.Intersect(r)
	draw()
	s.Clip = outer
}

// Fill adds a filled rounded rectangle.
func (s *Scene) Fill(r Rect, radius float64, colour color.NRGBA) {
	s.Add(Mark{Kind: Box, Rect: r, Radius: radius, Colour: colour})
}

// Outline adds the border of a rounded rectangle. The border has the given width, and lies inside r.
func (s *Scene) Outline(r Rect, radius, width float64, colour color.NRGBA) {
	s.Add(Mark{Kind: Box, Rect: r, Radius: radius, Width: width, Colour: colour})
}

// Picture adds the theme's square picture of that name, stretched to r and multiplied by a tint.
func (s *Scene) Picture(name string, r Rect, tint color.NRGBA) {
	s.Add(Mark{Kind: Picture, Text: name, Rect: r, Size: r.H, Colour: tint})
}

// Shape adds a mark of a kind that is a plain shape, such as a [Glow], a [Disc] or a [Star].
func (s *Scene) Shape(kind Kind, r Rect, colour color.NRGBA) {
	s.Add(Mark{Kind: kind, Rect: r, Colour: colour})
}

// Line adds a line from each point to the next.
func (s *Scene) Line(width float64, colour color.NRGBA, points ...Point) {
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		bounds := from.Square(width).Union(to.Square(width))
		s.Add(Mark{Kind: Line, Rect: bounds, From: from, To: to, Width: width, Colour: colour})
	}
}
