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

// These give the layout of the contact sheet. Lengths are in pixels.
const (
	sheetColumns     = 10
	sheetColumnWidth = 124
	sheetMargin      = 20
	sheetWidth       = sheetColumns*sheetColumnWidth + 2*sheetMargin
)

// A contactSheet is an image that is being filled, from the top down, with the pictures and colours of a theme.
type contactSheet struct {
	img                    *image.RGBA
	theme                  *Theme
	headingFace, labelFace font.Face
	y                      int // the top of the part that is still empty
}

// Sheet returns a contact sheet of the theme. It shows every picture, both large and at the smallest size that the game
// uses, and every colour. Then it shows the puppets, monsters, effects and stages that differ from the default
// theme's, or all of them if this is the default theme.
func (t *Theme) Sheet() image.Image {
	title := t.Name
	if t.Author != "" {
		title += ", by " + t.Author
	}
	s := newContactSheet(t)
	s.addPictures(title+": gestures and marks", slices.Concat(gestureNames, markNames))
	if t.hasLeftHandPictures() {
		s.addPictures("The left hand", leftHandNames)
	}
	s.addPictures("Beings", slices.Concat(wizardNames, monsterNames))
	s.addPictures("Effects", effectNames)
	s.addPictures("Families of spells", spellFamilyNames)
	s.addPictures("Frames", frameNames)
	s.addArenaAndColours()
	s.addArt()
	s.reserve(sheetMargin)
	return s.img.SubImage(image.Rect(0, 0, sheetWidth, s.y+sheetMargin))
}

func (t *Theme) hasLeftHandPictures() bool {
	return slices.ContainsFunc(t.layers, func(l *layer) bool {
		return slices.ContainsFunc(leftHandNames, func(name string) bool { return l.pictures[name] != nil })
	})
}

// newContactSheet returns an empty sheet in the theme's background colour and plain font.
func newContactSheet(t *Theme) *contactSheet {
	s := &contactSheet{img: &image.RGBA{}, theme: t, y: 8}
	typeface, err := opentype.Parse(t.Fonts[0])
	if err != nil { // the theme has no font, or has one that this parser cannot read
		typeface, _ = opentype.Parse(goregular.TTF)
	}
	s.headingFace, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 20, DPI: 72})
	s.labelFace, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	return s
}

// reserve makes sure that the empty part of the image has at least the given height.
func (s *contactSheet) reserve(height int) {
	if s.y+height <= s.img.Rect.Dy() {
		return
	}
	old := s.img
	s.img = image.NewRGBA(image.Rect(0, 0, sheetWidth, 2*(s.y+height)))
	s.fill(s.img.Rect, s.theme.Palette.Background)
	draw.Draw(s.img, old.Rect, old, image.Point{}, draw.Src)
}

func (s *contactSheet) addHeading(text string) {
	const height = 38
	s.reserve(height)
	s.drawText(text, s.headingFace, s.theme.Palette.Accent, image.Pt(sheetMargin, s.y+26))
	s.y += height
}

// addPictures adds a heading, and then the named pictures in rows.
func (s *contactSheet) addPictures(heading string, names []string) {
	const rowHeight = 112
	s.addHeading(heading)
	for row := range slices.Chunk(names, sheetColumns) {
		s.reserve(rowHeight)
		for column, name := range row {
			s.drawCell(name, image.Pt(sheetMargin+column*sheetColumnWidth, s.y))
		}
		s.y += rowHeight
	}
}

// drawCell draws a picture three times, with its name beneath: large, at 28 pixels, and at 28 pixels in grey.
func (s *contactSheet) drawCell(name string, corner image.Point) {
	large := image.Rect(0, 0, 84, 84).Add(corner)
	small := image.Rect(88, 0, 116, 28).Add(corner)
	grey := image.Rect(88, 32, 116, 60).Add(corner)
	for _, tile := range []image.Rectangle{large, small, grey} {
		s.fill(tile, s.theme.backgroundFor(name))
		s.drawPicture(name, tile.Inset(tile.Dx()/18))
	}
	s.convertToGrey(grey)
	s.drawText(name, s.labelFace, s.theme.Palette.Text, corner.Add(image.Pt(0, 100)))
}

// addArenaAndColours adds a heading, and then the arena with the palette beside it.
func (s *contactSheet) addArenaAndColours() {
	const arenaColumns, arenaHeight = 4, 230
	const swatchColumns, swatchRowHeight = sheetColumns - arenaColumns, 34
	s.addHeading("The arena, and the colours")
	s.reserve(arenaHeight + sheetCellGap)
	arena := image.Rect(0, 0, arenaColumns*sheetColumnWidth-8, arenaHeight).Add(image.Pt(sheetMargin, s.y))
	s.drawPicture(arenaName, arena)
	palette := &s.theme.Palette
	for i, entry := range palette.swatches() {
		column, row := arenaColumns+i%swatchColumns, i/swatchColumns
		corner := image.Pt(sheetMargin+column*sheetColumnWidth, s.y+row*swatchRowHeight)
		square := image.Rect(0, 0, 26, 26).Add(corner)
		s.fill(square, palette.Outline)
		s.fill(square.Inset(1), *entry.colour)
		s.drawText(entry.key, s.labelFace, palette.Text, corner.Add(image.Pt(32, 18)))
	}
	s.y += arenaHeight + sheetCellGap
}

func (s *contactSheet) fill(r image.Rectangle, c color.NRGBA) {
	draw.Draw(s.img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (s *contactSheet) drawText(text string, face font.Face, c color.NRGBA, baseline image.Point) {
	drawer := font.Drawer{Dst: s.img, Src: image.NewUniform(c), Face: face, Dot: fixed.P(baseline.X, baseline.Y)}
	drawer.DrawString(text)
}

func (s *contactSheet) drawPicture(name string, r image.Rectangle) {
	if img, err := s.theme.Picture(name, r.Dx(), r.Dy()); err == nil {
		draw.Draw(s.img, r, img, image.Point{}, draw.Over)
	}
}

func (s *contactSheet) convertToGrey(r image.Rectangle) {
	grey := image.NewGray(r)
	draw.Draw(grey, r, s.img, r.Min, draw.Src)
	draw.Draw(s.img, r, grey, r.Min, draw.Src)
}
