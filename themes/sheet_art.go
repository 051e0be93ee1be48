package themes

import (
	"image"
	"image/draw"
	"slices"

	"spellcast/internal/media/art"
)

// These give the layout of the art on the contact sheet. Lengths are in pixels.
const (
	sheetContentWidth = sheetWidth - 2*sheetMargin
	sheetCellGap      = 8
	sheetLabelHeight  = 28
)

// A sheetCell is one labelled picture of a grid.
type sheetCell struct {
	label string
	// draw draws over the cell's background, which is all of dst.
	draw func(dst *image.RGBA)
}

// addGrid adds cells of a height in rows of a number of columns.
func (s *contactSheet) addGrid(cells []sheetCell, columns, height int) {
	width := sheetContentWidth / columns
	for row := range slices.Chunk(cells, columns) {
		s.reserve(height + sheetLabelHeight)
		for column, cell := range row {
			r := image.Rect(0, 0, width-sheetCellGap, height).Add(image.Pt(sheetMargin+column*width, s.y))
			s.fill(r, s.theme.arenaColour())
			cell.draw(s.img.SubImage(r).(*image.RGBA))
			s.drawText(cell.label, s.labelFace, s.theme.Palette.Text, image.Pt(r.Min.X, r.Max.Y+16))
		}
		s.y += height + sheetLabelHeight
	}
}

// addSection adds a heading and a grid, unless there are no cells.
func (s *contactSheet) addSection(heading string, cells []sheetCell, columns, height int) {
	if len(cells) > 0 {
		s.addHeading(heading)
		s.addGrid(cells, columns, height)
	}
}

// addArt adds the figures, monsters, effects, stages and screens that differ from the default theme's. For the default
// theme itself, it adds them all.
func (s *contactSheet) addArt() {
	s.addFigures()
	s.addSection("Monsters, with their cloth in the seats' colours", s.monsterCells(), 6, 170)
	s.addSection("Sprites of spells", s.effectCells(), sheetColumns, 116)
	s.addSection("Stages", s.stageCells(), 2, 192)
	s.addSection("Screens", s.screenCells(), 3, 254)
}

// shows reports whether the sheet shows a piece of art, given whether that differs from the default theme's.
func (s *contactSheet) shows(isChanged bool) bool { return isChanged || s.theme.layers[0].isDefault() }

func (s *contactSheet) addFigures() {
	const poseColumns, poseHeight, handColumns, handHeight = 6, 160, 16, 70
	var singles []sheetCell
	for _, figure := range s.theme.Art().Named {
		switch {
		case !s.shows(s.theme.changesFigure(figure.Name)):
		case figure.Rig == nil:
			singles = append(singles, spriteCell(figure.Name, figure.Picture))
		default:
			s.addSection("The figure "+figure.Name, poseCells(figure, poseHeight), poseColumns, poseHeight)
			s.addGrid(handCells(figure), handColumns, handHeight)
		}
	}
	s.addSection("Figures that are single pictures", singles, poseColumns, poseHeight)
}

// poseCells returns a cell of a height for each of a puppet's key poses, and one for its portrait.
func poseCells(figure *art.Figure, height int) []sheetCell {
	const floorHeight, oversampling = 6, 2
	side := max(figure.Rig.Canvas.X, figure.Rig.Canvas.Y)
	painter := newPuppetPainter(figure, oversampling*float64(height)/side)
	var cells []sheetCell
	for _, name := range art.PoseNames {
		pose, ok := figure.Rig.Poses[name]
		if !ok {
			continue
		}
		cells = append(cells, sheetCell{label: name, draw: func(dst *image.RGBA) {
			large := image.NewRGBA(image.Rectangle{Max: dst.Rect.Size().Mul(oversampling)})
			feet := art.Point{X: float64(large.Rect.Dx() / 2), Y: float64(large.Rect.Dy() - oversampling*floorHeight)}
			painter.paint(large, pose, feet)
			draw.Draw(dst, dst.Rect, halve(large), image.Point{}, draw.Over)
		}})
	}
	return append(cells, spriteCell("portrait", figure.Portrait))
}

// handCells returns a cell for each gesture of each of a puppet's hands. The cell of a missing picture is empty.
func handCells(figure *art.Figure) []sheetCell {
	const canvasPixels, margin = 500, 4
	var cells []sheetCell
	for _, part := range handParts {
		for _, key := range handKeys {
			letter := handLetter(key)
			cells = append(cells, sheetCell{label: part + " " + letter, draw: func(dst *image.RGBA) {
				if sprite := figure.Parts.Sprite(part + "-" + figure.Rig.Hands[letter]); sprite != nil {
					img, _ := sprite.Rasterise(canvasPixels / max(sprite.Size.X, sprite.Size.Y))
					drawCentred(dst, dst.Rect.Inset(margin), stillOf(img))
				}
			}})
		}
	}
	return cells
}

// drawCentred draws a picture as large as it fits in the middle of a rectangle.
func drawCentred(dst *image.RGBA, r image.Rectangle, p picture) {
	p.draw(dst, centredCanvas(float64(r.Dx()), float64(r.Dy())).fit(p, r), pictureStyle{})
}

// fitScale returns the scale, in pixels to a canvas unit, at which a sprite just fits in a rectangle.
func fitScale(sprite *art.Sprite, r image.Rectangle) float64 {
	return min(float64(r.Dx())/sprite.Size.X, float64(r.Dy())/sprite.Size.Y)
}

// spriteCell returns a cell that shows the whole canvas of a sprite.
func spriteCell(label string, sprite *art.Sprite) sheetCell {
	return sheetCell{label: label, draw: func(dst *image.RGBA) {
		r := scaledCanvas(sprite.Size, fitScale(sprite, dst.Rect))
		sprite.Draw(dst, r.Add(dst.Rect.Min).Add(dst.Rect.Size().Sub(r.Size()).Div(2)))
	}}
}

func (s *contactSheet) monsterCells() []sheetCell {
	var cells []sheetCell
	for seat, name := range monsterNames {
		monster := s.theme.Art().Monsters[name]
		if monster.IsPicture || !s.shows(s.theme.changesMonster(name)) {
			continue
		}
		add := func(body, cloth *art.Sprite) {
			cells = append(cells, sheetCell{label: body.Name, draw: func(dst *image.RGBA) {
				img := paintMonster(body, cloth, fitScale(body, dst.Rect), s.theme.Palette.Wizards[seat])
				drawCentred(dst, dst.Rect, mipmap{img})
			}})
		}
		add(monster.Standing, monster.StandingCloth)
		if monster.Attacking != nil {
			add(monster.Attacking, monster.AttackingCloth)
		}
	}
	return cells
}

func (s *contactSheet) effectCells() []sheetCell {
	var cells []sheetCell
	for _, sprite := range s.theme.Art().Effects.Sprites() {
		if s.shows(s.theme.changesSprite(effectDir, sprite.Name)) {
			cells = append(cells, spriteCell(sprite.Name, sprite))
		}
	}
	return cells
}

func (s *contactSheet) stageCells() []sheetCell {
	var cells []sheetCell
	for _, stage := range s.theme.Art().Stages {
		if stage.HasFloor && s.shows(s.theme.changesStage(stage.Name)) {
			cells = append(cells, sheetCell{label: stage.Name, draw: stage.Draw})
		}
	}
	return cells
}

func (s *contactSheet) screenCells() []sheetCell {
	set := s.theme.Art()
	var cells []sheetCell
	for _, backdrop := range []*art.Backdrop{set.Title, set.CampaignMap} {
		if s.shows(s.theme.changesSprite(screenDir, backdrop.Name)) {
			cells = append(cells, sheetCell{label: backdrop.Name, draw: backdrop.Draw})
		}
	}
	for _, sprite := range []*art.Sprite{set.Logo, set.Victory, set.Defeat, set.Draw} {
		if sprite != nil && s.shows(s.theme.changesSprite(screenDir, sprite.Name)) {
			cells = append(cells, spriteCell(sprite.Name, sprite))
		}
	}
	return cells
}
