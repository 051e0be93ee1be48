package svg

import (
	"encoding/binary"
	"image"

	"spellcast/internal/sys/yield"
)

// bytesPerPixel is the size of a pixel in an image.RGBA.
const bytesPerPixel = 4

// A pixel is a colour with premultiplied alpha, with red in its lowest byte and alpha in its highest.
type pixel uint32

// loadPixel reads the pixel at the start of pix.
func loadPixel(pix []byte) pixel { return pixel(binary.LittleEndian.Uint32(pix)) }

// store writes the pixel at the start of pix.
func (p pixel) store(pix []byte) { binary.LittleEndian.PutUint32(pix, uint32(p)) }

func (p pixel) alpha() uint32 { return uint32(p >> 24) }

// luminance returns the pixel's luminance, from 0 to 255.
func (p pixel) luminance() uint32 {
	const redWeight, greenWeight, blueWeight = 13926, 46885, 4725 // SVG's weights, in 65536ths
	const half = 1 << 15                                          // for rounding
	return uint32((p&0xff)*redWeight+(p>>8&0xff)*greenWeight+(p>>16&0xff)*blueWeight+half) >> 16
}

// scaled multiplies every channel by amount/255, and rounds. For speed, each multiplication handles two channels.
func (p pixel) scaled(amount uint32) pixel {
	const lanes, halves = 0x00ff00ff, 0x00800080
	redBlue := (uint32(p)&lanes)*amount + halves
	greenAlpha := (uint32(p)>>8&lanes)*amount + halves
	// For these values of x, (x + x>>8) >> 8 divides by 255.
	return pixel((redBlue+(redBlue>>8&lanes))>>8&lanes | (greenAlpha+(greenAlpha>>8&lanes))&^lanes)
}

// blendOver composites the pixel over the pixel at the start of pix, with the source-over operator.
func (p pixel) blendOver(pix []byte) {
	if p.alpha() < 255 {
		p += loadPixel(pix).scaled(255 - p.alpha())
	}
	p.store(pix)
}

// toPixel multiplies the colour's alpha by an opacity, and premultiplies the result.
func (c colour) toPixel(opacity float64) pixel {
	a := c.a * opacity * 255
	return pixel(c.r*a+0.5) | pixel(c.g*a+0.5)<<8 | pixel(c.b*a+0.5)<<16 | pixel(a+0.5)<<24
}

// A brush is the spanPainter that composites the paint of one shape over an image.
type brush struct {
	dst   *image.RGBA
	solid pixel // the colour, if gradient is nil

	gradient        *gradient
	gradientOpacity float64
	toGradient      matrix // from pixels to the gradient's space
}

// newBrush returns a brush for a paint with an extra opacity. The matrix view maps canvas space to the pixels of dst.
func newBrush(dst *image.RGBA, p paint, opacity float64, view matrix) brush {
	if p.gradient == nil {
		return brush{dst: dst, solid: p.colour.toPixel(opacity)}
	}
	return brush{
		dst:             dst,
		gradient:        p.gradient,
		gradientOpacity: p.colour.a * opacity,
		toGradient:      view.Mult(p.gradient.matrix).Invert(),
	}
}

// paintSpan implements spanPainter. It samples a gradient at the centre of each pixel.
func (b *brush) paintSpan(x0, x1, y int, coverage int32) {
	pix := b.dst.Pix[b.dst.PixOffset(x0, y):][:bytesPerPixel*(x1-x0)]
	if b.gradient == nil {
		p := b.solid.scaled(uint32(coverage*255+fullCoverage/2) / fullCoverage)
		for ; len(pix) >= bytesPerPixel; pix = pix[bytesPerPixel:] {
			p.blendOver(pix)
		}
		return
	}
	opacity := b.gradientOpacity * float64(coverage) / fullCoverage
	position := pt(float64(x0)+0.5, float64(y)+0.5).transformed(b.toGradient)
	step := pt(b.toGradient.A, b.toGradient.B)
	if !b.gradient.radial && step.dot(b.gradient.vector) == 0 { // A sky's gradient has one colour in each row.
		p := b.gradient.colourAt(position).toPixel(opacity)
		for ; len(pix) >= bytesPerPixel; pix = pix[bytesPerPixel:] {
			p.blendOver(pix)
		}
		return
	}
	for ; len(pix) >= bytesPerPixel; pix = pix[bytesPerPixel:] {
		b.gradient.colourAt(position).toPixel(opacity).blendOver(pix)
		position = position.add(step)
	}
}

// multiplyByMask multiplies each pixel of a layer by the alpha or the luminance of a mask with the same bounds.
func multiplyByMask(layer, mask *image.RGBA, kind maskType) {
	for i := 0; i < len(layer.Pix); i += bytesPerPixel {
		yield.Iteration(i / bytesPerPixel)
		maskPixel := loadPixel(mask.Pix[i:])
		amount := maskPixel.alpha()
		if kind == luminanceMask {
			amount = maskPixel.luminance()
		}
		if amount < 255 {
			loadPixel(layer.Pix[i:]).scaled(amount).store(layer.Pix[i:])
		}
	}
}

// composite blends a layer, with the given opacity, over the pixels of dst that have the same coordinates.
func composite(dst, layer *image.RGBA, opacity float64) {
	amount := uint32(opacity*255 + 0.5)
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		yield.Point()
		layerRow := layer.Pix[layer.PixOffset(layer.Rect.Min.X, y):][:layer.Stride]
		dstRow := dst.Pix[dst.PixOffset(layer.Rect.Min.X, y):]
		for i := 0; i < len(layerRow); i += bytesPerPixel {
			if p := loadPixel(layerRow[i:]); p != 0 {
				p.scaled(amount).blendOver(dstRow[i:])
			}
		}
	}
}
