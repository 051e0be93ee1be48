package screens

import (
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Lobby is the dialog that lists a server's tables.
type Lobby struct {
	// Listing is nil until the server has answered.
	Listing *netclient.Lobby
	// Err is why the latest request for the listing failed, or nil.
	Err error
	// Enter joins or watches the table with the given ID.
	Enter func(table int, watch bool)
	// NewTable opens the dialog for a new table.
	NewTable func()
	Back     func()

	pager pager
}

// Build implements [widget.Screen].
func (d *Lobby) Build(gui *widget.GUI) {
	var tables []duel.Table
	if d.Listing != nil {
		tables = d.Listing.Tables
	}
	body := widget.DrawDialog(gui, "Tables", 780, 460)
	footer := drawFooter(gui, &body,
		widget.Button{Label: "New table", Primary: true, Click: d.NewTable},
		widget.Button{Label: "Back", Click: d.Back})
	first, end := d.pager.build(gui, body, footer, len(tables))

	switch {
	case d.Err != nil:
		drawError(gui, body, d.Err)
	case d.Listing == nil:
		drawPlaceholder(gui, body, "Calling the server…")
	case len(tables) == 0:
		drawPlaceholder(gui, body, "There are no tables yet. Make the first.")
	default:
		for _, table := range tables[first:end] {
			d.buildTable(gui, drawListRow(gui, &body), table)
		}
	}
}

// buildTable builds the row of one table: its number, who sits at it, its terms, and buttons to join and watch it.
func (d *Lobby) buildTable(gui *widget.GUI, r scene.Rect, table duel.Table) {
	watchRect := r.CutRight(84)
	joinRect := r.CutRight(92).Inset(4, 0).Add(-4, 0)
	if table.Stage == duel.Filling && narrate.OpenSeats(table) > 0 {
		widget.DrawButton(gui, joinRect, widget.Button{
			ID:     widget.ID{Name: "join", N: table.ID},
			Label:  "Join",
			Chosen: true,
			Click:  func() { d.Enter(table.ID, false) },
		})
	}
	widget.DrawButton(gui, watchRect, widget.Button{
		ID:    widget.ID{Name: "watch", N: table.ID},
		Label: "Watch",
		Click: func() { d.Enter(table.ID, true) },
	})

	number := strconv.Itoa(table.ID)
	font := widget.ShrinkToFit(gui, number, scene.Bold.At(20), 48, minTextSize)
	gui.Text(r.CutLeft(56), number, font, gui.Colours.Accent, widget.Centre)

	text := r.Inset(8, 0)
	gui.Text(text.CutTop(22), narrate.SeatNames(table), scene.Bold.At(15), gui.Colours.Text, widget.Left)
	facts := append([]string{narrate.Count(len(table.Seats), "wizard")}, narrate.TableFacts(table)...)
	gui.Text(text, strings.Join(facts, factSeparator), scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen].
func (d *Lobby) Key(_ *widget.GUI, event input.Event) bool {
	return d.pager.handleKey(event) || handleDialogKey(event, d.NewTable, d.Back)
}
