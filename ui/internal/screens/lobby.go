package screens

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Lobby is the dialog that lists a server's tables. Its rows keep their places as tables come and go, until the
// player asks for them to be sorted.
type Lobby struct {
	// Listing is nil until the server has answered.
	Listing *netclient.Lobby
	// Err is why the latest request for the listing failed, or nil.
	Err error
	// Enter joins or watches the table with the given ID.
	Enter func(table int, watch bool)
	// Continue holds, by table ID, the function that takes back the player's seat at each table where he has one.
	Continue map[int]func()
	// NewTable opens the dialog for a new table. It is called only while the tables are on show.
	NewTable func()
	Back     func()

	rows []lobbyRow
	// pinnedRows counts the rows up to the end of the page that is on show.
	pinnedRows int
	pager      pager
	sheet      widget.Sheet
}

func (d *Lobby) showsTables() bool { return d.Listing != nil && d.Err == nil }

// newTableAction returns d.NewTable, or nil while the server is not answering. That disables the button and Enter.
func (d *Lobby) newTableAction() func() {
	if !d.showsTables() {
		return nil
	}
	return d.NewTable
}

// sortAction returns the function that puts the rows in the server's order and drops the tables that have gone.
// It returns nil if that would change nothing.
func (d *Lobby) sortAction() func() {
	isSame := func(row lobbyRow, table duel.Table) bool { return row.table.ID == table.ID }
	if !d.showsTables() || slices.EqualFunc(d.rows, d.Listing.Tables, isSame) {
		return nil
	}
	return func() {
		d.rows = nil
		d.pager = pager{}
		d.sheet.ScrollTo(0)
	}
}

// Build implements [widget.Screen].
func (d *Lobby) Build(gui *widget.GUI) {
	if d.showsTables() {
		d.rows = updateLobbyRows(d.rows, d.Listing.Tables, d.pinnedRows)
	}
	buttons := []widget.Button{
		{Label: "New table", Primary: true, Click: d.newTableAction()},
		{Label: "Back", Click: d.Back},
	}
	if sort := d.sortAction(); sort != nil {
		buttons = append(buttons, widget.Button{Label: "Sort the list", Click: sort})
	}
	if gui.IsPortrait() {
		d.pinnedRows = len(d.rows)
		d.sheet.Build(gui, widget.SheetContent{
			Title:   "Tables",
			Place:   widget.SheetFull,
			Body:    func(body *scene.Rect) { d.buildRows(gui, body, d.rows) },
			Buttons: buttons,
		})
		return
	}
	body := widget.DrawDialog(gui, "Tables", 880, 460)
	footer := DrawFooter(gui, &body, buttons...)
	first, end := d.pager.build(gui, body, footer, len(d.rows))
	d.pinnedRows = end
	d.buildRows(gui, &body, d.rows[first:end])
}

// buildRows cuts the rows off the top of the body, or else says why there are none.
func (d *Lobby) buildRows(gui *widget.GUI, body *scene.Rect, rows []lobbyRow) {
	switch {
	case d.Err != nil:
		drawError(gui, *body, d.Err)
	case d.Listing == nil:
		DrawPlaceholder(gui, *body, "Calling the server…")
	case len(rows) == 0:
		DrawPlaceholder(gui, *body, "There are no tables yet. Make the first.")
	default:
		for _, row := range rows {
			r := drawTableCard(gui, body)
			switch {
			case !IsInSight(gui, r):
			case row.isGone:
				drawGoneTable(gui, r, row.table.ID)
			default:
				d.buildTable(gui, r, row.table)
			}
		}
	}
}

// drawTableCard is like drawListRow. In a portrait window, the row has room for buttons beneath its two lines of text.
func drawTableCard(gui *widget.GUI, list *scene.Rect) scene.Rect {
	if !gui.IsPortrait() {
		return drawListRow(gui, list)
	}
	card := list.CutTop(listRowHeight+widget.TouchTarget+4).Inset(0, listRowGap/2)
	drawCard(gui, card)
	return card.Inset(10, 8)
}

// drawGoneTable draws the row of a table that has closed, or that newer ones have pushed off the server's list.
func drawGoneTable(gui *widget.GUI, r scene.Rect, id int) {
	drawTableNumber(gui, r.CutLeft(56), id, gui.Colours.Quiet)
	gui.Text(r.Inset(8, 0), "No longer listed", scene.Regular.At(15), gui.Colours.Quiet, widget.Left)
}

func drawTableNumber(gui *widget.GUI, r scene.Rect, id int, colour color.NRGBA) {
	number := strconv.Itoa(id)
	font := widget.ShrinkToFit(gui, number, scene.Bold.At(20), r.W-8, minTextSize)
	gui.Text(r, number, font, colour, widget.Centre)
}

// mainButton returns the button that takes a seat at a table. It is not enabled if the player can take none.
func (d *Lobby) mainButton(table duel.Table) widget.Button {
	button := widget.Button{ID: widget.ID{Name: "join", N: table.ID}, Chosen: true}
	if resume := d.Continue[table.ID]; resume != nil {
		button.Label = "Continue"
		button.Click = resume
	} else if table.Stage == duel.Filling && narrate.OpenSeats(table) > 0 && hasKnownRules(table) {
		button.Label = "Join"
		button.Click = func() { d.Enter(table.ID, false) }
	}
	return button
}

// hasKnownRules reports whether this program can play or watch at a table, which a newer server may have listed.
func hasKnownRules(table duel.Table) bool { return rulesets.CheckName(table.Rules) == nil }

// buildTable builds the row of one table: its number, who sits at it, its terms, and buttons to join and watch it.
func (d *Lobby) buildTable(gui *widget.GUI, r scene.Rect, table duel.Table) {
	row := &r
	numberWidth, portraitsWidth, mainWidth := 56.0, 100.0, 112.0
	if gui.IsPortrait() { // The text has the top of the card to itself.
		lower := r.CutBottom(widget.TouchTarget)
		row = &lower
		r = r.Inset(-8, 2).Add(0, -2)
		numberWidth, portraitsWidth, mainWidth = 40, 76, 100
	}
	watchRect := row.CutRight(84)
	mainRect := row.CutRight(mainWidth).Inset(4, 0).Add(-4, 0)
	if button := d.mainButton(table); button.IsEnabled() {
		widget.DrawButton(gui, mainRect, button)
	}
	watch := widget.Button{ID: widget.ID{Name: "watch", N: table.ID}, Label: "Watch"}
	if hasKnownRules(table) {
		watch.Click = func() { d.Enter(table.ID, true) }
	}
	widget.DrawButton(gui, watchRect, watch)

	drawTableNumber(gui, row.CutLeft(numberWidth), table.ID, gui.Colours.Accent)
	drawSeatPortraits(gui, row.CutLeft(portraitsWidth), table)
	drawTableText(gui, r.Inset(8, 0), table)
}

// drawTableText draws two lines: who sits at a table, with its rules unless they are classic, and its other facts.
func drawTableText(gui *widget.GUI, text scene.Rect, table duel.Table) {
	const maxRulesWidth = 270
	names := text.CutTop(22)
	if table.Rules != "" {
		room := names
		room = room.CutRight(min(maxRulesWidth, room.W*0.6))
		width := drawRules(gui, room, table.Rules, scene.Regular.At(13), gui.Colours.Accent, widget.Right)
		names.CutRight(width + 12)
		table.Rules = "" // The facts would repeat them.
	}
	gui.Text(names, narrate.SeatNames(table), scene.Bold.At(15), gui.Colours.Text, widget.Left)
	facts := append([]string{narrate.Count(len(table.Seats), "wizard")}, narrate.TableFacts(table)...)
	gui.Text(text, strings.Join(facts, factSeparator), scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
}

// drawSeatPortraits draws a row of discs, which overlap if they must: a portrait for each seat that is taken, and an
// empty ring for each that is open.
func drawSeatPortraits(gui *widget.GUI, r scene.Rect, table duel.Table) {
	const side = 30
	seats, figures := table.Seats, lineup.OfTable(table)
	step := min(side+3, (r.W-side)/float64(max(1, len(seats)-1)))
	for i, sitter := range slices.Backward(seats[:min(len(seats), duel.MaxWizards)]) {
		disc := scene.Rect{X: r.X + math.Round(float64(i)*step), Y: r.Centre().Y - side/2, W: side, H: side}
		if sitter.Name != "" {
			figures.DrawPortrait(gui, disc, duel.ID(i+1))
			continue
		}
		gui.Shape(scene.Disc, disc, gui.Colours.Field)
		gui.Outline(disc, side/2, 1, gui.Colours.Outline)
	}
}

// Key implements [widget.Screen].
func (d *Lobby) Key(_ *widget.GUI, event input.Event) bool {
	return d.pager.handleKey(event) || HandleDialogKey(event, d.newTableAction(), d.Back)
}
