package art

import (
	"image"
	"image/draw"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// A Point is a position or a size in canvas units, with Y increasing downwards.
type Point struct{ X, Y float64 }

// A DrawFunc draws a picture over dst, scaled so that its whole canvas fills r, which may extend beyond dst.
type DrawFunc func(dst *image.RGBA, r image.Rectangle)

// A Sprite is a picture on a canvas of a known size.
type Sprite struct {
	// Sheet is the sheet that holds the sprite, and Name is the sprite's name in it.
	Sheet *Sheet
	Name  string
	// Size is the size of the canvas.
	Size Point
	// Anchor is the point of the canvas by which the sprite is placed, and about which it turns.
	Anchor Point
	Draw   DrawFunc
}

// Rasterise draws the sprite with its canvas scaled to about the given number of pixels to a unit. It returns the
// image, cropped to the pixels that are not transparent, and the exact scale along each axis. The image's bounds
// keep their position on the canvas, and are empty if the sprite is blank.
func (s *Sprite) Rasterise(scale float64) (img *image.RGBA, exactScale Point) {
	width, height := max(1, math.Round(s.Size.X*scale)), max(1, math.Round(s.Size.Y*scale))
	canvas := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	s.Draw(canvas, canvas.Rect)
	return Crop(canvas, VisibleBounds(canvas)), Point{X: width / s.Size.X, Y: height / s.Size.Y}
}

// VisibleBounds returns the smallest rectangle that holds all the pixels of an image that are not transparent.
func VisibleBounds(img *image.RGBA) image.Rectangle {
	const bytesPerPixel, alphaOffset = 4, 3
	var visible image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		left, right := 0, img.Rect.Dx()
		for left < right && row[left*bytesPerPixel+alphaOffset] == 0 {
			left++
		}
		for left < right && row[(right-1)*bytesPerPixel+alphaOffset] == 0 {
			right--
		}
		visible = visible.Union(image.Rect(left, y, right, y+1).Add(img.Rect.Min))
	}
	return visible
}

// Crop returns a copy of the part of an image that is inside r. The copy keeps its coordinates.
func Crop(img *image.RGBA, r image.Rectangle) *image.RGBA {
	part := image.NewRGBA(r.Intersect(img.Rect))
	draw.Draw(part, part.Rect, img, part.Rect.Min, draw.Src)
	return part
}

// A Sheet is a group of sprites that are used together, such as the parts of one figure. The window rasterises a
// whole sheet at once, so that no sprite is missing when a pose first calls for it. The zero value is an empty sheet.
type Sheet struct {
	sprites map[string]*Sprite

	mu sync.Mutex
	// subsets holds the results of Subset, by their names joined with slashes.
	subsets map[string]*Sheet
}

// Add adds a sprite to a sheet that is being built, and returns the sprite.
func (s *Sheet) Add(name string, size, anchor Point, draw DrawFunc) *Sprite {
	if s.sprites == nil {
		s.sprites = map[string]*Sprite{}
	}
	sprite := &Sprite{Sheet: s, Name: name, Size: size, Anchor: anchor, Draw: draw}
	s.sprites[name] = sprite
	return sprite
}

// Sprite returns the sprite with that name, or nil.
func (s *Sheet) Sprite(name string) *Sprite { return s.sprites[name] }

// Subset returns a sheet with only the named sprites, which is quicker to rasterise if no others will be drawn. The
// same names give the same sheet.
func (s *Sheet) Subset(names ...string) *Sheet {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := strings.Join(names, "/")
	if s.subsets[key] == nil {
		subset := &Sheet{}
		for _, name := range names {
			if sprite := s.sprites[name]; sprite != nil {
				subset.Add(name, sprite.Size, sprite.Anchor, sprite.Draw)
			}
		}
		if s.subsets == nil {
			s.subsets = map[string]*Sheet{}
		}
		s.subsets[key] = subset
	}
	return s.subsets[key]
}

// Lone returns the sprite with that name on a sheet of its own, or nil.
func (s *Sheet) Lone(name string) *Sprite { return s.Subset(name).Sprite(name) }

// Sprites returns all the sprites, in the order of their names.
func (s *Sheet) Sprites() []*Sprite {
	var sprites []*Sprite
	for _, name := range slices.Sorted(maps.Keys(s.sprites)) {
		sprites = append(sprites, s.sprites[name])
	}
	return sprites
}

// A Backdrop is a large picture that is cropped to fill an area of any shape.
type Backdrop struct {
	Name string
	// HasFloor is true if the picture is a stage, whose floor lies along its bottom. It is then cropped at the top
	// and the sides. Any other picture is cropped equally on opposite sides.
	HasFloor bool
	// Draw fills dst with the picture, all its layers in order.
	Draw func(dst *image.RGBA)
}
