package svg

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// A colour has channels from 0 to 1, and is not premultiplied.
type colour struct{ r, g, b, a float64 }

var black = colour{a: 1}

func (b *builder) colour(v value, c context) colour {
	text := strings.ToLower(b.read(v))
	if text == "currentcolor" {
		v = c.style["color"].or("black")
		text = strings.ToLower(b.read(v))
	}
	// Inkscape may follow an sRGB colour with the same one in a printer's profile.
	text, _, _ = strings.Cut(text, " icc-color(")
	found, ok := parseColour(text)
	if !ok {
		b.reject(v, "a colour")
	}
	return found
}

func isWideGamut(text string) bool {
	name, _, ok := strings.Cut(text, "(")
	return ok && slices.Contains([]string{"color", "lab", "lch", "oklab", "oklch"}, name)
}

func parseColour(text string) (colour, bool) {
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	if name, arguments, ok := strings.Cut(text, "("); ok {
		arguments, closed := strings.CutSuffix(arguments, ")")
		c, ok := parseColourFunction(strings.TrimSuffix(name, "a"), arguments)
		return c, ok && closed
	}
	switch text {
	case "transparent":
		return colour{}, true
	case "rebeccapurple": // newer than the list in colornames
		return parseHex("639")
	}
	c, ok := colornames.Map[text]
	return colour{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}, ok
}

func parseHex(digits string) (colour, bool) {
	width, full := 1, 15.0
	switch len(digits) {
	case 3, 4:
	case 6, 8:
		width, full = 2, 255
	default:
		return colour{}, false
	}
	channels := [4]float64{3: 1}
	for i := range len(digits) / width {
		n, err := strconv.ParseUint(digits[i*width:][:width], 16, 8)
		if err != nil {
			return colour{}, false
		}
		channels[i] = float64(n) / full
	}
	return colour{channels[0], channels[1], channels[2], channels[3]}, true
}

func parseColourFunction(name, arguments string) (colour, bool) {
	fields := strings.FieldsFunc(arguments, func(r rune) bool { return isSeparator(r) || r == '/' })
	if len(fields) < 3 || len(fields) > 4 || name != "rgb" && name != "hsl" {
		return colour{}, false
	}
	whole := [4]float64{255, 255, 255, 1}
	if name == "hsl" {
		whole = [4]float64{360, 100, 100, 1}
		fields[0] = strings.TrimSuffix(fields[0], "deg")
	}
	n := [4]float64{3: 1}
	for i, field := range fields {
		number, ok := parseLength(field, whole[i], math.NaN())
		if !ok {
			return colour{}, false
		}
		if n[i] = number / whole[i]; i > 0 || name == "rgb" {
			n[i] = clamp(n[i], 0, 1)
		}
	}
	if name == "hsl" {
		return fromHSL(n[0], n[1], n[2], n[3]), true
	}
	return colour{n[0], n[1], n[2], n[3]}, true
}

// fromHSL takes the hue in turns.
func fromHSL(hue, saturation, lightness, alpha float64) colour {
	chroma := (1 - math.Abs(2*lightness-1)) * saturation
	channel := func(peak float64) float64 {
		distance := math.Abs(math.Remainder(hue-peak, 1))
		return lightness + chroma*(clamp(2-6*distance, 0, 1)-0.5)
	}
	return colour{channel(0), channel(1.0 / 3), channel(2.0 / 3), alpha}
}
