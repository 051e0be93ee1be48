package scene

import "image/color"

// Corners is a style for the corners of a box.
type Corners uint8

// The styles of corner.
const (
	RoundCorners   Corners = iota
	CutCorners             // cut off at 45 degrees
	PointedCorners         // a hexagon, with a point at the left and at the right
	SlantedCorners         // a parallelogram that leans to the right
	HatchedCorners         // the same parallelogram, filled only with diagonal stripes
)

// A BoxShape is the style and the size of a box's corners.
type BoxShape struct {
	Corners Corners
	Size    float64
}

// Rounded returns the shape of a box whose corners have the given radius.
func Rounded(radius float64) BoxShape { return BoxShape{Corners: RoundCorners, Size: radius} }

// Cut returns the shape of a box that has so much cut off each side at each corner.
func Cut(size float64) BoxShape { return BoxShape{Corners: CutCorners, Size: size} }

// Pointed returns the shape of a hexagon whose two points have the given length.
func Pointed(length float64) BoxShape { return BoxShape{Corners: PointedCorners, Size: length} }

// Slanted returns the shape of a parallelogram whose top edge lies so far to the right of its bottom edge.
func Slanted(lean float64) BoxShape { return BoxShape{Corners: SlantedCorners, Size: lean} }

// Hatched is like [Slanted], but only stripes of the shape are filled.
func Hatched(lean float64) BoxShape { return BoxShape{Corners: HatchedCorners, Size: lean} }

// A Direction says which way a gradient runs.
type Direction uint8

// The directions of a gradient.
const (
	NoGradient Direction = iota
	Downwards
	Rightwards
)

// FillBox adds a filled box.
func (s *Scene) FillBox(r Rect, shape BoxShape, colour color.NRGBA) {
	s.OutlineBox(r, shape, 0, colour)
}

// OutlineBox adds the border of a box. The border has the given width, and lies inside r.
func (s *Scene) OutlineBox(r Rect, shape BoxShape, width float64, colour color.NRGBA) {
	s.Add(Mark{Kind: Box, Rect: r, Corners: shape.Corners, Radius: shape.Size, Width: width, Colour: colour})
}

// GradientBox adds a filled box whose colour changes evenly in one direction.
func (s *Scene) GradientBox(r Rect, shape BoxShape, direction Direction, from, to color.NRGBA) {
	s.Add(Mark{
		Kind:      Box,
		Rect:      r,
		Corners:   shape.Corners,
		Radius:    shape.Size,
		Gradient:  direction,
		Colour:    from,
		EndColour: to,
	})
}

// Frame adds the theme's frame of that name round the inside of r.
func (s *Scene) Frame(name string, r Rect) {
	s.Add(Mark{Kind: Frame, Text: name, Rect: r, Colour: White})
}

// ColourAt returns the mark's colour at a place that is given as fractions of its width and its height.
func (m *Mark) ColourAt(across, down float64) color.NRGBA {
	switch m.Gradient {
	case Downwards:
		return mixPremultiplied(m.Colour, m.EndColour, down)
	case Rightwards:
		return mixPremultiplied(m.Colour, m.EndColour, across)
	default:
		return m.Colour
	}
}

// mixPremultiplied is like [Mix], but weighs each colour by its alpha, as a graphics card does between two vertices.
func mixPremultiplied(a, b color.NRGBA, t float64) color.NRGBA {
	weightA, weightB := float64(a.A)*(1-t), float64(b.A)*t
	if weightA+weightB == 0 {
		return color.NRGBA{}
	}
	mixed := Mix(a, b, weightB/(weightA+weightB))
	mixed.A = uint8(weightA + weightB + 0.5)
	return mixed
}
