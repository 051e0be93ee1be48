package screens

import (
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Waiting is the dialog that is shown from the request for a seat until the duel begins.
type Waiting struct {
	// Status says what the window is waiting for. It is shown until Table is known.
	Status string
	// Table is zero until the server has described the table.
	Table duel.Table
	// IsPlayer is false for a spectator.
	IsPlayer bool
	// Invite shows how others can come to the table.
	Invite InvitePanel
	// BeginWithBots begins a rematch with a bot of that level for each player who is missing.
	BeginWithBots func(level string)
	// BeginWithFewer begins a rematch without the players who are missing.
	BeginWithFewer func()
	// Reopen opens the closed window of the wizard with that name.
	Reopen func(name string)
	Cancel func()
}

// Build implements [widget.Screen].
func (d *Waiting) Build(gui *widget.GUI) {
	const seatRowHeight, rulesHeight = 48, 20
	addressHeight := d.Invite.Height(gui, min(640, gui.Bounds.W-16)-56)
	seatRows := (len(d.Table.Seats) + 1) / 2
	height := 186 + seatRowHeight*float64(seatRows)
	if d.showsAddress() {
		height += addressHeight
	}
	if d.Table.Rules != "" {
		height += rulesHeight
	}
	body := widget.DrawDialog(gui, d.title(), 640, height)
	drawFooter(gui, &body, d.footerButtons(gui)...)
	if d.showsAddress() {
		d.Invite.Build(gui, body.CutTop(addressHeight))
	}
	gui.Text(body.CutTop(30), d.statusText(), scene.Regular.At(15), gui.Colours.Text, widget.Left)
	if d.Table.Rules != "" {
		r := body.CutTop(rulesHeight).Add(0, -3)
		drawRules(gui, r, d.Table.Rules, scene.Regular.At(14), gui.Colours.Accent, widget.Left)
	}
	body.CutTop(6)

	// The rows close up if the window is too low for the dialog.
	rowHeight := min(seatRowHeight, math.Floor(body.H/float64(max(1, seatRows))))
	var row scene.Rect
	for i, sitter := range d.Table.Seats {
		column := i % 2
		if column == 0 {
			row = body.CutTop(rowHeight).Inset(0, 4)
		}
		d.buildSeat(gui, row.Column(column, 2, 8), duel.ID(i+1), sitter)
	}
}

// footerButtons returns Cancel and, if the table allows, the ways to begin without the players who are missing.
func (d *Waiting) footerButtons(gui *widget.GUI) []widget.Button {
	buttons := []widget.Button{{Label: "Cancel", Click: d.Cancel}}
	if !d.Table.CanBegin || !d.IsPlayer {
		return buttons
	}
	present := slices.DeleteFunc(slices.Clone(d.Table.Seats), isMissing)
	withBots := widget.Button{Label: "Seat a bot", Menu: func() *widget.Menu {
		return newOpponentMenu(gui, "Begin with", "", func(spec bot.Spec) { d.BeginWithBots(spec.Level) })
	}}
	if len(d.Table.Seats)-len(present) > 1 {
		withBots.Label = "Seat bots"
	}
	buttons = append(buttons, withBots)
	if haveOpponents(present) {
		buttons = append(buttons, widget.Button{Label: "Play with fewer", Click: d.BeginWithFewer})
	}
	return buttons
}

func isMissing(sitter duel.Sitter) bool { return sitter.Name == "" || sitter.Away }

// haveOpponents reports whether some two of the sitters are not on one team.
func haveOpponents(sitters []duel.Sitter) bool {
	isOffFirstTeam := func(sitter duel.Sitter) bool { return sitter.Team == 0 || sitter.Team != sitters[0].Team }
	return len(sitters) > 1 && slices.ContainsFunc(sitters, isOffFirstTeam)
}

// buildSeat draws one seat, with a button if its window has been closed and can be reopened from here.
func (d *Waiting) buildSeat(gui *widget.GUI, r scene.Rect, wizard duel.ID, sitter duel.Sitter) {
	if name := sitter.ClosedWindow; name != "" && d.isHostedHere() {
		id := widget.ID{Name: "reopen", N: int(wizard)}
		widget.DrawButton(gui, r.CutRight(84), widget.Button{ID: id, Label: "Reopen", Click: func() { d.Reopen(name) }})
		r.CutRight(6)
		sitter.Name = name
		sitter.Away = true
	}
	drawSitter(gui, r, lineup.OfTable(d.Table), wizard, sitter)
}

// Key implements [widget.Screen].
func (d *Waiting) Key(_ *widget.GUI, event input.Event) bool {
	return handleDialogKey(event, nil, d.Cancel)
}

func (d *Waiting) isTableKnown() bool { return d.Table.ID != 0 }
func (d *Waiting) isHostedHere() bool { return d.Invite.Addresses != nil }
func (d *Waiting) hasOpenSeat() bool  { return narrate.OpenSeats(d.Table) > 0 }
func (d *Waiting) showsAddress() bool { return !d.Invite.IsEmpty() && d.hasOpenSeat() }

// title returns the title of the dialog. Only a table on another machine is named by its number.
func (d *Waiting) title() string {
	switch {
	case d.Table.CanBegin:
		return "A rematch"
	case d.showsAddress() && d.isHostedHere():
		return "Your table is open"
	case d.isTableKnown() && !d.isHostedHere():
		return fmt.Sprint("Table ", d.Table.ID)
	default:
		return "Joining a duel"
	}
}

// statusText returns the sentence that says what the player is waiting for.
func (d *Waiting) statusText() string {
	switch {
	case !d.isTableKnown():
		return d.Status
	case d.hasOpenSeat():
		return fmt.Sprintf("The duel begins when all %d seats are taken.", len(d.Table.Seats))
	default:
		return "The duel begins when everyone is here."
	}
}

// drawSitter draws one seat with its wizard's portrait, name and team. The seat is faint if it is open, or its player
// is away.
func drawSitter(gui *widget.GUI, r scene.Rect, figures gameui.Lineup, wizard duel.ID, sitter duel.Sitter) {
	isOpen := sitter.Name == ""
	textColour := gameui.SideColour(gui, wizard)
	portrait := scene.Point{X: r.X + 24, Y: r.Centre().Y}.Square(32)
	if isOpen || sitter.Away {
		textColour = gui.Colours.Quiet
		gui.OutlineBox(r, widget.ControlShape, 1, gui.Colours.Outline)
		figures.DrawFallenPortrait(gui, portrait, wizard)
	} else {
		drawWizardCard(gui, r, wizard)
		figures.DrawPortrait(gui, portrait, wizard)
	}
	r.CutLeft(48)

	r.CutRight(12)
	if sitter.Team != 0 {
		teamWidth := gui.Text(r, teamName(sitter.Team), scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
		r.CutRight(teamWidth + 6)
	}
	name, font := sitter.Name, scene.Bold.At(14)
	if isOpen {
		name = "Open seat"
		font.Face = scene.Regular
	}
	gui.Text(r, name, widget.ShrinkToFit(gui, name, font, r.W, minTextSize), textColour, widget.Left)
}
