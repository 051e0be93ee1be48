package screens

import (
	"path/filepath"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// PastDuels is the dialog that lists the recorded duels.
type PastDuels struct {
	// Rows is nil until the records have been listed, and empty if there are none.
	Rows []PastDuelRow
	// Read asks the app to fill in a row, which it may do later. It is called when the row is first shown.
	Read func(*PastDuelRow)
	// Replay opens a replay of a duel.
	Replay func(*replay.Duel)
	// Export saves a duel as a script.
	Export func(*replay.Duel)
	// Review opens the review of one wizard's play in a duel.
	Review func(past *replay.Duel, wizard duel.ID)
	Back   func()

	pager pager
}

// A PastDuelRow is one record in the list.
type PastDuelRow struct {
	Path string
	// Duel is nil while the record is being read, and if it could not be read.
	Duel *replay.Duel
	// Summary is set together with Duel.
	Summary replay.Summary
	// Err is why the record could not be read, or nil.
	Err error

	// isRequested is true once the row has been passed to [PastDuels.Read].
	isRequested bool
}

// Build implements [widget.Screen].
func (d *PastDuels) Build(gui *widget.GUI) {
	const minRows, maxHeight = 3, 650
	height := min(maxHeight, 152+listRowHeight*float64(max(minRows, len(d.Rows))))
	body := widget.DrawDialog(gui, "Past duels", 880, height)
	footer := drawFooter(gui, &body, widget.Button{Label: "Back", Click: d.Back})
	first, end := d.pager.build(gui, body, footer, len(d.Rows))
	if d.Rows != nil && len(d.Rows) == 0 {
		drawPlaceholder(gui, body, "Every duel that you play is kept here, to watch and to learn from.")
	}
	for i := first; i < end; i++ {
		d.buildRow(gui, drawListRow(gui, &body), i)
	}
}

// buildRow builds the row at an index, and asks for its record to be read if that has not been asked yet.
func (d *PastDuels) buildRow(gui *widget.GUI, r scene.Rect, index int) {
	row := &d.Rows[index]
	if !row.isRequested {
		row.isRequested = true
		d.Read(row)
	}
	if row.Duel == nil {
		drawUnreadRow(gui, r, row)
		return
	}
	d.buildButtons(gui, r.CutRight(264), index)
	drawSummary(gui, r, row.Summary)
}

// buildButtons builds the Replay, Review and Export buttons of the row at an index.
func (d *PastDuels) buildButtons(gui *widget.GUI, r scene.Rect, index int) {
	row := &d.Rows[index]
	watch := widget.Button{
		ID:     widget.ID{Name: "replay", N: index},
		Label:  "Replay",
		Chosen: true,
		Click:  func() { d.Replay(row.Duel) },
	}

	// The review is of the player's own wizard. If he had none, he may choose.
	viewers := row.Duel.Viewers()
	if row.Summary.Player != duel.Nobody {
		viewers = []duel.ID{row.Summary.Player}
	}
	review := ReviewButton(gui, row.Duel, viewers, func(wizard duel.ID) { d.Review(row.Duel, wizard) })
	review.ID = widget.ID{Name: "review", N: index}

	export := widget.Button{ID: widget.ID{Name: "export", N: index}, Label: "Export"}
	if row.Duel.CheckPlayable() == nil {
		export.Click = func() { d.Export(row.Duel) }
	}

	buttons := []widget.Button{watch, review, export}
	for i, button := range buttons {
		widget.DrawButton(gui, r.Column(i, len(buttons), 6), button)
	}
}

// drawUnreadRow draws the name of a record's file and, if the record could not be read, the reason.
func drawUnreadRow(gui *widget.GUI, r scene.Rect, row *PastDuelRow) {
	fileName := safetext.Line(filepath.Base(row.Path))
	gui.Text(r.CutTop(22), fileName, scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
	if row.Err != nil {
		// The line above names the file, so the message need not repeat its whole path.
		message := strings.Replace(ErrorText(row.Err), safetext.Line(row.Path), "It", 1)
		gui.Text(r, message, scene.Regular.At(13), gui.Colours.Danger, widget.Left)
	}
}

// drawSummary draws a portrait, a line with the wizards' names and any unusual rules, and a line with the facts and the
// result of a duel.
func drawSummary(gui *widget.GUI, r scene.Rect, summary replay.Summary) {
	gameui.DrawPortrait(gui, r.CutLeft(r.H), summary.Portrait)
	text := r.Inset(12, 0)
	heading := text.CutTop(22)
	if summary.Rules != "" {
		// The rules may have whatever room the names leave, and at least a third of the line.
		const gap = 12
		font := scene.Regular.At(13)
		room := max(heading.W/3, heading.W-gap-widget.RichTextWidth(gui, gameui.RichText(summary.Wizards), 15))
		rules := heading.CutRight(min(room, gui.Width(summary.Rules, font)))
		gui.Text(rules, summary.Rules, font, gui.Colours.Quiet, widget.Right)
		heading.CutRight(gap)
	}
	gameui.DrawPhrase(gui, heading, summary.Wizards, 15, gui.Colours.Quiet, widget.Left)
	facts := narrate.Text(safetext.Line(strings.Join(summary.Facts, factSeparator)))
	details := narrate.Format("{}"+factSeparator+"{}", facts, summary.Result)
	gameui.DrawPhrase(gui, text, details, 13, gui.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen].
func (d *PastDuels) Key(_ *widget.GUI, event input.Event) bool {
	return d.pager.handleKey(event) || handleDialogKey(event, nil, d.Back)
}
