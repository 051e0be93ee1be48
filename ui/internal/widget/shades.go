package widget

import (
	"image/color"
	"math"

	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// Shades holds the colours that the finish derives from a palette, so that any theme has gradients to match it.
type Shades struct {
	// PanelFoot and PopupFoot are the colours at the bottom of a panel and of a popup.
	PanelFoot, PopupFoot color.NRGBA
	// Brass is a dull accent, for rules and borders.
	Brass color.NRGBA
	// AccentLight and AccentDark are the colours at the top and at the bottom of a primary button.
	AccentLight, AccentDark color.NRGBA
	// Alarm is a strong form of the danger colour, and OnAlarm is the colour of text on it.
	Alarm, OnAlarm color.NRGBA
	// DangerWash and WizardWashes are the panel colour, tinted as far as text on it stays easy to read.
	DangerWash   color.NRGBA
	WizardWashes [8]color.NRGBA
}

const (
	// highContrast is the contrast of text with the background from which a palette is taken to be for poor eyesight.
	highContrast = 19
	// These are a little more than the contrasts that WCAG 2 requires of text at levels AA and AAA.
	contrastAA, contrastAAA = 4.6, 7.1
)

// deriveShades returns the shades of a palette.
func deriveShades(p *themes.Palette) Shades {
	shades := Shades{
		PanelFoot:   scene.Mix(p.Panel, p.Background, 0.5),
		PopupFoot:   scene.Mix(p.Popup, p.Background, 0.45),
		Brass:       scene.Mix(p.Panel, p.Accent, 0.6),
		AccentLight: scene.Mix(p.Accent, scene.White, 0.12),
		AccentDark:  applyGamma(p.Accent, 1.2),
		Alarm:       p.Danger,
		OnAlarm:     p.OnAccent,
	}
	minContrast := contrastAA
	isDark := themes.Contrast(p.Panel, scene.White) > themes.Contrast(p.Text, scene.White)
	switch {
	case themes.Contrast(p.Text, p.Background) >= highContrast:
		minContrast = contrastAAA
		shades.AccentLight = p.Accent
		shades.AccentDark = p.Accent
	case isDark:
		shades.AccentLight = applyGamma(p.Accent, 0.48)
		shades.AccentDark = applyGamma(p.Accent, 1.8)
		shades.Alarm = tintLegibly(p.Panel, applyGamma(p.Danger, 2.6), 0.86, minContrast, scene.White)
		shades.OnAlarm = scene.White
	}
	wash := func(colour color.NRGBA, strength float64) color.NRGBA {
		if isDark {
			return tintLegibly(p.Panel, saturate(colour), strength, minContrast, colour, p.Quiet, p.Danger)
		}
		return tintLegibly(p.Panel, colour, strength/2, minContrast, colour, p.Quiet, p.Danger)
	}
	shades.DangerWash = wash(p.Danger, 0.26)
	for i, colour := range p.Wizards {
		shades.WizardWashes[i] = wash(colour, 0.36)
	}
	return shades
}

// tintLegibly mixes a tint into a background by the given strength, or by as much less as lets each colour of text
// keep a contrast with the result.
func tintLegibly(background, tint color.NRGBA, strength, minContrast float64, texts ...color.NRGBA) color.NRGBA {
	const step = 0.02
	for _, text := range texts {
		for strength > 0 && themes.Contrast(text, scene.Mix(background, tint, strength)) < minContrast {
			strength -= step
		}
	}
	return scene.Mix(background, tint, max(0, strength))
}

// applyGamma raises each channel to a power. Above 1, that makes a colour darker and richer, and below 1 paler.
func applyGamma(c color.NRGBA, gamma float64) color.NRGBA {
	raise := func(channel uint8) uint8 { return uint8(0xff * math.Pow(float64(channel)/0xff, gamma)) }
	return color.NRGBA{R: raise(c.R), G: raise(c.G), B: raise(c.B), A: c.A}
}

// saturate takes the white out of a pale colour. A colour that is nearly grey stays so.
func saturate(c color.NRGBA) color.NRGBA {
	const fullChroma = 90
	low, high := float64(min(c.R, c.G, c.B)), float64(max(c.R, c.G, c.B, 1))
	white := low * min(1, (high-low)/fullChroma)
	stretch := func(channel uint8) uint8 { return uint8((float64(channel) - white) * high / (high - white)) }
	return color.NRGBA{R: stretch(c.R), G: stretch(c.G), B: stretch(c.B), A: c.A}
}
