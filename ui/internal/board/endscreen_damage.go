package board

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A damagePanel is the part of the end screen that shows who did how much damage to wizards, and with what.
type damagePanel struct {
	gui      *widget.GUI
	layout   *endLayout
	narrator narrate.Narrator
	ledger   *damage.Ledger
}

// A damageRow is one bar of a damagePanel.
type damageRow struct {
	label  narrate.Phrase
	amount int
	colour color.NRGBA
}

// draw draws a column of sources for each dealer or, if there is no room for that, a single bar for each. A portrait
// layout puts two dealers' columns one above the other.
func (p damagePanel) draw() {
	const minColumnWidth = 180
	area := drawEndPanel(p.gui, p.layout, p.layout.damage, "Damage by source")
	if p.ledger.HasGaps() {
		const note = "This server does not report all damage, so some is missing here."
		font := scene.Regular.At(p.layout.fontSize(13))
		p.drawNote(area.CutBottom(font.Size*widget.LineHeight), note, font)
	}
	dealers := p.dealers()
	gap := p.layout.size(26)
	isStacked := p.layout.isPortrait && len(dealers) == 2
	if isStacked {
		area.H = math.Floor(area.H / 2)
	} else if area.Column(0, len(dealers), gap).W < p.layout.size(minColumnWidth) {
		p.drawRanking(area, dealers)
		return
	}
	greatest := 1
	for _, dealer := range dealers {
		for _, row := range p.sourceRows(dealer, p.sourceCapacity(area)) {
			greatest = max(greatest, row.amount)
		}
	}
	for i, dealer := range dealers {
		if isStacked {
			p.drawColumn(area.Add(0, float64(i)*area.H), dealer, greatest)
			continue
		}
		column := area.Column(i, len(dealers), gap)
		if i > 0 {
			divider := scene.Rect{X: math.Round(column.X - gap/2), Y: column.Y, W: 1, H: column.H}
			p.gui.Fill(divider, 0, p.gui.Colours.Edge)
		}
		p.drawColumn(column, dealer, greatest)
	}
}

// dealers returns every wizard, the viewer first, and then the monsters with no master and the unseen casters, if they
// did any damage.
func (p damagePanel) dealers() []damage.Dealer {
	var dealers []damage.Dealer
	for _, wizard := range wizardsFromViewer(p.narrator.View) {
		dealers = append(dealers, p.ledger.DealtBy(wizard.ID))
	}
	if masterless := p.ledger.DealtBy(duel.Nobody); len(masterless.Dealt) > 0 {
		dealers = append(dealers, masterless)
	}
	return dealers
}

// titleHeight returns the height of the line at the top of a dealer's column.
func (p damagePanel) titleHeight() float64 { return p.layout.size(25) }

// rowHeight returns the height of a label with a bar under it.
func (p damagePanel) rowHeight() float64 { return max(21, p.layout.size(30)) }

// sourceCapacity returns how many rows fit in a dealer's column.
func (p damagePanel) sourceCapacity(column scene.Rect) int {
	return max(1, int((column.H-p.titleHeight())/p.rowHeight()))
}

// sourceRows returns at most so many rows for a dealer's sources. If there are more, the last row stands for the rest
// of the damage to others, or else for the rest of that to himself.
func (p damagePanel) sourceRows(dealer damage.Dealer, capacity int) []damageRow {
	colour, quiet := gameui.SideColour(p.gui, dealer.Wizard), p.gui.Colours.Outline
	dealtCapacity := capacity
	if len(dealer.SelfInflicted) > 0 && capacity > 1 {
		dealtCapacity--
	}
	rows := rowsOf(dealer.Dealt, dealtCapacity, colour, narrate.SourceLabel, "%d others")
	selfRows := rowsOf(dealer.SelfInflicted, capacity-len(rows), quiet, narrate.SelfInflictedLabel, "%d more, on self")
	return append(rows, selfRows...)
}

// rowsOf returns a row for each total, but at most capacity rows. The last then sums up the remaining totals, under a
// label that restFormat makes from their number.
func rowsOf(
	totals []damage.Total, capacity int, colour color.NRGBA, label func(damage.Total) string, restFormat string,
) []damageRow {
	var rows []damageRow
	for i, total := range totals[:min(len(totals), capacity)] {
		row := damageRow{label: narrate.Text(label(total)), amount: total.Amount, colour: colour}
		if rest := totals[i:]; i == capacity-1 && len(rest) > 1 {
			row.label = narrate.Text(fmt.Sprintf(restFormat, len(rest)))
			row.amount = damage.Sum(rest)
		}
		rows = append(rows, row)
	}
	return rows
}

// drawColumn draws a dealer's total, and under it his sources. A bar of the greatest amount fills the column's width.
func (p damagePanel) drawColumn(column scene.Rect, dealer damage.Dealer, greatest int) {
	gui, size := p.gui, p.layout.fontSize(15)
	p.addTooltip(column, dealer)
	rows := p.sourceRows(dealer, p.sourceCapacity(column))
	title, dealt := column.CutTop(p.titleHeight()), p.dealtPhrase(dealer)
	name := p.narrator.DealerName(dealer)
	nameWidth := min(gameui.PhraseWidth(gui, name, size), title.W-gameui.PhraseWidth(gui, dealt, size))
	gameui.DrawPhrase(gui, title.CutLeft(nameWidth), name, size, gui.Colours.Text, widget.Left)
	gameui.DrawPhrase(gui, title, dealt, size, gui.Colours.Text, widget.Left)
	if len(rows) == 0 && !p.ledger.HasGaps() {
		font := scene.Regular.At(p.layout.fontSize(14))
		p.drawNote(column.CutTop(p.rowHeight()), p.noDamageText(dealer), font)
	}
	for _, row := range rows {
		p.drawRow(column.CutTop(p.rowHeight()), row, greatest)
	}
}

// drawNote draws a line of small print. In a portrait layout it may take a second line.
func (p damagePanel) drawNote(line scene.Rect, text string, font scene.Font) {
	if p.layout.isPortrait {
		twoLines := line.Centre().Around(line.W, 2.6*font.Size)
		gameui.DrawFittedParagraph(p.gui, twoLines, narrate.Text(text), font.Size, p.gui.Colours.Quiet)
		return
	}
	p.gui.Text(line, text, font, p.gui.Colours.Quiet, widget.Left)
}

// noDamageText explains an empty column. A wizard can kill without doing damage, as with Finger of Death.
func (p damagePanel) noDamageText(dealer damage.Dealer) string {
	for _, fall := range p.ledger.Falls() {
		if len(fall.Blows) > 0 && fall.Blows[0].Wizard == dealer.Wizard && fall.Wizard != dealer.Wizard {
			return "Killed outright, without damage."
		}
	}
	if p.narrator.MayHaveDealtMore(p.ledger, dealer.Wizard) {
		return "No damage that was seen."
	}
	return "No damage to a wizard."
}

// dealtPhrase returns the words that follow a dealer's name, such as " dealt 15".
func (p damagePanel) dealtPhrase(dealer damage.Dealer) narrate.Phrase {
	template := " dealt {}"
	if p.ledger.HasGaps() || p.narrator.MayHaveDealtMore(p.ledger, dealer.Wizard) {
		template = " dealt at least {}"
	}
	return narrate.Format(template, narrate.HarmFigure(damage.Sum(dealer.Dealt)))
}

// addTooltip makes a part of the panel list all of a dealer's sources.
func (p damagePanel) addTooltip(r scene.Rect, dealer damage.Dealer) {
	if sources := narrate.SourceList(dealer); sources != "" {
		title := slices.Concat(p.narrator.DealerName(dealer), p.dealtPhrase(dealer))
		gameui.AddPhraseTooltip(p.gui, r, title, narrate.Text(sources))
	}
}

// drawRanking draws one bar for each dealer, the longest first, with his chief sources after his name.
func (p damagePanel) drawRanking(area scene.Rect, dealers []damage.Dealer) {
	slices.SortStableFunc(dealers, func(a, b damage.Dealer) int {
		return cmp.Compare(damage.Sum(b.Dealt), damage.Sum(a.Dealt))
	})
	greatest := max(1, damage.Sum(dealers[0].Dealt))
	capacity := max(1, int(area.H/p.rowHeight()))
	columnCount := max(2, (len(dealers)+capacity-1)/capacity)
	if p.layout.isPortrait {
		columnCount = (len(dealers) + capacity - 1) / capacity
	}
	rowCount := (len(dealers) + columnCount - 1) / columnCount
	height := min(math.Floor(area.H/float64(rowCount)), p.layout.size(38))
	for i, dealer := range dealers {
		cell := area.Column(i/rowCount, columnCount, p.layout.size(26)).Add(0, float64(i%rowCount)*height)
		cell.H = p.rowHeight()
		row := damageRow{
			label:  p.rankingLabel(dealer, cell.W),
			amount: damage.Sum(dealer.Dealt),
			colour: gameui.SideColour(p.gui, dealer.Wizard),
		}
		p.drawRow(cell, row, greatest)
		p.addTooltip(cell, dealer)
	}
}

// rankingLabel returns a dealer's name, followed by as many of his sources as fit in a row of that width, and by an
// ellipsis if there are more.
func (p damagePanel) rankingLabel(dealer damage.Dealer, width float64) narrate.Phrase {
	size := p.layout.fontSize(14)
	ellipsis := narrate.Text(" …")
	label, separator := p.narrator.DealerName(dealer), "  "
	for _, total := range dealer.Dealt {
		source := fmt.Sprintf("%s: %d", narrate.SourceTitle(total), total.Amount)
		longer := slices.Concat(label, narrate.Text(separator+source))
		if gameui.PhraseWidth(p.gui, slices.Concat(longer, ellipsis), size) > width-amountWidth*size {
			return slices.Concat(label, ellipsis)
		}
		label, separator = longer, " · "
	}
	return label
}

// amountWidth is the room for the figure at the end of a row, as a multiple of the font size.
const amountWidth = 2.2

// drawRow draws a label and an amount, over a bar that the greatest amount would fill.
func (p damagePanel) drawRow(r scene.Rect, row damageRow, greatest int) {
	gui, size := p.gui, p.layout.fontSize(14)
	r.CutBottom(p.layout.size(2))
	track := r.CutBottom(p.layout.size(7))
	figure := r.CutRight(amountWidth * size)
	gui.Text(figure, strconv.Itoa(row.amount), scene.Bold.At(size), gui.Colours.Text, widget.Right)
	drawFittedPhrase(gui, r, row.label, size)
	gui.Fill(track, track.H/2, scene.Fade(gui.Colours.Edge, 0.6))
	if row.amount > 0 {
		bar := track.CutLeft(max(track.H, math.Round(track.W*float64(row.amount)/float64(greatest))))
		gui.Fill(bar, bar.H/2, row.colour)
	}
}
