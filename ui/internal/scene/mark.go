package scene

import (
	"image/color"

	"spellcast/internal/media/art"
	"spellcast/themes"
)

// A Kind is the type of a mark.
type Kind uint8

// The kinds of mark.
const (
	// Box is a rectangle with shaped corners. It is an outline if the mark has a Width, and filled otherwise.
	Box Kind = iota
	// Offcuts is the four triangles that a box with cut corners lacks.
	Offcuts
	// Frame is one of the theme's frames, drawn round the inside of Rect as a nine-patch.
	Frame
	// Text is one line of text.
	Text
	// Picture is one of the theme's pictures, rasterised as a square of side Size and then stretched to Rect.
	Picture
	// Backdrop is a large picture that fills Rect. It is rasterised in the background, and so may take a moment to
	// appear.
	Backdrop
	// Sprite is a picture under any transform. Like a Backdrop, it is rasterised in the background.
	Sprite
	// Preload draws nothing, but has the sheet of its Sprite rasterised so that the sheet is ready when it is needed.
	Preload
	// Line is a straight line with round ends.
	Line

	// The remaining kinds are shapes that are stretched to fill their Rect. Their cost does not grow with their size.

	Glow       // a disc that fades towards its edge
	Disc       // a filled circle
	Ring       // the outline of a circle
	Spark      // a star with four points
	Burst      // a disc with eight spikes
	Triangle   // a triangle that points upwards
	Star       // a star with five points
	StarFacets // one half of each of that star's points, for shading it
)

// A Mark is one drawing command. Equal marks look the same, which lets [Changes] compare two frames.
type Mark struct {
	Kind Kind
	// Rect is where the mark is drawn.
	Rect Rect
	// Clip is the part of the window outside which nothing of the mark is drawn.
	Clip Rect
	// Colour is the colour of the mark, or the tint by which a picture is multiplied.
	Colour color.NRGBA
	// EndColour is the colour at the far side of a Box that has a Gradient.
	EndColour color.NRGBA
	// Gradient is the direction in which a Box changes from Colour to EndColour.
	Gradient Direction
	// Corners is the style of the corners of a Box.
	Corners Corners
	// Radius is the size of the corners of a Box, or of Offcuts.
	Radius float64
	// Width is the thickness of a Line, or of the outline of a Box.
	Width float64
	// Text is the text of a Text mark, or the name of the picture of a Picture or a Frame.
	Text string
	// Theme supplies the picture of a Picture or a Frame.
	Theme *themes.Theme
	// Font is the font of a Text mark.
	Font Font
	// RightToLeft is the direction of a Text mark. A line that mixes directions consists of several marks.
	RightToLeft bool
	// Size is the side of the square at which a Picture is rasterised. For a Sprite or a Preload, it is the number of
	// points to a canvas unit at which the sheet is rasterised.
	Size float64
	// Angle rotates a Picture clockwise about its centre, in radians.
	Angle float64
	// From and To are the ends of a Line.
	From, To Point

	// Backdrop is the picture of a Backdrop.
	Backdrop *art.Backdrop
	// Sprite is the picture of a Sprite, and Transform maps that picture's canvas to the window.
	Sprite    *art.Sprite
	Transform art.Matrix
	// Shading changes the colours of a Sprite.
	Shading Shading
}

// Bounds returns a rectangle that contains every pixel that the mark can change.
func (m *Mark) Bounds() Rect {
	if m.Kind == Preload {
		return Rect{}
	}
	margin := 2.0 // for anti-aliased edges, and letters that lean out of their rectangle
	if m.Angle != 0 {
		margin += max(m.Rect.W, m.Rect.H) / 2
	}
	// Ascenders and descenders reach above and below the rectangle of a Text mark.
	return m.Rect.Inset(-margin, -margin-m.Font.Size*0.4).Intersect(m.Clip)
}

// A Face is a typeface.
type Face uint8

// The typefaces.
const (
	Regular Face = iota
	Bold
	Caps // small capitals, for titles
)

// A Font is a typeface at a size, which is in points unless stated otherwise.
type Font struct {
	Face Face
	// IsHeavy thickens the strokes a little, without changing the width. Small capitals have no bold face.
	IsHeavy bool
	Size    float64
}

// At returns the font that has this face and the given size.
func (f Face) At(size float64) Font { return Font{Face: f, Size: size} }

// Ascent and Descent are the furthest that a letter may reach above and below its baseline, as multiples of the
// font size.
const (
	Ascent  = 0.95
	Descent = 0.5
)
