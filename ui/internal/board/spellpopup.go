package board

import (
	"image/color"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A spellPopup is a floating list of spells, each with its gestures and a note.
type spellPopup struct {
	title string
	rows  []spellPopupRow
	// footer is a paragraph below the list, or empty.
	footer string
}

// A spellPopupRow is a spell, and how far a hand has come with it.
type spellPopupRow struct {
	spell duel.Spell
	steps []hands.Step
	// made is how many of the steps are drawn as already made.
	made       int
	note       string
	noteColour color.NRGBA
}

// spellPopupWidths are the widths of the three parts of every row.
type spellPopupWidths struct {
	steps, name, note float64
}

func (p *spellPopup) addProspect(prospect hands.Prospect, note string, colour color.NRGBA) {
	p.rows = append(p.rows, spellPopupRow{
		spell:      prospect.Spell,
		steps:      prospect.Steps,
		made:       prospect.Made,
		note:       note,
		noteColour: colour,
	})
}

// draw draws the popup near the anchor.
func (p *spellPopup) draw(gui *widget.GUI, anchor scene.Rect) {
	const columnGap, footerFontSize = 22, 12
	titleFont := scene.Caps.At(16)
	sizes, maxColumns := p.sizes()
	if gui.IsPortrait() {
		sizes = p.fitPortrait(gui, sizes)
	}
	widths := p.measure(gui, sizes)
	columnStep := widths.steps + widths.name + widths.note + columnGap
	columns := max(1, min(maxColumns, int((gui.Bounds.W-34)/columnStep)))
	rowsPerColumn := (len(p.rows) + columns - 1) / columns
	listHeight := float64(rowsPerColumn) * sizes.lineHeight
	width := max(400, columnStep*float64(columns)-columnGap, gui.Width(p.title, titleFont))
	padding := 16.0
	if gui.IsPortrait() {
		padding = narrowPopupPadding
		width = min(width, narrowPopupWidth(gui))
	}
	var footer []widget.RichText
	if p.footer != "" {
		footer = gameui.WrapPhrase(gui, narrate.Text(p.footer), footerFontSize, width)
	}

	box := widget.PlaceNear(gui, anchor, width+2*padding, 52+listHeight+linesHeight(footer, footerFontSize))
	widget.DrawPopup(gui, box)
	inside := box.Inset(padding, 8)
	widget.DrawHeading(gui, inside.CutTop(28), p.title, titleFont.Size)
	list := inside.CutTop(listHeight + 5)
	for i, row := range p.rows {
		line := list.Column(i/rowsPerColumn, columns, columnGap)
		line.Y += float64(i%rowsPerColumn) * sizes.lineHeight
		line.H = sizes.lineHeight
		row.draw(gui, line, sizes, widths)
	}
	widget.DrawLines(gui, &inside, footer, footerFontSize, gui.Colours.Quiet, widget.Left)
}

// sizes returns the sizes of the rows, and how many columns they may take. When the viewer has not seen a hand's
// gestures, nearly every spell is possible, so a long list takes two or three columns of smaller rows.
func (p *spellPopup) sizes() (sizes spellListSizes, maxColumns int) {
	switch {
	case len(p.rows) > 20:
		return spellListSizes{lineHeight: 17, stepSize: 13, fontSize: 11}, 3
	case len(p.rows) > 8:
		return spellListSizes{lineHeight: 21, stepSize: 16, fontSize: 13}, 2
	default:
		return spellListSizes{lineHeight: 24, stepSize: 18, fontSize: 14}, 1
	}
}

// narrowPopupPadding is the space at each side of the rows in a portrait layout.
const narrowPopupPadding = 10

// narrowPopupWidth returns the greatest width of the rows in a portrait layout.
func narrowPopupWidth(gui *widget.GUI) float64 { return gui.Bounds.W - 16 - 2*narrowPopupPadding }

// fitPortrait returns sizes at which a row fits in a portrait window. The spells that one column has no room for are
// moved to the footer, which only names them.
func (p *spellPopup) fitPortrait(gui *widget.GUI, sizes spellListSizes) spellListSizes {
	const maxRows = 18
	if len(p.rows) > maxRows {
		var names []string
		for _, row := range p.rows[maxRows:] {
			names = append(names, narrate.ShortSpellName(row.spell))
		}
		p.footer = "Also: " + strings.Join(names, ", ") + ". " + p.footer
		p.rows = p.rows[:maxRows]
	}
	for sizes.fontSize > 10 {
		if w := p.measure(gui, sizes); w.steps+w.name+w.note <= narrowPopupWidth(gui) {
			break
		}
		sizes.fontSize--
		sizes.stepSize = sizes.fontSize + 2
	}
	return sizes
}

// measure returns widths that fit every row.
func (p *spellPopup) measure(gui *widget.GUI, sizes spellListSizes) spellPopupWidths {
	var widths spellPopupWidths
	for _, row := range p.rows {
		widths.steps = max(widths.steps, gameui.StepsWidth(len(row.steps), sizes.stepSize)+8)
		widths.name = max(widths.name, gui.Width(spells.Name(row.spell), scene.Bold.At(sizes.fontSize))+8)
		widths.note = max(widths.note, gui.Width(row.note, scene.Regular.At(sizes.fontSize-1)))
	}
	return widths
}

func (r spellPopupRow) draw(gui *widget.GUI, line scene.Rect, sizes spellListSizes, widths spellPopupWidths) {
	gameui.DrawSteps(gui, line.CutLeft(widths.steps), sizes.stepSize, r.steps, r.made, gui.Colours.Popup)
	name := spells.Name(r.spell)
	gui.Text(line.CutLeft(widths.name), name, scene.Bold.At(sizes.fontSize), gui.Colours.Text, widget.Left)
	gui.Text(line, r.note, scene.Regular.At(sizes.fontSize-1), r.noteColour, widget.Right)
}
