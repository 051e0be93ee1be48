package svg

import (
	"encoding/binary"
	"image"
)

// A pixel is a premultiplied colour, with red in its low byte and alpha in its high one.
type pixel uint32

func pixelAt(row []byte) pixel { return pixel(binary.LittleEndian.Uint32(row)) }

func (p pixel) put(row []byte) { binary.LittleEndian.PutUint32(row, uint32(p)) }

func (p pixel) alpha() uint32 { return uint32(p >> 24) }

// luminance uses SVG's weights for red, green and blue, in 65536ths.
func (p pixel) luminance() uint32 {
	return uint32(p&0xff*13926+p>>8&0xff*46885+p>>16&0xff*4725+1<<15) >> 16
}

// faded multiplies by amount/255 and rounds, two channels at a time.
func (p pixel) faded(amount uint32) pixel {
	const lanes, halves = 0x00ff00ff, 0x00800080
	even, odd := uint32(p)&lanes*amount+halves, uint32(p)>>8&lanes*amount+halves
	return pixel((even+even>>8&lanes)>>8&lanes | (odd+odd>>8&lanes)&^lanes)
}

// over lays the pixel over the first one in a row.
func (p pixel) over(row []byte) {
	if p.alpha() < 255 {
		p += pixelAt(row).faded(255 - p.alpha())
	}
	p.put(row)
}

func (c colour) pixel(opacity float64) pixel {
	a := c.a * opacity * 255
	return pixel(c.r*a+0.5) | pixel(c.g*a+0.5)<<8 | pixel(c.b*a+0.5)<<16 | pixel(a+0.5)<<24
}

// A brush paints the spans of one shape.
type brush struct {
	dst      *image.RGBA
	solid    pixel
	gradient *gradient
	opacity  float64 // of the gradient
	inverse  matrix  // from pixels to the gradient's space
}

func (b *brush) load(dst *image.RGBA, p paint, opacity float64, view matrix) {
	*b = brush{dst: dst, solid: p.colour.pixel(opacity), gradient: p.gradient, opacity: p.colour.a * opacity}
	if p.gradient != nil {
		b.inverse = view.Mult(p.gradient.matrix).Invert()
	}
}

func (b *brush) paintSpan(x0, x1, y int, coverage int32) {
	row := b.dst.Pix[b.dst.PixOffset(x0, y):][:4*(x1-x0)]
	if b.gradient == nil {
		p := b.solid.faded(uint32(coverage*255+fullCoverage/2) / fullCoverage)
		for ; len(row) >= 4; row = row[4:] {
			p.over(row)
		}
		return
	}
	opacity := b.opacity * float64(coverage) / fullCoverage
	at, step := point{float64(x0) + 0.5, float64(y) + 0.5}.transformed(b.inverse), point{b.inverse.A, b.inverse.B}
	for ; len(row) >= 4; row, at = row[4:], at.plus(step) {
		b.gradient.at(at).pixel(opacity).over(row)
	}
}

// applyMask fades a layer by a mask of the same size.
func applyMask(layer, mask *image.RGBA, luminance bool) {
	for i := 0; i < len(layer.Pix); i += 4 {
		m := pixelAt(mask.Pix[i:])
		amount := m.alpha()
		if luminance {
			amount = m.luminance()
		}
		if amount < 255 {
			pixelAt(layer.Pix[i:]).faded(amount).put(layer.Pix[i:])
		}
	}
}

// composite lays a layer over the same pixels of dst.
func composite(dst, layer *image.RGBA, opacity float64) {
	amount := uint32(opacity*255 + 0.5)
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		from := layer.Pix[layer.PixOffset(layer.Rect.Min.X, y):][:layer.Stride]
		to := dst.Pix[dst.PixOffset(layer.Rect.Min.X, y):]
		for i := 0; i < len(from); i += 4 {
			if p := pixelAt(from[i:]); p != 0 {
				p.faded(amount).over(to[i:])
			}
		}
	}
}
