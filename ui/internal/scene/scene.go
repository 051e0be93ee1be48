// Package scene describes a frame as a list of marks, in plain Go. Screens make
// scenes, package paint puts them on the window, and tests can read them.
package scene

import (
	"image/color"

	"spellcast/themes"
)

// A Kind is a sort of mark.
type Kind uint8

// The kinds of mark.
const (
	// Box is a rounded rectangle: filled, or outlined if it has a Width.
	Box Kind = iota
	Text
	// Picture is one of the theme's, drawn at Size and then stretched to Rect.
	Picture
	// Backdrop is a large picture with rounded corners, which may take a moment to appear.
	Backdrop
	// Line has round ends.
	Line
	// Glow, Disc, Ring and Spark are shapes that fill their Rect, and cost the same at any size.
	Glow
	Disc
	Ring
	Spark
)

// A Face is a typeface.
type Face uint8

// The typefaces.
const (
	Regular Face = iota
	Bold
	Caps
)

// A Font is a face at a size in points.
type Font struct {
	Face Face
	Size float64
}

// At returns the face at a size.
func (f Face) At(size float64) Font { return Font{f, size} }

// A Mark is one thing drawn. Two that are equal look the same.
type Mark struct {
	Kind Kind
	// Rect holds it, and Clip is all that it may touch.
	Rect, Clip    Rect
	Colour        color.NRGBA
	Radius, Width float64
	// Text is the text, or the name of a picture in the Theme.
	Text     string
	Theme    *themes.Theme
	Font     Font
	Size     float64
	Angle    float64
	From, To Point
}

// The most that letters may rise above and hang below their baseline, for each point of their size.
const (
	Ascent  = 0.95
	Descent = 0.5
)

// Bounds returns all that the mark can change.
func (m *Mark) Bounds() Rect {
	spill := 2.0 // for smooth edges, and letters that lean out
	if m.Angle != 0 {
		spill += max(m.Rect.W, m.Rect.H) / 2
	}
	return m.Rect.Inset(-spill, -spill-m.Font.Size*0.4).Intersect(m.Clip)
}

// A Scene is the marks of one frame, from the back to the front.
type Scene struct {
	Marks []Mark
	// Clip limits the marks that are added from now on.
	Clip Rect
	// Theme is the one that pictures are taken from.
	Theme *themes.Theme
}

// Add adds a mark, unless none of it would show.
func (s *Scene) Add(m Mark) {
	if m.Kind == Picture || m.Kind == Backdrop {
		m.Theme = s.Theme
	}
	if m.Clip = s.Clip; m.Colour.A != 0 && !m.Rect.Intersect(s.Clip).Empty() {
		s.Marks = append(s.Marks, m)
	}
}

// Clipped runs draw with the clip narrowed to r.
func (s *Scene) Clipped(r Rect, draw func()) {
	outer := s.Clip
	s.Clip = outer.Intersect(r)
	draw()
	s.Clip = outer
}

// Fill adds a filled rounded rectangle.
func (s *Scene) Fill(r Rect, radius float64, c color.NRGBA) {
	s.Add(Mark{Kind: Box, Rect: r, Radius: radius, Colour: c})
}

// Outline adds the inner edge of a rounded rectangle.
func (s *Scene) Outline(r Rect, radius, width float64, c color.NRGBA) {
	s.Add(Mark{Kind: Box, Rect: r, Radius: radius, Width: width, Colour: c})
}

// White leaves a picture as it is.
var White = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

// Picture adds a square picture from the theme, multiplied by a tint.
func (s *Scene) Picture(name string, r Rect, tint color.NRGBA) {
	s.Add(Mark{Kind: Picture, Text: name, Rect: r, Size: r.H, Colour: tint})
}

// Shape adds a Glow, Disc, Ring or Spark.
func (s *Scene) Shape(kind Kind, r Rect, c color.NRGBA) { s.Add(Mark{Kind: kind, Rect: r, Colour: c}) }

// Line adds lines from each point to the next.
func (s *Scene) Line(width float64, c color.NRGBA, points ...Point) {
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		s.Add(Mark{Kind: Line, Rect: from.Square(width).Union(to.Square(width)), From: from, To: to, Width: width, Colour: c})
	}
}

// Fade returns the colour with that share of its opacity.
func Fade(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * max(0, min(1, share)))
	return c
}

// Mix returns the colour that lies a share t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*t) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Changes returns the parts of the window in which two frames differ.
func Changes(before, after []Mark) []Rect {
	var changed []Rect
	note := func(marks []Mark) {
		for i := range marks {
			changed = merge(changed, marks[i].Bounds())
		}
	}
	for len(before) > 0 && len(after) > 0 {
		dropped, added := resume(before, after)
		note(before[:dropped])
		note(after[:added])
		before, after = before[min(dropped+1, len(before)):], after[min(added+1, len(after)):]
	}
	note(before)
	note(after)
	return changed
}

// resume finds the nearest marks at which two lists agree again. If none is
// near, it gives up on both lists, which costs a redraw and nothing worse.
func resume(before, after []Mark) (i, j int) {
	const near = 160
	for distance := range near {
		for i := max(0, distance-len(after)+1); i <= min(distance, len(before)-1); i++ {
			if a, b := &before[i], &after[distance-i]; a.Rect.X == b.Rect.X && *a == *b {
				return i, distance - i
			}
		}
	}
	return len(before), len(after)
}

// merge adds a rectangle to a few that do not overlap, and keeps them so.
func merge(rects []Rect, r Rect) []Rect {
	const few, gap = 6, 24
	if r.Empty() {
		return rects
	}
	for i := 0; i < len(rects); i++ {
		if !rects[i].Inset(-gap, -gap).Intersect(r).Empty() || i == few-1 {
			r, rects = r.Union(rects[i]), append(rects[:i], rects[i+1:]...)
			i = -1
		}
	}
	return append(rects, r)
}
