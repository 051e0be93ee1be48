package scene

import "image/color"

// White is the tint that leaves a picture as it is.
var White = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

// Fade returns the colour with its alpha multiplied by an opacity, which is clamped to the range from 0 to 1.
func Fade(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(float64(colour.A) * max(0, min(1, opacity)))
	return colour
}

// Mix interpolates linearly from colour a, at t = 0, to colour b, at t = 1.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + (float64(to)-float64(from))*t) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}
