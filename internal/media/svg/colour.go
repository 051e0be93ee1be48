package svg

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// A colour is an sRGB colour whose channels run from 0 to 1. Its alpha is not premultiplied.
type colour struct {
	r, g, b, a float64
	// isCurrent is true if r, g and b are to be replaced by the colour that is given to [Drawing.DrawInColour].
	isCurrent bool
}

var black = colour{a: 1}

// resolved returns the colour with its own alpha, and with the channels of current if it stands for that colour.
func (c colour) resolved(current colour) colour {
	if c.isCurrent {
		return colour{r: current.r, g: current.g, b: current.b, a: c.a}
	}
	return c
}

// colour parses a colour. The keyword currentColor stands for the color property in gs. If the file does not
// set that, the colour is chosen when the picture is drawn. In a mask it is black instead, so that the choice of a
// colour cannot change the picture's shape.
func (p *valueParser) colour(v value, gs graphicsState) colour {
	text := strings.ToLower(p.text(v))
	if text == "currentcolor" {
		v = gs.style["color"].orDefault(text)
		text = strings.ToLower(p.text(v))
	}
	if text == "currentcolor" {
		return colour{a: 1, isCurrent: !gs.inMask}
	}
	c, ok := parseColour(text)
	if !ok {
		p.reject(v, "a colour")
	}
	return c
}

// isWideGamut reports whether text calls one of the CSS colour functions that can reach outside sRGB.
func isWideGamut(text string) bool {
	name, _, ok := strings.Cut(text, "(")
	return ok && slices.Contains([]string{"color", "lab", "lch", "oklab", "oklch"}, name)
}

// parseColour parses a CSS colour in lower case: hexadecimal, rgb(), rgba(), hsl(), hsla() or a name.
func parseColour(text string) (colour, bool) {
	// Inkscape may follow an sRGB colour with the same colour in a printer's profile.
	text, _, _ = strings.Cut(text, " icc-color(")
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHexColour(digits)
	}
	if name, rest, ok := strings.Cut(text, "("); ok {
		arguments, isClosed := strings.CutSuffix(rest, ")")
		c, isValid := parseColourFunction(strings.TrimSuffix(name, "a"), arguments)
		return c, isValid && isClosed
	}
	switch text {
	case "transparent":
		return colour{}, true
	case "rebeccapurple": // newer than the list in package colornames
		return parseHexColour("639")
	}
	c, ok := colornames.Map[text]
	return colour{r: float64(c.R) / 255, g: float64(c.G) / 255, b: float64(c.B) / 255, a: 1}, ok
}

// parseHexColour parses the digits of #rgb, #rgba, #rrggbb or #rrggbbaa.
func parseHexColour(digits string) (colour, bool) {
	var digitsPerChannel int
	var maxChannel float64
	switch len(digits) {
	case 3, 4:
		digitsPerChannel, maxChannel = 1, 0xf
	case 6, 8:
		digitsPerChannel, maxChannel = 2, 0xff
	default:
		return colour{}, false
	}
	channels := [4]float64{0, 0, 0, 1}
	for i := range len(digits) / digitsPerChannel {
		n, err := strconv.ParseUint(digits[i*digitsPerChannel:][:digitsPerChannel], 16, 8)
		if err != nil {
			return colour{}, false
		}
		channels[i] = float64(n) / maxChannel
	}
	return colour{r: channels[0], g: channels[1], b: channels[2], a: channels[3]}, true
}

// parseColourFunction parses the arguments of the function named "rgb" or "hsl": three channels and an optional alpha.
func parseColourFunction(name, arguments string) (colour, bool) {
	fields := strings.FieldsFunc(arguments, func(r rune) bool { return isSeparator(r) || r == '/' })
	if len(fields) < 3 || len(fields) > 4 || (name != "rgb" && name != "hsl") {
		return colour{}, false
	}
	isHSL := name == "hsl"
	fullScale := [4]float64{255, 255, 255, 1}
	if isHSL {
		fullScale = [4]float64{360, 100, 100, 1}
		fields[0] = strings.TrimSuffix(fields[0], "deg")
	}
	channels := [4]float64{0, 0, 0, 1}
	for i, field := range fields {
		number, ok := parseLength(field, fullScale[i], unknownFontSizes)
		if !ok {
			return colour{}, false
		}
		channels[i] = number / fullScale[i]
		if isHue := isHSL && i == 0; !isHue { // a hue wraps around instead
			channels[i] = clamp(channels[i], 0, 1)
		}
	}
	if isHSL {
		return colourFromHSL(channels[0], channels[1], channels[2], channels[3]), true
	}
	return colour{r: channels[0], g: channels[1], b: channels[2], a: channels[3]}, true
}

// colourFromHSL converts from HSL. The hue is in turns, and the other arguments run from 0 to 1.
func colourFromHSL(hue, saturation, lightness, alpha float64) colour {
	chroma := (1 - math.Abs(2*lightness-1)) * saturation
	channel := func(primaryHue float64) float64 {
		distance := math.Abs(math.Remainder(hue-primaryHue, 1))
		return lightness + chroma*(clamp(2-6*distance, 0, 1)-0.5)
	}
	return colour{r: channel(0), g: channel(1.0 / 3), b: channel(2.0 / 3), a: alpha}
}
