package themes

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const sheetColumns, sheetCell, sheetMargin = 10, 124, 20

type sheet struct {
	*image.RGBA
	theme       *Theme
	large, face font.Face
	// y is how far down it has been filled.
	y int
}

// Sheet returns a contact sheet: every picture, large and at the least size that it is shown at, and every colour.
func (t *Theme) Sheet() image.Image {
	s := &sheet{RGBA: image.NewRGBA(image.Rect(0, 0, sheetColumns*sheetCell+2*sheetMargin, 3000)), theme: t, y: 8}
	typeface, err := opentype.Parse(t.Fonts[0])
	if err != nil {
		typeface, _ = opentype.Parse(goregular.TTF)
	}
	s.large, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 20, DPI: 72})
	s.face, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	s.fill(s.Rect, t.Palette.Background)

	title := t.Name
	if t.Author != "" {
		title += ", by " + t.Author
	}
	s.pictures(title+": gestures and marks", slices.Concat(gestures, marks))
	if slices.ContainsFunc(t.layers, func(l *layer) bool {
		return slices.ContainsFunc(leftHands, func(name string) bool { return l.pictures[name] != nil })
	}) {
		s.pictures("The left hand", leftHands)
	}
	s.pictures("Beings", slices.Concat(wizards, monsters))
	s.pictures("Effects", effects)
	s.pictures("Families of spells", families)

	s.heading("The arena, and the colours")
	s.place(arena, image.Rect(sheetMargin, s.y, sheetMargin+4*sheetCell-8, s.y+230))
	for i, swatch := range t.Palette.swatches() {
		at := image.Pt(sheetMargin+(4+i%6)*sheetCell, s.y+i/6*34)
		s.fill(image.Rect(0, 0, 26, 26).Add(at), t.Palette.Outline)
		s.fill(image.Rect(1, 1, 25, 25).Add(at), *swatch.colour)
		s.write(swatch.key, s.face, t.Palette.Text, at.Add(image.Pt(32, 18)))
	}
	return s.SubImage(image.Rect(0, 0, s.Rect.Dx(), s.y+230+sheetMargin))
}

func (s *sheet) fill(r image.Rectangle, c color.NRGBA) {
	draw.Draw(s, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (s *sheet) write(text string, face font.Face, c color.NRGBA, at image.Point) {
	(&font.Drawer{Dst: s, Src: image.NewUniform(c), Face: face, Dot: fixed.P(at.X, at.Y)}).DrawString(text)
}

func (s *sheet) place(name string, r image.Rectangle) {
	if picture, err := s.theme.Picture(name, r.Dx(), r.Dy()); err == nil {
		draw.Draw(s, r, picture, image.Point{}, draw.Over)
	}
}

func (s *sheet) heading(text string) {
	s.write(text, s.large, s.theme.Palette.Accent, image.Pt(sheetMargin, s.y+26))
	s.y += 38
}

// pictures shows each one large, and beside that at 28 pixels, in colour and in grey.
func (s *sheet) pictures(heading string, names []string) {
	s.heading(heading)
	for row := range slices.Chunk(names, sheetColumns) {
		for i, name := range row {
			at := image.Pt(sheetMargin+i*sheetCell, s.y)
			grey := image.Rect(88, 32, 116, 60).Add(at)
			for _, r := range []image.Rectangle{image.Rect(0, 0, 84, 84).Add(at), image.Rect(88, 0, 116, 28).Add(at), grey} {
				s.fill(r, s.theme.ground(name))
				s.place(name, r.Inset(r.Dx()/18))
			}
			drained := image.NewGray(grey)
			draw.Draw(drained, grey, s, grey.Min, draw.Src)
			draw.Draw(s, grey, drained, grey.Min, draw.Src)
			s.write(name, s.face, s.theme.Palette.Text, at.Add(image.Pt(0, 100)))
		}
		s.y += 112
	}
}

// ground returns the colour that a picture is shown on.
func (t *Theme) ground(name string) color.NRGBA {
	if i := slices.Index(leftHands, name); i >= 0 {
		name = gestures[i]
	}
	swatches := t.Palette.swatches()
	switch i := slices.IndexFunc(swatches, func(s swatch) bool { return s.key == name }); {
	case name == "disrupted":
		return t.Palette.Badge
	case !slices.Contains(gestures, name) && name != "unseen":
		return t.Palette.Panel
	case i >= 0 && t.ColouredTile:
		return *swatches[i].colour
	default:
		return t.Palette.Field
	}
}
