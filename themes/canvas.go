package themes

import (
	"image"
	"math"
	"slices"

	"spellcast/internal/media/art"
)

// These are the keys of an entry in monsters.toml or effects.toml.
const (
	sizeKey   = "size"
	anchorKey = "anchor"
)

// A canvas is the size of a sprite, with the point by which the sprite is placed.
type canvas struct{ size, anchor art.Point }

// centredCanvas returns a canvas that is anchored at its centre.
func centredCanvas(width, height float64) canvas {
	return canvas{size: art.Point{X: width, Y: height}, anchor: art.Point{X: width / 2, Y: height / 2}}
}

// standingCanvas returns a square canvas that is anchored at the middle of its bottom edge.
func standingCanvas(side float64) canvas {
	return canvas{size: art.Point{X: side, Y: side}, anchor: art.Point{X: side / 2, Y: side}}
}

// fit returns the largest rectangle of a picture's shape that lies inside the canvas, with its centre as near to the
// anchor as it can be. The canvas fills the rectangle r.
func (c canvas) fit(p picture, r image.Rectangle) image.Rectangle {
	width, height := p.size()
	scale := min(c.size.X/width, c.size.Y/height)
	fitAxis := func(length, canvasLength, anchor float64, pixels int) (start, end int) {
		offset := max(0, min(anchor-length/2, canvasLength-length))
		start = min(pixels-1, int(math.Round(offset/canvasLength*float64(pixels))))
		return start, max(start+1, int(math.Round((offset+length)/canvasLength*float64(pixels))))
	}
	left, right := fitAxis(width*scale, c.size.X, c.anchor.X, r.Dx())
	top, bottom := fitAxis(height*scale, c.size.Y, c.anchor.Y, r.Dy())
	return image.Rect(left, top, right, bottom).Add(r.Min)
}

// findCanvas returns the canvas of a monster or an effect, from the first of the layers that has one.
func findCanvas(layers []*layer, dir, name string) canvas {
	for _, l := range layers {
		if c, ok := l.art().canvases[dir][name]; ok {
			return c
		}
	}
	return canvas{}
}

// parseCanvases parses monsters.toml or effects.toml. It returns the entries that are right, by name, and an error for
// each other entry. An entry must have one of validNames, unless that is nil.
func parseCanvases(data []byte, validNames []string) (map[string]canvas, []error) {
	settings, err := parseSettings(data)
	if err != nil {
		return nil, []error{err}
	}
	var names []string
	entries := map[string][]setting{}
	for _, s := range settings {
		if entries[s.table] == nil {
			names = append(names, s.table)
		}
		entries[s.table] = append(entries[s.table], s)
	}
	canvases := map[string]canvas{}
	var errs []error
	for _, name := range names {
		c, err := parseCanvas(entries[name], validNames)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		canvases[name] = c
	}
	return canvases, errs
}

// parseCanvas parses the settings of one entry, of which there is at least one.
func parseCanvas(entry []setting, validNames []string) (canvas, error) {
	first := entry[0]
	if first.table == "" {
		const remedy = "Put the name of a picture above it, in square brackets."
		return canvas{}, settingError{line: first.line, what: first.key + " is not in a table", remedy: remedy}
	}
	if validNames != nil && !slices.Contains(validNames, first.table) {
		return canvas{}, first.unknownName("picture", first.table, validNames)
	}
	var c canvas
	for _, s := range entry {
		var err error
		switch s.key {
		case sizeKey:
			c.size, err = s.canvasSize()
		case anchorKey:
			c.anchor, err = s.point()
		default:
			err = s.unknownName("key", s.key, []string{sizeKey, anchorKey})
		}
		if err != nil {
			return canvas{}, err
		}
	}
	return c, requireKeys(first.table, first.line, entry, sizeKey, anchorKey)
}
