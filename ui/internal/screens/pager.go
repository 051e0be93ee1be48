package screens

import (
	"fmt"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// listRowHeight is the height of a row of a paged list, including listRowGap.
	listRowHeight = 62
	// listRowGap is the space between two rows.
	listRowGap = 6
	// factSeparator goes between the short facts on the second line of a row.
	factSeparator = "  ·  "
)

// A pager shows a long list one page at a time. The zero value shows the first page.
type pager struct {
	// page counts from 0. Input may move it out of range, and the next build brings it back.
	page int
}

// build adds the controls that turn the pages of a list: the wheel over the list's area, and buttons at the left of
// the dialog's footer. It returns the half-open range of the rows that are on the current page.
func (p *pager) build(gui *widget.GUI, list, footer scene.Rect, rowCount int) (first, end int) {
	rowsPerPage := max(1, int((list.H+listRowGap)/listRowHeight))
	pageCount := max(1, (rowCount+rowsPerPage-1)/rowsPerPage)
	p.page = max(0, min(p.page, pageCount-1))
	gui.AddZone(widget.Zone{Rect: list, WheelNotches: func(notches int) { p.page -= notches }})
	if pageCount > 1 {
		previous := widget.Button{Label: "←", Click: func() { p.page-- }, TabOrder: pagerTabOrder}
		next := widget.Button{Label: "→", Click: func() { p.page++ }, TabOrder: pagerTabOrder}
		position := fmt.Sprintf("%d of %d", p.page+1, pageCount)
		widget.DrawButton(gui, footer.CutLeft(56), previous)
		gui.Text(footer.CutLeft(100), position, scene.Regular.At(14), gui.Colours.Quiet, widget.Centre)
		widget.DrawButton(gui, footer.CutLeft(56), next)
	}
	return p.page * rowsPerPage, min(rowCount, (p.page+1)*rowsPerPage)
}

// handleKey turns the page for Page Up and Page Down, and reports whether the event was one of those.
func (p *pager) handleKey(event input.Event) bool {
	switch event.Kind {
	case input.PageUp:
		p.page--
	case input.PageDown:
		p.page++
	default:
		return false
	}
	return true
}

// drawListRow cuts a row off the top of a list, and draws its card. It returns the rectangle for the row's contents.
func drawListRow(gui *widget.GUI, list *scene.Rect) scene.Rect {
	card := list.CutTop(listRowHeight).Inset(0, listRowGap/2)
	drawCard(gui, card)
	return card.Inset(12, 8)
}
