package screens

import (
	"fmt"
	"strings"

	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const nearbyHeading = "Tables nearby"

// A NearbyList is the part of the join dialog that lists the tables on the local network.
type NearbyList struct {
	Tables []backend.NearbyTable
	scroll widget.ScrollArea
}

// A nearbyChoice is what the player wants to do at a table or a lobby in the list.
type nearbyChoice int

const (
	joinNearby nearbyChoice = iota
	watchNearby
	// browseNearby opens a lobby.
	browseNearby
)

type chooseNearbyFunc func(backend.NearbyTable, nearbyChoice)

// build fills r with a heading, and with the rows in an area that scrolls.
func (l *NearbyList) build(gui *widget.GUI, r scene.Rect, choose chooseNearbyFunc) {
	widget.DrawHeading(gui, r.CutTop(28), nearbyHeading, 17)
	l.scroll.Build(gui, r, func(content scene.Rect) float64 {
		top := content.Y
		l.buildRows(gui, &content, choose)
		return content.Y - top
	})
}

// handleKey scrolls by a row for Page Up and Page Down, since Tab reaches only the rows in sight. It reports whether
// the event was one of those.
func (l *NearbyList) handleKey(event input.Event) bool {
	switch event.Kind {
	case input.PageUp:
		l.scroll.ScrollTo(l.scroll.Offset() - listRowHeight)
	case input.PageDown:
		l.scroll.ScrollTo(l.scroll.Offset() + listRowHeight)
	default:
		return false
	}
	return true
}

// buildRows cuts a row for each table off the top of a list, or else a note that there are none.
func (l *NearbyList) buildRows(gui *widget.GUI, list *scene.Rect, choose chooseNearbyFunc) {
	if len(l.Tables) == 0 {
		list.CutTop(4)
		DrawNote(gui, list, "None so far. A table appears here when its host opens it to your network.")
	}
	for _, table := range l.Tables {
		r := drawTableCard(gui, list)
		if gui.IsPortrait() {
			buildNearbyButtons(gui, r.CutBottom(widget.TouchTarget), table, choose)
			r.CutBottom(4)
		} else {
			buildNearbyButtons(gui, r.CutRight(204), table, choose)
		}
		drawNearbyText(gui, r, table)
	}
}

// buildNearbyButtons builds, at the right of r, a button to join if there is a seat, and another to watch a table or
// to list a lobby's tables. Their IDs hold the address, so that a press on a row that goes cannot click the next row.
func buildNearbyButtons(gui *widget.GUI, r scene.Rect, table backend.NearbyTable, choose chooseNearbyFunc) {
	button := func(label string, choice nearbyChoice) widget.Button {
		b := widget.Button{ID: widget.ID{Name: label + " " + table.Address}, Label: label, Chosen: choice == joinNearby}
		if rulesets.CheckName(table.Rules) == nil || choice == browseNearby {
			b.Click = func() { choose(table, choice) }
		}
		return b
	}
	other := button("Watch", watchNearby)
	if table.IsLobby {
		other = button("Tables", browseNearby)
	}
	otherRect := r.CutRight(84)
	r.CutRight(8)
	if table.IsLobby || table.OpenSeats > 0 {
		widget.DrawButton(gui, r.CutRight(104), button("Join", joinNearby))
	}
	widget.DrawButton(gui, otherRect, other)
}

// drawNearbyText draws two lines: whose table it is, with its rules, and its seats and its address.
func drawNearbyText(gui *widget.GUI, r scene.Rect, table backend.NearbyTable) {
	top := r.CutTop(22)
	top.CutLeft(gui.Text(top, nearbyTitle(table), scene.Bold.At(15), gui.Colours.Text, widget.Left) + 12)
	if table.Rules == "" {
		gui.Text(top, "Classic", scene.Regular.At(13), gui.Colours.Accent, widget.Left)
	} else {
		drawRules(gui, top, table.Rules, scene.Regular.At(13), gui.Colours.Accent, widget.Left)
	}
	facts := strings.Join(nearbyFacts(table), factSeparator)
	font := widget.ShrinkToFit(gui, facts, scene.Regular.At(13), r.W, minTextSize)
	gui.Text(r, facts, font, gui.Colours.Quiet, widget.Left)
}

func nearbyTitle(table backend.NearbyTable) string {
	switch {
	case table.IsLobby && table.Host == "":
		return "A server"
	case table.IsLobby:
		return "The server on " + table.Host
	case table.Host == "":
		return "A table"
	default:
		return table.Host + "'s table"
	}
}

func nearbyFacts(table backend.NearbyTable) []string {
	var facts []string
	switch {
	case table.IsLobby && table.Locked: // Such a lobby does not say what it holds.
	case table.IsLobby && table.OpenSeats > 0:
		facts = append(facts, narrate.Count(table.Tables, "table"), narrate.Count(table.OpenSeats, "seat")+" open")
	case table.IsLobby:
		facts = append(facts, narrate.Count(table.Tables, "table"))
	case table.OpenSeats > 0:
		facts = append(facts, fmt.Sprintf("%d of %d seats open", table.OpenSeats, table.Seats))
	default:
		facts = append(facts, "No seat open")
	}
	if table.Locked {
		facts = append(facts, "password")
	}
	return append(facts, table.Address)
}
