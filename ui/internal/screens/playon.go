package screens

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// PlayOn is the dialog that starts a new duel from a turn of a recorded one. It asks which wizard the player takes
// over, and which level of bot plays the others.
type PlayOn struct {
	// Turn is the turn from which the new duel starts.
	Turn duel.TurnBegan
	// Wizards are those that the player may take over.
	Wizards []duel.Being
	// Chosen is an index in Wizards.
	Chosen int
	// Prefs receives the choice of level, which [ChosenLevel] reads.
	Prefs *settings.Settings
	// Start begins the duel with the player as the given wizard.
	Start func(wizard duel.ID)
	Back  func()
}

func (d *PlayOn) submit() { d.Start(d.Wizards[d.Chosen].ID) }

// Build implements [widget.Screen].
func (d *PlayOn) Build(gui *widget.GUI) {
	body := widget.DrawDialog(gui, "Play from "+strings.ToLower(narrate.TurnName(d.Turn)), 680, 296)
	drawFooter(gui, &body,
		widget.Button{Label: "Begin", Primary: true, Click: d.submit},
		widget.Button{Label: "Back", Click: d.Back})
	const help = "This begins a new duel from that point. The old one stays as it is."
	widget.DrawParagraph(gui, &body, help, 15, gui.Colours.Quiet, widget.Left)
	body.CutTop(6)

	var names []string
	for _, wizard := range d.Wizards {
		names = append(names, wizard.Name)
	}
	const seatLabel = "Take the seat of"
	seatRect := drawFormRow(gui, &body, seatLabel, "")
	gameui.DrawPortrait(gui, seatRect.CutLeft(seatRect.H), d.Wizards[d.Chosen].ID)
	seatRect.CutLeft(8)
	widget.DrawDropdown(gui, seatRect, widget.ID{Name: "seat"}, seatLabel, names, d.Chosen, func(i int) {
		d.Chosen = i
	})
	buildLevelRow(gui, &body, "Against", d.Prefs)
}

// Key implements [widget.Screen].
func (d *PlayOn) Key(_ *widget.GUI, event input.Event) bool {
	return handleDialogKey(event, d.submit, d.Back)
}
