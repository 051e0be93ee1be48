package screens

import (
	"maps"
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/settings"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// PlayOn is the dialog that starts a new duel from a turn of a recorded one. It asks which wizard the player takes
// over, and which bot plays each of the others.
type PlayOn struct {
	// Turn is the turn from which the new duel starts.
	Turn duel.TurnBegan
	// Seats are the seats of the recorded duel.
	Seats []record.Seat
	// Figure names the player's figure, or is empty.
	Figure string
	// Wizards are those that the player may take over.
	Wizards []duel.Being
	// Chosen is an index in Wizards.
	Chosen int
	// Prefs supplies the [ChosenLevel], which is offered for a seat that no built-in opponent played.
	Prefs *settings.Settings
	// Start begins the duel with the player as the given wizard, against the bots that [PlayOn.Levels] returns.
	Start func(wizard duel.ID)
	Back  func()

	// picks holds the bot that the player has picked for each seat, or else the zero Spec.
	picks [duel.MaxWizards]bot.Spec
	sheet widget.Sheet
}

func (d *PlayOn) player() duel.ID { return d.Wizards[d.Chosen].ID }

func (d *PlayOn) submit() { d.Start(d.player()) }

// Levels returns the bot that is to play each wizard but the player's.
func (d *PlayOn) Levels() map[duel.ID]bot.Spec {
	levels := map[duel.ID]bot.Spec{}
	for i, seat := range d.Seats {
		wizard := duel.ID(i + 1)
		switch index := rosterIndex(seat.Bot); {
		case wizard == d.player():
		case d.picks[i].Level != "":
			levels[wizard] = d.picks[i]
		case index >= 0:
			levels[wizard] = roster()[index]
		default:
			levels[wizard] = ChosenLevel(d.Prefs)
		}
	}
	return levels
}

// lineup returns the figures that the new duel will have.
func (d *PlayOn) lineup() gameui.Lineup {
	places := make([]duel.Place, len(d.Seats))
	for wizard, level := range d.Levels() {
		places[wizard-1].Bot = level.Level
	}
	return lineup.OfPlaces(places, d.player(), d.Figure)
}

// Build implements [widget.Screen].
func (d *PlayOn) Build(gui *widget.GUI) {
	const botRowHeight = 46
	title := "Play from " + strings.ToLower(narrate.TurnName(d.Turn))
	buttons := []widget.Button{{Label: "Begin", Primary: true, Click: d.submit}, {Label: "Back", Click: d.Back}}
	if gui.IsPortrait() {
		buildForm := func(body *scene.Rect) { d.buildForm(gui, body, 1, widget.TouchTarget+controlGap) }
		d.sheet.Build(gui, widget.SheetContent{Title: title, Body: buildForm, Buttons: buttons})
		return
	}
	bots := len(d.Seats) - 1
	columns := max(1, min(bots, 2))
	rows := (bots + columns - 1) / columns
	body := widget.DrawDialog(gui, title, 760, 262+float64(rows)*botRowHeight)
	DrawFooter(gui, &body, buttons...)
	d.buildForm(gui, &body, columns, botRowHeight)
}

// buildForm cuts the help, the player's row and the rows of the bots off the top of the dialog's body.
func (d *PlayOn) buildForm(gui *widget.GUI, body *scene.Rect, columns int, botRowHeight float64) {
	const help = "This begins a new duel from that point. The old one stays as it is."
	widget.DrawParagraph(gui, body, help, 15, gui.Colours.Quiet, widget.Left)
	body.CutTop(6)

	figures := d.lineup()
	d.buildPlayerRow(gui, body, figures)
	widget.DrawHeading(gui, body.CutTop(28), "Who plays the others", 16)
	levels := d.Levels()
	var row scene.Rect
	for i, wizard := range slices.Sorted(maps.Keys(levels)) {
		if i%columns == 0 {
			row = body.CutTop(botRowHeight).Inset(0, 4)
		}
		d.buildBot(gui, row.Column(i%columns, columns, 24), figures, wizard, levels[wizard])
	}
}

// buildPlayerRow cuts a row off the top of a form, for choosing the wizard whom the player takes over.
func (d *PlayOn) buildPlayerRow(gui *widget.GUI, form *scene.Rect, figures gameui.Lineup) {
	const label = "Take the seat of"
	var names []string
	for _, wizard := range d.Wizards {
		names = append(names, wizard.Name)
	}
	r := drawFormRow(gui, form, label, "")
	figures.DrawPortrait(gui, r.CutLeft(r.H), d.player())
	r.CutLeft(8)
	widget.DrawDropdown(gui, r, widget.ID{Name: "seat"}, label, names, d.Chosen, func(i int) { d.Chosen = i })
}

// buildBot builds a wizard's name, and the control that picks the bot that plays him.
func (d *PlayOn) buildBot(gui *widget.GUI, r scene.Rect, figures gameui.Lineup, wizard duel.ID, level bot.Spec) {
	name := d.Seats[wizard-1].Name
	nameRect := r.CutLeft(min(formLabelWidth, math.Round(r.W*0.34)))
	nameRect.CutRight(6)
	font := widget.ShrinkToFit(gui, name, scene.Bold.At(15), nameRect.W, minTextSize)
	gui.Text(nameRect, name, font, gameui.SideColour(gui, wizard), widget.Left)
	figures.DrawPortrait(gui, r.CutLeft(r.H), wizard)
	r.CutLeft(8)
	pick := func(spec bot.Spec) { d.picks[wizard-1] = spec }
	widget.DrawMenuField(gui, r, widget.ID{Name: "level", N: int(wizard)}, level.Name, func() *widget.Menu {
		return newOpponentMenu(gui, "Who plays "+name, level.Level, pick)
	})
}

// Key implements [widget.Screen].
func (d *PlayOn) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.submit, d.Back)
}
