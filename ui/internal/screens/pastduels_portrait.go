package screens

// This file lays out the past duels for a portrait window, in which the list and the card take turns to fill it.

import (
	"math"

	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// portraitDuelRowHeight includes the gap between two rows.
const portraitDuelRowHeight = 78

func (d *PastDuels) closeCard() { d.isCardOpen = false }

// buildPortrait builds the open card, or else the list under its search field and filters.
func (d *PastDuels) buildPortrait(gui *widget.GUI) {
	if summary := d.selection(); d.isCardOpen && summary != nil {
		d.buildCardSheet(gui, summary)
		return
	}
	d.isCardOpen = false
	var selectedRow scene.Rect
	content := widget.SheetContent{
		Title:   "Past duels",
		Place:   widget.SheetFull,
		Body:    func(body *scene.Rect) { selectedRow = d.buildRows(gui, body) },
		Buttons: append([]widget.Button{{Label: "Back", Click: d.Back}}, d.filterButtons()...),
	}
	if len(d.duels) > 0 || d.unread != 0 {
		content.Header = func(r scene.Rect) { d.buildSearchAndFilters(gui, r) }
		content.HeaderHeight = 2*widget.TouchTarget + listRowGap
		content.Footer = func(r scene.Rect) { d.drawStatus(gui, r) }
		content.FooterHeight = 18
	}
	d.listSheet.Build(gui, content)
	if d.revealsSelection {
		d.revealsSelection = false
		d.listSheet.Reveal(selectedRow)
		gui.WakeAt(gui.Now)
	}
}

// buildSearchAndFilters builds the search field and the three filters, in two rows.
func (d *PastDuels) buildSearchAndFilters(gui *widget.GUI, r scene.Rect) {
	upper, lower := r.CutTop(widget.TouchTarget), r.CutBottom(widget.TouchTarget)
	d.buildSearch(gui, upper.Column(0, 2, listRowGap), "Search")
	d.buildFilters(gui, upper.Column(1, 2, listRowGap), lower.Column(0, 2, listRowGap), lower.Column(1, 2, listRowGap))
}

// buildRows cuts room for every listed duel off the top of the body, and builds the rows that are in sight. It returns
// the place of the selected row.
func (d *PastDuels) buildRows(gui *widget.GUI, body *scene.Rect) (selected scene.Rect) {
	switch {
	case d.unread != 0:
	case len(d.duels) == 0:
		DrawPlaceholder(gui, *body, noDuelsMessage)
	case len(d.matches) == 0:
		DrawPlaceholder(gui, *body, noMatchesMessage)
	}
	d.visibleRows = max(1, int(body.H/portraitDuelRowHeight))
	for row := range d.matches {
		r := body.CutTop(portraitDuelRowHeight)
		if row == d.selected {
			selected = r
		}
		if IsInSight(gui, r) {
			d.buildRow(gui, r.Inset(0, 2), row)
		}
	}
	return selected
}

// buildCardSheet builds the card of a duel as a sheet.
func (d *PastDuels) buildCardSheet(gui *widget.GUI, summary *replay.Summary) {
	d.cardSheet.Build(gui, widget.SheetContent{
		Title: resultHeadline(summary),
		Body: func(body *scene.Rect) {
			if summary.Err == nil {
				drawOpponentPicture(gui, body.CutTop(math.Round(gui.Bounds.H*0.36)), summary)
				body.CutTop(controlGap)
				drawPhrases(gui, body, 17, gui.Colours.Quiet, matchUp(summary))
			}
			drawPhrases(gui, body, 15, gui.Colours.Text, describeDuel(summary)...)
		},
		Footer:       func(r scene.Rect) { d.buildLesserActions(gui, r, summary) },
		FooterHeight: widget.TouchTarget,
		Buttons:      []widget.Button{d.replayButton(summary), {Label: "Back", Click: d.closeCard}},
	})
}
