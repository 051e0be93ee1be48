package themes

import (
	"image"
	"image/color"
	"image/draw"
	"path"
	"slices"
	"sync"

	"spellcast/internal/media/art"
)

// thumbnailSide is the size, in pixels, up to which a being is scaled down from a still that the theme keeps. A still
// is a puppet or a monster that has been drawn as one picture, and cropped to what is visible.
const thumbnailSide = 128

// defaultThumbnails is like Theme.thumbnails, for the beings that a theme inherits unchanged from the default theme.
var defaultThumbnails sync.Map

// renderArt is Theme.Picture for a wizard, a monster or the arena that the art folders supply.
func (t *Theme) renderArt(name string, size image.Point) *image.RGBA {
	if name == arenaName {
		dst := image.NewRGBA(image.Rectangle{Max: size})
		t.Art().Stages[0].Draw(dst)
		return dst
	}
	var still picture
	if side := max(size.X, size.Y); side > thumbnailSide {
		still = t.drawStill(name, side)
	} else {
		still = t.thumbnail(name)
	}
	return renderPicture(still, name, size, pictureStyle{})
}

// thumbnail returns a small still of a being, which is drawn only once. Every theme that inherits a being unchanged
// shares the default theme's still, so that a list of themes does not draw the same wizard for each.
func (t *Theme) thumbnail(name string) picture {
	cache := &defaultThumbnails
	if t.changesBeing(name) {
		cache = &t.thumbnails
	}
	still, ok := cache.Load(name)
	if !ok {
		still, _ = cache.LoadOrStore(name, t.drawStill(name, thumbnailSide))
	}
	return still.(picture)
}

// changesBeing reports whether a layer other than the default theme has a say in a puppet or a monster.
func (t *Theme) changesBeing(name string) bool {
	seat := slices.Index(wizardNames, name)
	if seat < 0 {
		return t.changesMonster(name)
	}
	figure := path.Base(figureDirOf(t.layers, seat))
	return figure != defaultFigures[seat] || t.changesFigure(figure)
}

// changesFigure reports whether a layer other than the default theme has a picture or a rig for the named figure.
func (t *Theme) changesFigure(name string) bool {
	dir := path.Join(figureDir, name)
	return t.changesSprite(figureDir, name) || t.changesArt(func(files *artFiles) bool {
		return files.pictures[dir] != nil || files.rigs[dir] != nil || files.rigs[figureDir] != nil
	})
}

func (t *Theme) changesMonster(name string) bool {
	suffixes := []string{"", clothSuffix, attackSuffix, attackSuffix + clothSuffix}
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return t.changesSprite(monsterDir, name+suffix) })
}

// changesSprite reports whether a layer other than the default theme has a picture, or a canvas for that picture.
func (t *Theme) changesSprite(dir, name string) bool {
	return t.changesArt(func(files *artFiles) bool {
		_, hasCanvas := files.canvases[dir][name]
		return hasCanvas || files.pictures[dir][name] != nil
	})
}

// changesArt reports whether the art of any layer but the default theme passes a test.
func (t *Theme) changesArt(test func(*artFiles) bool) bool {
	return slices.ContainsFunc(t.layers, func(l *layer) bool { return !l.isDefault() && test(l.art()) })
}

// drawStill draws an idle wizard or a standing monster with enough detail to be shown at a size in pixels.
func (t *Theme) drawStill(name string, side int) picture {
	// A being covers only a part of its canvas, and the extra pixels also keep turned parts sharp.
	const canvasPerSide = 1.5
	scaleFor := func(size art.Point) float64 { return canvasPerSide * float64(side) / max(size.X, size.Y) }
	seat := slices.Index(wizardNames, name)
	if seat < 0 {
		monster := t.Art().Monsters[name]
		scale := scaleFor(monster.Standing.Size)
		return stillOf(paintMonster(monster.Standing, monster.StandingCloth, scale, color.White))
	}
	figure := t.Art().Figures[seat]
	if figure.Rig == nil {
		img, _ := figure.Picture.Rasterise(scaleFor(figure.Picture.Size))
		return stillOf(img)
	}
	return stillOf(newPuppetPainter(figure, scaleFor(figure.Rig.Canvas)).paintWhole(figure.Rig.Pose(art.PoseIdle)))
}

// stillOf returns the visible part of an image as a picture.
func stillOf(img *image.RGBA) picture {
	visible := art.VisibleBounds(img)
	still := image.NewRGBA(image.Rect(0, 0, max(1, visible.Dx()), max(1, visible.Dy())))
	draw.Draw(still, still.Rect, img, visible.Min, draw.Src)
	return mipmap{still}
}

// paintMonster draws a monster's whole canvas, with its cloth in a colour. The cloth may be nil.
func paintMonster(body, cloth *art.Sprite, scale float64, dye color.Color) *image.RGBA {
	img := image.NewRGBA(scaledCanvas(body.Size, scale))
	body.Draw(img, img.Rect)
	if cloth == nil {
		return img
	}
	overlay := image.NewRGBA(img.Rect)
	cloth.Draw(overlay, overlay.Rect)
	r, g, b, _ := dye.RGBA()
	for pixel := range slices.Chunk(overlay.Pix, 4) {
		for channel, factor := range [...]uint32{r, g, b} {
			pixel[channel] = uint8(uint32(pixel[channel]) * factor / 0xffff)
		}
	}
	draw.Draw(img, img.Rect, overlay, image.Point{}, draw.Over)
	return img
}
