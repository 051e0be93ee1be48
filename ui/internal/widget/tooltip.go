package widget

import (
	"image/color"

	"spellcast/ui/internal/scene"
)

const (
	// TooltipFontSize is the size of the text in every tooltip.
	TooltipFontSize = 13
	maxTooltipWidth = 420
	bannerFontSize  = 14
	maxBannerWidth  = 820
)

// AddTooltip makes a part of the screen show the paragraphs while the pointer is on it.
func AddTooltip(gui *GUI, r scene.Rect, paragraphs ...RichText) {
	gui.AddZone(Zone{Rect: r, Tooltip: func() { DrawTooltip(gui, r, paragraphs...) }})
}

// DrawTooltip draws the paragraphs in a popup near the anchor.
func DrawTooltip(gui *GUI, anchor scene.Rect, paragraphs ...RichText) {
	maxWidth := min(maxTooltipWidth, gui.Bounds.W-2*popupGap-24)
	var lines []RichText
	for _, paragraph := range paragraphs {
		lines = append(lines, Wrap(gui, paragraph, TooltipFontSize, maxWidth)...)
	}
	width := widestLine(gui, lines, TooltipFontSize)
	box := PlaceNear(gui, anchor, width+24, float64(len(lines))*TooltipFontSize*LineHeight+16)
	DrawPopup(gui, box)
	inner := box.Inset(12, 8)
	DrawLines(gui, &inner, lines, TooltipFontSize, gui.Colours.Text, Left)
}

// BannerLines returns the lines that [DrawBanner] would break the text into.
func BannerLines(gui *GUI, area scene.Rect, text RichText) []RichText {
	return Wrap(gui, text, bannerFontSize, min(area.W-36, maxBannerWidth))
}

// DrawBanner draws a message in a popup at the top of an area of the screen. Lines past maxLines are left out.
func DrawBanner(gui *GUI, area scene.Rect, text RichText, maxLines int, border color.NRGBA) {
	lines := BannerLines(gui, area, text)
	lines = lines[:min(len(lines), maxLines)]
	width := widestLine(gui, lines, bannerFontSize)
	box := area.Centre().Around(width+36, float64(len(lines))*bannerFontSize*LineHeight+14)
	box.Y = area.Y + 6
	DrawPopup(gui, box)
	gui.OutlineBox(box, PanelShape, 1, border)
	inner := box.Inset(16, 7)
	DrawLines(gui, &inner, lines, bannerFontSize, gui.Colours.Text, Centre)
}

func widestLine(gui *GUI, lines []RichText, size float64) float64 {
	width := 0.0
	for _, line := range lines {
		width = max(width, RichTextWidth(gui, line, size))
	}
	return width
}
