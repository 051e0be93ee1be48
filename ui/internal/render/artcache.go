package render

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/internal/media/art"
)

const (
	// maxArtJobs is how many backdrops and sheets may be rasterised at once.
	maxArtJobs = 2
	// artLifetime is how long art is kept after the last frame that used it.
	artLifetime = 3 * time.Second
)

// An artKey identifies a backdrop at one size, or a sheet at one resolution.
type artKey struct {
	backdrop *art.Backdrop
	// size is the backdrop's size in pixels.
	size  image.Point
	sheet *art.Sheet
	// resolution is the sheet's number of pixels to a canvas unit.
	resolution float64
}

// rasterisedArt is a backdrop or a sheet as pixels.
type rasterisedArt struct {
	key artKey
	// pixels is replaced by texture when the art arrives in the cache.
	pixels  *image.RGBA
	texture *ebiten.Image
	// isOpaque is true for a backdrop that hides everything behind it.
	isOpaque bool
	// sprites says where each sprite of a sheet lies. A blank sprite is left out.
	sprites map[*art.Sprite]packedSprite

	// isInUse is true if the latest frame uses the art, and usedAt is when that was last so.
	isInUse bool
	usedAt  time.Time
}

// An artCache holds the backdrops and sheets that recent frames have used. They are slow to rasterise, so background
// goroutines do that. The zero value is an empty cache.
type artCache struct {
	ready []*rasterisedArt
	// wanted lists what the latest frame lacks, the most urgent first.
	wanted []artKey
	// pending lists what is being rasterised, and finished delivers it.
	pending  []artKey
	finished chan *rasterisedArt
}

// beginFrame forgets which art is in use, and which is wanted.
func (c *artCache) beginFrame() {
	c.wanted = c.wanted[:0]
	for _, entry := range c.ready {
		entry.isInUse = false
	}
}

// request marks the art for a key as in use or, if it is missing, as wanted. It returns what find returns.
func (c *artCache) request(key artKey) *rasterisedArt {
	entry := c.find(key)
	if entry != nil {
		entry.isInUse = true
	}
	if (entry == nil || entry.key != key) && !slices.Contains(c.wanted, key) && !slices.Contains(c.pending, key) {
		c.wanted = append(c.wanted, key)
	}
	return entry
}

// find returns the art for a key. Until that is ready, it returns the same art at another size, or else nil.
func (c *artCache) find(key artKey) *rasterisedArt {
	var standIn *rasterisedArt
	for _, entry := range c.ready {
		if entry.key == key {
			return entry
		}
		if entry.key.backdrop == key.backdrop && entry.key.sheet == key.sheet {
			standIn = entry
		}
	}
	return standIn
}

// startJobs starts to rasterise as much of the wanted art as there are jobs for.
func (c *artCache) startJobs() {
	if c.finished == nil {
		c.finished = make(chan *rasterisedArt, maxArtJobs)
	}
	for len(c.wanted) > 0 && len(c.pending) < maxArtJobs {
		key := c.wanted[0]
		c.wanted = slices.Delete(c.wanted, 0, 1)
		c.pending = append(c.pending, key)
		go func() { c.finished <- rasteriseArt(key) }()
	}
}

func (c *artCache) isLoading() bool { return len(c.wanted) > 0 || len(c.pending) > 0 }

// poll frees the art that has gone out of use, takes in one finished job and starts others. It returns the art of the
// job that has finished, or nil.
func (c *artCache) poll() *rasterisedArt {
	defer c.startJobs()
	now := time.Now()
	c.ready = slices.DeleteFunc(c.ready, func(entry *rasterisedArt) bool {
		if entry.isInUse {
			entry.usedAt = now
		}
		isExpired := now.Sub(entry.usedAt) > artLifetime
		if isExpired {
			entry.texture.Deallocate()
		}
		return isExpired
	})
	select {
	case entry := <-c.finished:
		options := &ebiten.NewImageOptions{Unmanaged: true}
		entry.texture = ebiten.NewImageWithOptions(entry.pixels.Rect, options)
		entry.texture.WritePixels(entry.pixels.Pix)
		entry.pixels = nil
		entry.usedAt = now
		c.ready = append(c.ready, entry)
		c.pending = slices.DeleteFunc(c.pending, func(key artKey) bool { return key == entry.key })
		return entry
	default:
		return nil
	}
}

// rasteriseArt draws the backdrop or the sheet that a key identifies. It is safe to call on any goroutine.
func rasteriseArt(key artKey) *rasterisedArt {
	entry := &rasterisedArt{key: key}
	if key.sheet != nil {
		entry.pixels, entry.sprites = packSheet(key.sheet, key.resolution)
		return entry
	}
	entry.pixels = image.NewRGBA(image.Rectangle{Max: key.size})
	key.backdrop.Draw(entry.pixels)
	entry.isOpaque = entry.pixels.Opaque()
	return entry
}
