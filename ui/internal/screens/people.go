package screens

import (
	"spellcast/duel"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// People is the dialog that lists a table's players, with their score, and its spectators. From it anybody can mute
// them for himself, and the host can use his controls.
type People struct {
	*Room
	Done func()

	// sheet is the dialog in a portrait window. In a landscape window only its scrolling is used.
	sheet widget.Sheet
}

// Build implements [widget.Screen].
func (d *People) Build(gui *widget.GUI) {
	const title, width, frameHeight = "People", 780, 138
	buttons := append([]widget.Button{{Label: "Done", Primary: true, Click: d.Done}}, d.tableButtons()...)
	if gui.IsPortrait() {
		body := func(body *scene.Rect) { d.buildList(gui, body, 1) }
		d.sheet.Build(gui, widget.SheetContent{Title: title, Body: body, Buttons: buttons})
		return
	}
	buildList := func(content scene.Rect) (height float64) {
		top := content.Y
		d.buildList(gui, &content, 2)
		return content.Y - top
	}
	var height float64
	gui.Clipped(scene.Rect{}, func() { height = buildList(scene.Rect{W: width - 56, H: gui.Bounds.H}) })
	body := widget.DrawDialog(gui, title, width, frameHeight+height+1)
	DrawFooter(gui, &body, buttons...)
	d.sheet.ScrollArea.Build(gui, body, buildList)
}

// buildList builds the cards of all the people, and cuts them off the top of the body.
func (d *People) buildList(gui *widget.GUI, body *scene.Rect, columns int) {
	if !d.isTableKnown() {
		DrawPlaceholder(gui, body.CutTop(80), "There is no link to the table.")
		return
	}
	DrawNote(gui, body, d.hint(gui))
	body.CutTop(4)
	grid := cardGrid{area: body, columns: columns, rowHeight: seatRowHeight}
	for i := range d.Table.Seats {
		d.buildSeat(gui, grid.next(), duel.ID(i+1))
	}
	d.buildAudience(gui, body, columns)
}

func (d *People) hint(gui *widget.GUI) string {
	verb := gameui.ByDevice(gui, "Click", "Tap")
	if d.IsHost() {
		return "You are the host. " + verb + " a name to mute that person, or to remove a player."
	}
	return verb + " a name to mute that person for yourself."
}

// Key implements [widget.Screen].
func (d *People) Key(_ *widget.GUI, event input.Event) bool {
	const page = 4 * spectatorRowHeight
	switch event.Kind {
	case input.PageUp:
		d.sheet.ScrollTo(d.sheet.Offset() - page)
	case input.PageDown:
		d.sheet.ScrollTo(d.sheet.Offset() + page)
	default:
		return HandleDialogKey(event, d.Done, d.Done)
	}
	return true
}
