package board

import (
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Advice is a list of moves with their reasons, which the board shows beside the duel.
type Advice struct {
	Title string
	Rows  []AdviceRow
	// Legend is small print below the rows, or empty.
	Legend string
	// isHint says that the player can take a row as his plan, and that an empty list is still being worked out.
	isHint bool
}

// An AdviceRow is one move of some [Advice].
type AdviceRow struct {
	// Gestures is nil if the move is not a set of gestures.
	Gestures *duel.Gestures
	Caption  string
	Reason   narrate.Phrase
}

const (
	advicePadding     = 12
	adviceTitleHeight = 32
	adviceRowPadding  = 3
	adviceLegendSize  = 11
	// The reasons are set as large as will fit, within these limits.
	maxAdviceFontSize, minAdviceFontSize = 14, 11
)

// advicePanel is the component that shows the hint, or a review's advice in a replay. A landscape layout gives it a
// place of its own, so that it hides no being.
type advicePanel struct {
	model *model

	// advice is nil while the panel is closed.
	advice *Advice
	// reasons holds the lines of each row that there is room for.
	reasons  [][]widget.RichText
	legend   []widget.RichText
	fontSize float64
	// isCutShort says that only the beginning of the first row's reason fits.
	isCutShort bool
	// titleHeight is the height of the band at the top, which in a portrait layout also holds a button.
	titleHeight float64
	// rowPadding is the space above and below each row.
	rowPadding float64
}

// update takes the advice from the model. In a portrait layout the panel covers the stage, so a review's advice makes
// way for a turn that is playing out, and can be closed.
func (p *advicePanel) update(gui *widget.GUI) {
	m := p.model
	p.advice = m.advice()
	p.titleHeight = adviceTitleHeight
	p.rowPadding = adviceRowPadding
	if p.advice == nil || !gui.IsPortrait() {
		return
	}
	p.titleHeight = widget.TouchTarget + 8
	p.rowPadding = 5
	if !p.advice.isHint && (m.timeline.IsPlaying() || p.advice.Title == m.dismissedAdvice) {
		p.advice = nil
	}
}

// close puts the advice away.
func (p *advicePanel) close() {
	if p.advice.isHint {
		p.model.hint.close()
	} else {
		p.model.toggleReviewAdvice()
	}
}

// fit wraps the advice to fit an area, and returns the height that it needs. If the smallest type is still too large,
// it leaves out the last rows, and then the last lines of the first row, and says that it has done so.
func (p *advicePanel) fit(gui *widget.GUI, area scene.Rect) float64 {
	width := area.W - 2*advicePadding
	for p.fontSize = maxAdviceFontSize; ; p.fontSize-- {
		p.reasons = nil
		for _, row := range p.advice.Rows {
			p.reasons = append(p.reasons, gameui.WrapPhrase(gui, row.Reason, p.fontSize, width))
		}
		p.wrapLegend(gui, width)
		if p.height() <= area.H || p.fontSize == minAdviceFontSize {
			break
		}
	}
	for p.height() > area.H && len(p.reasons) > 1 {
		p.reasons = p.reasons[:len(p.reasons)-1]
		p.wrapLegend(gui, width)
	}
	p.isCutShort = false
	for p.height() > area.H && len(p.reasons) == 1 && len(p.reasons[0]) > 1 {
		p.reasons[0] = gameui.CutLines(gui, p.reasons[0], len(p.reasons[0])-1)
		p.isCutShort = true
	}
	return p.height()
}

// place fits the advice to its place in a layout, and gives back the room that it does not need. In a portrait layout
// it takes smaller type if it then leaves the player's hands, or at least the other wizards' lanes, in sight.
func (p *advicePanel) place(gui *widget.GUI, layout *Layout) {
	const minComfortableSize = 12
	if layout.IsPortrait {
		own := layout.Lanes[len(layout.Lanes)-1]
		for _, lowest := range []scene.Rect{own.Info, own.Rect} {
			if height := p.fit(gui, layout.Arena.Union(lowest)); p.fontSize >= minComfortableSize {
				layout.shrinkAdvice(height)
				return
			}
		}
	}
	layout.shrinkAdvice(p.fit(gui, layout.Advice))
}

// wrapLegend words the small print for the rows that are shown at present, and wraps it to a width.
func (p *advicePanel) wrapLegend(gui *widget.GUI, width float64) {
	legend := p.advice.Legend
	if p.advice.isHint {
		legend += gameui.ByDevice(gui,
			" Click a move or type its number. H closes.", " Tap a move to make it your plan.")
	}
	if leftOut := len(p.advice.Rows) - len(p.reasons); leftOut > 0 {
		legend = "There is no room for " + narrate.Count(leftOut, "more move") + ". " + legend
	}
	if len(p.advice.Rows) == 0 {
		legend = "Thinking…"
	}
	p.legend = widget.Wrap(gui, widget.Plain(strings.TrimSpace(legend)), adviceLegendSize, width)
}

// height returns the height of the panel as it is wrapped at present.
func (p *advicePanel) height() float64 {
	height := p.titleHeight + linesHeight(p.legend, adviceLegendSize) + advicePadding
	for i := range p.reasons {
		height += p.rowHeight(i)
	}
	return height
}

// tileSize returns the side of a gesture's tile, which is also the height of a row's heading.
func (p *advicePanel) tileSize() float64 { return 3*p.fontSize - 10 }

func (p *advicePanel) rowHeight(index int) float64 {
	return p.tileSize() + linesHeight(p.reasons[index], p.fontSize) + 2*p.rowPadding + 1
}

// build builds the panel, if there is any advice.
func (p *advicePanel) build(gui *widget.GUI, layout *Layout) {
	if p.advice == nil {
		return
	}
	drawRaisedPanel(gui, layout.Advice, gui.Shades.Brass)
	gui.AddZone(widget.Zone{Rect: layout.Advice, BlocksPointer: true})

	area := layout.Advice.Inset(advicePadding, 0)
	title := area.CutTop(p.titleHeight).Add(0, 3)
	if layout.IsPortrait {
		corner := title.CutRight(widget.TouchTarget).Centre().Add(4, -1).Square(widget.TouchTarget)
		buildCloseButton(gui, corner, "Close the advice", p.close)
	}
	widget.DrawHeading(gui, title, p.advice.Title, 16)
	for i := range p.reasons {
		p.buildRow(gui, area.CutTop(p.rowHeight(i)), i)
	}
	area.CutTop(3)
	widget.DrawLines(gui, &area, p.legend, adviceLegendSize, gui.Colours.Quiet, widget.Left)
}

// choose makes the hint's suggestion at that index the plan, if it is on the screen.
func (p *advicePanel) choose(gui *widget.GUI, index int) {
	if index >= len(p.reasons) {
		return
	}
	adopted := p.model.adoptSuggestion(index)
	if adopted {
		gui.ClearFocus() // Enter then ends the turn.
	}
}

// buildRow builds the row at an index: a heading with its number, gestures and caption, and then its reason.
func (p *advicePanel) buildRow(gui *widget.GUI, area scene.Rect, index int) {
	if p.advice.isHint {
		id := widget.ID{Name: "suggestion", N: index}
		zone := area.Inset(-advicePadding/2, 0)
		gui.AddZone(widget.Zone{ID: id, Rect: zone, TabOrder: tabCommit, Click: func() { p.choose(gui, index) }})
		if gui.IsHovered(id) {
			gui.FillBox(zone, widget.ControlShape, gui.Colours.Highlight)
		} else if gui.IsPortrait() {
			widget.DrawWell(gui, zone.Inset(0, 1), scene.Fade(gui.Colours.Field, 0.5))
		}
	}
	area.CutTop(p.rowPadding)
	row, heading := p.advice.Rows[index], area.CutTop(p.tileSize())
	if p.advice.isHint && !gui.IsTouch() {
		gui.Text(heading.CutLeft(16), strconv.Itoa(index+1), scene.Bold.At(12), gui.Colours.Quiet, widget.Left)
	}
	if row.Gestures != nil {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			gameui.DrawTile(gui, heading.CutLeft(heading.H), row.Gestures.Of(hand), hand)
			heading.CutLeft(3)
		}
		heading.CutLeft(6)
	}
	gui.Text(heading, row.Caption, scene.Bold.At(p.fontSize), gui.Colours.Text, widget.Left)
	area.CutTop(1)
	if p.isCutShort {
		gameui.AddPhraseTooltip(gui, area, row.Reason)
	}
	widget.DrawLines(gui, &area, p.reasons[index], p.fontSize, gui.Colours.Text, widget.Left)
}
