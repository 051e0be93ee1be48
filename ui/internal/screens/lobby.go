package screens

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/telling"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/scene"
)

// Lobby lists a server's tables.
type Lobby struct {
	// Listing is nil until the server has answered, and Trouble why it has not lately.
	Listing *netclient.Lobby
	Trouble error
	// Enter joins or watches a table.
	Enter      func(table int, watch bool)
	Make, Back func()

	pager pager
}

// Build implements [kit.Screen].
func (d *Lobby) Build(s *kit.Stage) {
	r := s.Dialog("Tables", 780, 460)
	var tables []duel.Table
	if d.Listing != nil {
		tables = d.Listing.Tables
	}
	line := footer(s, &r, kit.Button{Label: "New table", Primary: true, Click: d.Make}, kit.Button{Label: "Back", Click: d.Back})
	first, end := d.pager.build(s, r, line, len(tables))

	switch {
	case d.Trouble != nil:
		complain(s, r, d.Trouble)
	case d.Listing == nil:
		s.Text(r, "Calling the server…", scene.Regular.At(16), s.Colours.Quiet, kit.Centre)
	case len(tables) == 0:
		s.Text(r, "There are no tables yet. Make the first.", scene.Regular.At(16), s.Colours.Quiet, kit.Centre)
	default:
		for _, table := range tables[first:end] {
			d.buildTable(s, listRow(s, &r), table)
		}
	}
}

func (d *Lobby) buildTable(s *kit.Stage, r scene.Rect, table duel.Table) {
	watch, join := r.CutRight(84), r.CutRight(92).Inset(4, 0).Add(-4, 0)
	if table.Stage == duel.Filling && telling.OpenSeats(table) > 0 {
		s.Button(join, kit.Button{ID: kit.ID{Name: "join", N: table.ID}, Label: "Join", Chosen: true, Click: func() { d.Enter(table.ID, false) }})
	}
	s.Button(watch, kit.Button{ID: kit.ID{Name: "watch", N: table.ID}, Label: "Watch", Click: func() { d.Enter(table.ID, true) }})
	s.Text(r.CutLeft(56), fmt.Sprint(table.ID), s.Shrink(fmt.Sprint(table.ID), scene.Bold.At(20), 48, 11), s.Colours.Accent, kit.Centre)
	r = r.Inset(8, 0)
	s.Text(r.CutTop(22), telling.Sitters(table), scene.Bold.At(15), s.Colours.Text, kit.Left)
	facts := append([]string{telling.Count(len(table.Seats), "wizard")}, telling.TableFacts(table)...)
	s.Text(r, strings.Join(facts, "  ·  "), scene.Regular.At(13), s.Colours.Quiet, kit.Left)
}

// Key implements [kit.Screen].
func (d *Lobby) Key(_ *kit.Stage, e input.Event) bool {
	return d.pager.key(e) || enterOrEscape(e, d.Make, d.Back)
}
