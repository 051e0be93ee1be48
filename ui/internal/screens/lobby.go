package screens

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Lobby lists a server's tables.
type Lobby struct {
	// Listing is nil until the server has answered, and Trouble why it has not lately.
	Listing *netclient.Lobby
	Err     error
	// Enter joins or watches a table.
	Enter      func(table int, watch bool)
	Make, Back func()

	pager pager
}

// Build implements [widget.Screen].
func (d *Lobby) Build(s *widget.GUI) {
	r := widget.DrawDialog(s, "Tables", 780, 460)
	var tables []duel.Table
	if d.Listing != nil {
		tables = d.Listing.Tables
	}
	line := footer(s, &r, widget.Button{Label: "New table", Primary: true, Click: d.Make}, widget.Button{Label: "Back", Click: d.Back})
	first, end := d.pager.build(s, r, line, len(tables))

	switch {
	case d.Err != nil:
		complain(s, r, d.Err)
	case d.Listing == nil:
		s.Text(r, "Calling the server…", scene.Regular.At(16), s.Colours.Quiet, widget.Centre)
	case len(tables) == 0:
		s.Text(r, "There are no tables yet. Make the first.", scene.Regular.At(16), s.Colours.Quiet, widget.Centre)
	default:
		for _, table := range tables[first:end] {
			d.buildTable(s, listRow(s, &r), table)
		}
	}
}

func (d *Lobby) buildTable(s *widget.GUI, r scene.Rect, table duel.Table) {
	watch, join := r.CutRight(84), r.CutRight(92).Inset(4, 0).Add(-4, 0)
	if table.Stage == duel.Filling && narrate.OpenSeats(table) > 0 {
		widget.DrawButton(s, join, widget.Button{ID: widget.ID{Name: "join", N: table.ID}, Label: "Join", Chosen: true, Click: func() { d.Enter(table.ID, false) }})
	}
	widget.DrawButton(s, watch, widget.Button{ID: widget.ID{Name: "watch", N: table.ID}, Label: "Watch", Click: func() { d.Enter(table.ID, true) }})
	s.Text(r.CutLeft(56), fmt.Sprint(table.ID), widget.ShrinkToFit(s, fmt.Sprint(table.ID), scene.Bold.At(20), 48, 11), s.Colours.Accent, widget.Centre)
	r = r.Inset(8, 0)
	s.Text(r.CutTop(22), narrate.SeatNames(table), scene.Bold.At(15), s.Colours.Text, widget.Left)
	facts := append([]string{narrate.Count(len(table.Seats), "wizard")}, narrate.TableFacts(table)...)
	s.Text(r, strings.Join(facts, "  ·  "), scene.Regular.At(13), s.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen].
func (d *Lobby) Key(_ *widget.GUI, e input.Event) bool {
	return d.pager.key(e) || enterOrEscape(e, d.Make, d.Back)
}
