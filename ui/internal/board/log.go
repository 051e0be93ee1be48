package board

import (
	"math"
	"slices"
	"sort"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	logFontSize   = 14
	logLineHeight = 20
	// logItemGap is the space between two sentences.
	logItemGap       = 5
	logHeadingHeight = 40
	// logWheelLines is how many lines one notch of the wheel scrolls.
	logWheelLines = 3
	// logPageShare is how much of the panel's height Page Up and Page Down scroll.
	logPageShare = 0.8
)

// welcomeParagraphs returns the paragraphs that fill the log until something happens. They name no banned spell.
func welcomeParagraphs(gui *widget.GUI, table *spells.Table) []string {
	examples := "A run of gestures by one hand is a spell. "
	if table.Has(duel.Missile) {
		examples += "Snap and then Digit is a Missile. "
	}
	if table.Has(duel.Shield) {
		examples += "One Palm is a Shield, but two at once is surrender."
	} else {
		examples += "Two Palms at once is surrender."
	}
	return []string{
		"Each turn, make one gesture with each hand. Press on a + in your lane and pick one" +
			gameui.ByDevice(gui, ", or type two letters", "") + ". Then end the turn.",
		examples,
		"Beside each hand is what it can finish. " + gameui.ByDevice(gui, "Point at", "Touch and hold") +
			" any gesture to see where it leads.",
	}
}

// logPanel is the component that shows the transcript as scrolling text, with the chat box beneath it.
// The player knows it as the Chronicle. Where the layout says so, it is a drawer that opens over the lanes.
type logPanel struct {
	model *model
	chat  *chatBox

	// wrapped caches the layout of the transcript's items, at the same indexes. The latest may not be in it yet.
	wrapped []wrappedItem
	// wrapWidth is the width that the items were wrapped to.
	wrapWidth float64
	// wrapFontVersion is the version of the fonts that the items were measured with.
	wrapFontVersion int

	// offset is the distance from the top of the text to the top of the viewport.
	offset float64
	// viewportHeight is how much of the text is in sight at once.
	viewportHeight float64
	// scrolledBack is true while the player is reading older text, which new text must then not move.
	scrolledBack bool
}

// A wrappedItem is the layout of one item of the transcript.
type wrappedItem struct {
	// lines is nil for a heading, and for a line of chat that is muted.
	lines []widget.RichText
	// bottom is the distance from the top of the text to the bottom of the item.
	bottom float64
}

func (p *logPanel) reset() { *p = logPanel{model: p.model, chat: p.chat} }

// rewind drops the layout of the items that the transcript has just lost, and follows the latest of the rest.
func (p *logPanel) rewind() {
	p.wrapped = p.wrapped[:min(len(p.wrapped), len(p.model.transcript.items))]
	p.followLatest()
}

// followLatest keeps the end of the text in sight from the next build on.
func (p *logPanel) followLatest() { p.scrolledBack = false }

func (p *logPanel) textHeight() float64 {
	if len(p.wrapped) == 0 {
		return 0
	}
	return p.wrapped[len(p.wrapped)-1].bottom
}

// scroll moves down the text by a distance, or up if it is negative, and stops at either end.
func (p *logPanel) scroll(distance float64) {
	maxOffset := max(0, p.textHeight()-p.viewportHeight)
	p.offset = max(0, min(p.offset+distance, maxOffset))
	p.scrolledBack = p.offset < maxOffset
}

// follow moves the text down the screen with a finger, and reports whether it moved.
func (p *logPanel) follow(distance float64) (hasMoved bool) {
	before := p.offset
	p.scroll(-distance)
	return p.offset != before
}

func (p *logPanel) scrollPages(pages float64) { p.scroll(pages * p.viewportHeight * logPageShare) }

// itemAt returns the index of the item at that distance from the top of the text, or len(p.wrapped) past the end.
func (p *logPanel) itemAt(offset float64) int {
	return sort.Search(len(p.wrapped), func(i int) bool { return p.wrapped[i].bottom > offset })
}

// wrap lays out the items that are new. A change of width, or a font that has just arrived, moves every line,
// so it then lays out all the items again, and keeps the same item at the top of the viewport.
func (p *logPanel) wrap(gui *widget.GUI, width float64) {
	topItem := -1
	if width != p.wrapWidth || gui.FontVersion != p.wrapFontVersion {
		topItem = p.itemAt(p.offset)
		p.wrapped = p.wrapped[:0]
		p.wrapWidth = width
		p.wrapFontVersion = gui.FontVersion
	}
	for _, item := range p.model.transcript.items[len(p.wrapped):] {
		top := p.textHeight()
		if len(p.wrapped) == topItem {
			p.offset = top
		}
		if item.isHeading {
			p.wrapped = append(p.wrapped, wrappedItem{bottom: top + logHeadingHeight})
			continue
		}
		if p.model.options.isMuted(item.speaker) {
			p.wrapped = append(p.wrapped, wrappedItem{bottom: top})
			continue
		}
		lines := gameui.WrapPhrase(gui, item.text, logFontSize, width)
		bottom := max(top, 8) + float64(len(lines))*logLineHeight + logItemGap
		p.wrapped = append(p.wrapped, wrappedItem{lines: lines, bottom: bottom})
	}
}

// build builds the panel, unless it is a drawer that is closed.
func (p *logPanel) build(gui *widget.GUI, layout *Layout) {
	if !layout.showsLog(p.model.logDrawerOpen) {
		return
	}
	area := layout.Log
	if layout.IsPortrait {
		p.buildPortrait(gui, area)
		return
	}
	if layout.HasDrawer {
		widget.DrawPopup(gui, area)
	} else {
		widget.DrawPanel(gui, area)
	}
	gui.AddZone(widget.Zone{Rect: area, BlocksPointer: true})
	drawLogTitle(gui, area.CutTop(min(42, max(30, math.Round(area.H/12)))))
	if p.model.options.canChat() {
		p.chat.build(gui, &area)
	}
	p.buildText(gui, area)
}

// drawLogTitle draws the panel's name between two sparks, and a rule below it.
func drawLogTitle(gui *widget.GUI, area scene.Rect) {
	font := scene.Caps.At(math.Round(area.H*0.3) + 7)
	reach := gui.Text(area.Add(0, 1), "Chronicle", font, gui.Colours.Text, widget.Centre)/2 + 14
	widget.DrawSpark(gui, area.Centre().Add(-reach, 1))
	widget.DrawSpark(gui, area.Centre().Add(reach, 1))
	gui.Fill(area.CutBottom(1).Inset(1, 0), 0, scene.Fade(gui.Shades.Brass, 0.7))
}

// highlightLatestTurn tints the part of an area that shows the latest turn, unless earlier chat comes after that turn.
func (p *logPanel) highlightLatestTurn(gui *widget.GUI, area, viewport scene.Rect) {
	if p.model.transcript.endsInEarlierChat {
		return
	}
	for i := range slices.Backward(p.wrapped) {
		if !p.model.transcript.items[i].isHeading {
			continue
		}
		band := area.Inset(1, 0)
		band.Y = viewport.Y + p.wrapped[i].bottom - logHeadingHeight + 6 - p.offset
		band.H = viewport.Y + p.textHeight() + 4 - p.offset - band.Y
		band = band.Intersect(viewport.Inset(-16, -4))
		tint := scene.Fade(gui.Colours.Highlight, 0.6)
		gui.GradientBox(band, scene.Rounded(0), scene.Rightwards, tint, scene.Fade(tint, 0.15))
		gui.Fill(band.CutLeft(2), 0, gui.Colours.Accent)
		return
	}
}

// buildText builds the scrolling text and its controls.
func (p *logPanel) buildText(gui *widget.GUI, area scene.Rect) {
	viewport := area.Inset(16, 0)
	viewport.Y += 4
	viewport.H -= 18
	p.wrap(gui, viewport.W)
	p.viewportHeight = viewport.H
	if p.scrolledBack {
		p.scroll(0) // The text or the viewport may have changed size.
	} else {
		p.scroll(p.textHeight())
	}
	gui.AddZone(widget.Zone{
		ID:            widget.ID{Name: "log"},
		Rect:          area,
		BlocksPointer: true,
		TabOrder:      tabLog,
		Wheel:         func(notches float64) { p.scroll(-notches * logWheelLines * logLineHeight) },
		Scroll:        p.follow,
		Key:           p.handleKey,
	})

	if len(p.wrapped) == 0 {
		p.drawPlaceholder(gui, viewport)
	}
	p.highlightLatestTurn(gui, area, viewport)
	end := min(len(p.wrapped), p.itemAt(p.offset+p.viewportHeight)+1)
	for i := p.itemAt(p.offset); i < end; i++ {
		p.drawItem(gui, viewport, i)
	}

	track := scene.Rect{X: area.Right() - 8, Y: area.Y + 10, W: 4, H: area.H - 20}
	widget.DrawScrollbar(gui, track, p.offset, p.viewportHeight, p.textHeight())
	if p.scrolledBack {
		height := buttonHeight(gui)
		rect := scene.Point{X: area.Centre().X, Y: area.Bottom() - 10 - height/2}.Around(130, height)
		button := widget.Button{Label: "To the latest", Chosen: true, Click: p.followLatest, TabOrder: tabLog}
		widget.DrawButton(gui, rect, button)
	}
}

// drawItem draws the transcript's item at that index. Each of its lines is drawn whole or not at all.
func (p *logPanel) drawItem(gui *widget.GUI, viewport scene.Rect, index int) {
	fits := func(line scene.Rect) bool { return line.Y >= viewport.Y-4 && line.Bottom() <= viewport.Bottom()+4 }
	item, wrapped := p.model.transcript.items[index], p.wrapped[index]
	top := viewport.Y + wrapped.bottom - p.offset - float64(max(1, len(wrapped.lines)))*logLineHeight - logItemGap

	if item.isHeading {
		line := scene.Rect{X: viewport.X, Y: top - 1, W: viewport.W, H: logLineHeight}
		if fits(line) {
			widget.DrawHeading(gui, line, item.text.String(), 16)
		}
		return
	}
	rest := scene.Rect{X: viewport.X, Y: top, W: viewport.W}
	colour := scene.Mix(gui.Colours.Text, gui.Colours.Quiet, 0.3)
	for _, text := range wrapped.lines {
		line := rest.CutTop(logLineHeight)
		if fits(line) {
			widget.DrawRichText(gui, line, text, logFontSize, colour, widget.Left)
		}
	}
}

// drawPlaceholder fills an empty log. It explains how to play, except in a lesson, in a replay or to a spectator.
func (p *logPanel) drawPlaceholder(gui *widget.GUI, area scene.Rect) {
	if p.model.options.Overlay != nil || p.model.view.You == duel.Nobody {
		gui.Text(area, "What happens is told here.", scene.Regular.At(logFontSize), gui.Colours.Quiet, widget.Centre)
		return
	}
	widget.DrawHeading(gui, area.CutTop(38), "How to duel", 16)
	for _, paragraph := range welcomeParagraphs(gui, rulesets.Of(&p.model.view).Spells()) {
		lines := widget.Wrap(gui, widget.Plain(paragraph), logFontSize, area.W)
		if linesHeight(lines, logFontSize) > area.H {
			return
		}
		widget.DrawLines(gui, &area, lines, logFontSize, gui.Colours.Quiet, widget.Left)
		area.CutTop(10)
	}
}

// handleKey scrolls the log while it has the focus, and reports whether it used the key.
func (p *logPanel) handleKey(event input.Event) bool {
	switch event.Kind {
	case input.Up:
		p.scroll(-logLineHeight)
	case input.Down:
		p.scroll(logLineHeight)
	case input.Home:
		p.scroll(-p.textHeight())
	case input.End:
		p.scroll(p.textHeight())
	default:
		return false
	}
	return true
}
