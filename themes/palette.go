package themes

import (
	"encoding/hex"
	"errors"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"
)

// A Palette holds every colour in the window. The built-in default's theme.toml says what each is for.
type Palette struct {
	Background, Panel, Field, Popup, Highlight, Edge, Outline color.NRGBA
	Text, Quiet, Accent, Good, Danger, OnAccent               color.NRGBA

	Fingers, Palm, Snap, Wave, Digit, Clap, Stab color.NRGBA
	OnTile, Badge, OnBadge                       color.NRGBA
	// Wizards has a colour for each seat.
	Wizards [8]color.NRGBA

	Fire, Ice, Lightning, Ward, Mind, Blight, Shine, Shadow color.NRGBA
}

type swatch struct {
	key    string
	colour *color.NRGBA
}

// swatches gives each colour its key in theme.toml.
func (p *Palette) swatches() []swatch {
	all := []swatch{
		{"background", &p.Background}, {"panel", &p.Panel}, {"field", &p.Field}, {"popup", &p.Popup},
		{"highlight", &p.Highlight}, {"edge", &p.Edge}, {"outline", &p.Outline},
		{"text", &p.Text}, {"quiet", &p.Quiet}, {"accent", &p.Accent}, {"good", &p.Good}, {"danger", &p.Danger}, {"on-accent", &p.OnAccent},
		{"fingers", &p.Fingers}, {"palm", &p.Palm}, {"snap", &p.Snap}, {"wave", &p.Wave}, {"digit", &p.Digit}, {"clap", &p.Clap}, {"stab", &p.Stab},
		{"on-tile", &p.OnTile}, {"badge", &p.Badge}, {"on-badge", &p.OnBadge},
		{"fire", &p.Fire}, {"ice", &p.Ice}, {"lightning", &p.Lightning}, {"ward", &p.Ward}, {"mind", &p.Mind}, {"blight", &p.Blight},
		{"shine", &p.Shine}, {"shadow", &p.Shadow},
	}
	for i, name := range wizards {
		all = append(all, swatch{name, &p.Wizards[i]})
	}
	return all
}

// parseColour reads #rgb or #rrggbb, with or without the #, or a name from CSS. The
// window is repainted in parts, and so needs solid colours: an alpha must be full.
func parseColour(text string) (color.NRGBA, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[text]; ok {
		return color.NRGBA(named), nil
	}
	if text = strings.TrimPrefix(text, "#"); len(text) == 3 || len(text) == 4 {
		var doubled []byte
		for _, digit := range []byte(text) {
			doubled = append(doubled, digit, digit)
		}
		text = string(doubled)
	}
	switch rgb, err := hex.DecodeString(text); {
	case err != nil || len(rgb) < 3 || len(rgb) > 4:
		return color.NRGBA{}, errors.New("is not a colour")
	case len(rgb) == 4 && rgb[3] != 0xff:
		return color.NRGBA{}, errors.New("is see-through, which no colour may be")
	default:
		return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff}, nil
	}
}

// Contrast returns the ratio, as WCAG 2 defines it, between two solid colours: from 1 to 21.
func Contrast(a, b color.NRGBA) float64 {
	luminance := func(c color.NRGBA) (sum float64) {
		for i, part := range [...]uint8{c.R, c.G, c.B} {
			v := float64(part) / 0xff
			if v > 0.04045 {
				v = math.Pow((v+0.055)/1.055, 2.4)
			} else {
				v /= 12.92
			}
			sum += v * [...]float64{0.2126, 0.7152, 0.0722}[i]
		}
		return sum + 0.05
	}
	x, y := luminance(a), luminance(b)
	return max(x, y) / min(x, y)
}
