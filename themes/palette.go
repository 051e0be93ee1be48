package themes

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"
)

// A Palette holds every colour that the window uses. All are opaque. docs/themes.md says what each is for.
type Palette struct {
	// These are the backgrounds of the window and its parts, and their borders.
	Background, Panel, Field, Popup, Highlight, Edge, Outline color.NRGBA
	// These are the colours of text.
	Text, Quiet, Accent, Good, Danger, OnAccent color.NRGBA

	// These are the colours of the gestures' tiles.
	Fingers, Palm, Snap, Wave, Digit, Clap, Stab color.NRGBA
	// These are the colours of a letter on a tile, of the letter badge, and of the letter on that badge.
	OnTile, Badge, OnBadge color.NRGBA
	// Wizards has a colour for each seat.
	Wizards [8]color.NRGBA

	// These are the colours of spells, and of their highlights and shadows.
	Fire, Ice, Lightning, Ward, Mind, Blight, Shine, Shadow color.NRGBA
}

// A swatch pairs a field of a Palette with its key in the manifest.
type swatch struct {
	key    string
	colour *color.NRGBA
}

// swatches returns a swatch for every colour in the palette, in the order in which the contact sheet shows them.
func (p *Palette) swatches() []swatch {
	all := []swatch{
		{key: "background", colour: &p.Background},
		{key: "panel", colour: &p.Panel},
		{key: "field", colour: &p.Field},
		{key: "popup", colour: &p.Popup},
		{key: "highlight", colour: &p.Highlight},
		{key: "edge", colour: &p.Edge},
		{key: "outline", colour: &p.Outline},
		{key: "text", colour: &p.Text},
		{key: "quiet", colour: &p.Quiet},
		{key: "accent", colour: &p.Accent},
		{key: "good", colour: &p.Good},
		{key: "danger", colour: &p.Danger},
		{key: "on-accent", colour: &p.OnAccent},
		{key: "fingers", colour: &p.Fingers},
		{key: "palm", colour: &p.Palm},
		{key: "snap", colour: &p.Snap},
		{key: "wave", colour: &p.Wave},
		{key: "digit", colour: &p.Digit},
		{key: "clap", colour: &p.Clap},
		{key: "stab", colour: &p.Stab},
		{key: "on-tile", colour: &p.OnTile},
		{key: "badge", colour: &p.Badge},
		{key: "on-badge", colour: &p.OnBadge},
		{key: "fire", colour: &p.Fire},
		{key: "ice", colour: &p.Ice},
		{key: "lightning", colour: &p.Lightning},
		{key: "ward", colour: &p.Ward},
		{key: "mind", colour: &p.Mind},
		{key: "blight", colour: &p.Blight},
		{key: "shine", colour: &p.Shine},
		{key: "shadow", colour: &p.Shadow},
	}
	for i, name := range wizardNames {
		all = append(all, swatch{key: name, colour: &p.Wizards[i]})
	}
	return all
}

// colourKeys returns the manifest's key for every colour.
func colourKeys() []string {
	var keys []string
	for _, s := range new(Palette).swatches() {
		keys = append(keys, s.key)
	}
	return keys
}

// parseColour parses a CSS colour name, or else #rgb, #rgba, #rrggbb or #rrggbbaa, in which the # is optional.
func parseColour(text string) (color.NRGBA, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[text]; ok {
		return color.NRGBA(named), true
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) < 3 || len(channels) > 4 {
		return color.NRGBA{}, false
	}
	c := color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: 0xff}
	if len(channels) == 4 {
		c.A = channels[3]
	}
	return c, true
}

// Contrast returns the contrast ratio of two opaque colours, as WCAG 2 defines it. The ratio runs from 1 to 21.
func Contrast(a, b color.NRGBA) float64 {
	const flare = 0.05
	x, y := relativeLuminance(a)+flare, relativeLuminance(b)+flare
	return max(x, y) / min(x, y)
}

func relativeLuminance(c color.NRGBA) float64 {
	return 0.2126*linearFromSRGB(c.R) + 0.7152*linearFromSRGB(c.G) + 0.0722*linearFromSRGB(c.B)
}

// linearFromSRGB converts one channel of an sRGB colour to linear light, from 0 to 1.
func linearFromSRGB(channel uint8) float64 {
	v := float64(channel) / 0xff
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}
