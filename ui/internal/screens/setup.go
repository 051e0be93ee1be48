package screens

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// playerTeam is the player's team in a duel between two teams.
const playerTeam = 1

// seatsHelp explains the dialog when there are several opponents.
const seatsHelp = "Choose a seat, and then who sits there. A team wins together."

// SetUp is the dialog that sets up a duel against bots.
type SetUp struct {
	// Figure names the player's figure, or is empty.
	Figure string

	prefs *settings.Settings
	rules *RulesChoice
	start func(seats []duel.Place)
	back  func()
	name  widget.TextField
	// selected is the seat whose opponent is being picked, as an index in the result of bots.
	selected int
	sheet    widget.Sheet
}

// NewSetUp returns the dialog, which stores the player's choices in prefs. To begin the duel, it calls start with the
// seats, of which the first is the player's.
func NewSetUp(prefs *settings.Settings, rules *RulesChoice, start func(seats []duel.Place), back func()) *SetUp {
	return &SetUp{prefs: prefs, rules: rules, start: start, back: back, name: newNameField("name", prefs.Name)}
}

// bots returns the index in the roster of the bot in each seat after the player's.
func (d *SetUp) bots() []int {
	first := max(0, rosterIndex(d.prefs.Level))
	bots := slices.Repeat([]int{first}, d.prefs.Opponents)
	for i, level := range d.prefs.OtherLevels {
		if index := rosterIndex(level); index >= 0 && i+1 < len(bots) {
			bots[i+1] = index
		}
	}
	return bots
}

// storeBots stores the bots of the seats after the player's. The settings keep the bots of any further seats.
func (d *SetUp) storeBots(bots []int) {
	var levels []string
	for _, index := range bots {
		levels = append(levels, roster()[index].Level)
	}
	further := d.prefs.OtherLevels[min(len(levels)-1, len(d.prefs.OtherLevels)):]
	d.prefs.Level = levels[0]
	d.prefs.OtherLevels = slices.Concat(levels[1:], further)
	d.prefs.Opponents = len(bots)
}

// setBotCount changes how many bots there are. A seat that has never had a bot gets the one that is nearest in
// strength to the first, among those that have no seat.
func (d *SetUp) setBotCount(count int) {
	known := max(d.prefs.Opponents, len(d.prefs.OtherLevels)+1)
	d.prefs.Opponents = min(count, known)
	bots := d.bots()
	for distance := 1; len(bots) < count; distance++ {
		for _, index := range []int{bots[0] + distance, bots[0] - distance} {
			if index >= 0 && index < len(roster()) && len(bots) < count && !slices.Contains(bots, index) {
				bots = append(bots, index)
			}
		}
	}
	d.storeBots(bots)
	d.selected = min(d.selected, count-1)
}

// seats returns the seats of the duel. If the player wants teams and there are more than two wizards, the seats
// alternate between two teams. Otherwise no seat is on a team.
func (d *SetUp) seats() []duel.Place {
	seats := []duel.Place{{}}
	for _, index := range d.bots() {
		seats = append(seats, duel.Place{Bot: roster()[index].Level})
	}
	if d.prefs.Teams && len(seats) > 2 {
		for i := range seats {
			seats[i].Team = playerTeam + i%2
		}
	}
	return seats
}

// startAction returns the function that begins the duel. It returns nil while the name is not valid, which disables
// both the button and Enter.
func (d *SetUp) startAction() func() {
	name, err := safetext.Name(d.name.Text())
	if err != nil {
		return nil
	}
	return func() {
		d.prefs.Name = name
		d.start(d.seats())
	}
}

// grid returns the grid that picks the opponent for the selected seat.
func (d *SetUp) grid(gui *widget.GUI) rosterGrid {
	bots := d.bots()
	return rosterGrid{columns: rosterColumns(gui), chosen: bots[d.selected], choose: func(index int) {
		bots[d.selected] = index
		d.storeBots(bots)
	}}
}

// Build implements [widget.Screen].
func (d *SetUp) Build(gui *widget.GUI) {
	const title, gap = "Quick duel", 8
	buttons := []widget.Button{{Label: "Begin", Primary: true, Click: d.startAction()}, {Label: "Back", Click: d.back}}
	grid := d.grid(gui)
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:        title,
			Place:        widget.SheetFull,
			Body:         func(body *scene.Rect) { d.buildRows(gui, body, grid) },
			Footer:       func(r scene.Rect) { drawOpponentCard(gui, r, roster()[grid.chosen]) },
			FooterHeight: 88,
			Buttons:      buttons,
		})
		return
	}
	body := widget.DrawDialog(gui, title, 1000, 600)
	footer := DrawFooter(gui, &body, buttons...)
	help := "Pick your opponent."
	if d.prefs.Opponents > 1 {
		help = seatsHelp
	}
	gui.Text(footer, help, scene.Regular.At(13), gui.Colours.Quiet, widget.Left)

	// The rows close up in a low window.
	rowHeight := min(46, math.Floor(body.H*0.115))
	d.buildNameAndRules(gui, body.CutTop(rowHeight).Inset(0, 3).Add(0, -3))
	d.buildCountAndSides(gui, body.CutTop(rowHeight).Inset(0, 3).Add(0, -3))
	body.CutTop(2)
	card := body.CutRight(math.Round(body.W * 0.27))
	body.CutRight(gap)
	seats := body.CutTop(math.Round(body.H * 0.26))
	d.buildSeats(gui, func(i int) scene.Rect { return seats.Column(i, d.prefs.Opponents+1, 4) })
	widget.DrawRule(gui, body.CutTop(2*gap), widget.Left)
	grid.build(gui, body)
	drawOpponentCard(gui, card, roster()[grid.chosen])
}

// buildRows builds the dialog's controls one above another, for a portrait window. The sides and the seats are left
// out while there is only one opponent.
func (d *SetUp) buildRows(gui *widget.GUI, body *scene.Rect, grid rosterGrid) {
	const seatColumns, seatHeight, rosterRowHeight = 4, 72, 88
	name := cutControl(body)
	gui.Text(name.CutLeft(104), "Your name", scene.Caps.At(16), gui.Colours.Accent, widget.Left)
	widget.DrawTextField(gui, name, &d.name)
	DrawSectionHeading(gui, body, "Other wizards")
	d.buildCount(gui, cutControl(body))
	if d.prefs.Opponents > 1 {
		d.buildSides(gui, cutControl(body))
		DrawNote(gui, body, seatsHelp)
		count := d.prefs.Opponents + 1
		cards := CutGrid(body, count, min(count, seatColumns), seatHeight, 4)
		d.buildSeats(gui, func(i int) scene.Rect { return cards[i] })
	}
	DrawSectionHeading(gui, body, "Opponent")
	grid.build(gui, body.CutTop(float64(grid.rows())*rosterRowHeight))
	DrawSectionHeading(gui, body, "Rules")
	d.rules.BuildRows(gui, body)
}

// cutSetUpColumns divides a row between two controls, and draws their labels.
func cutSetUpColumns(gui *widget.GUI, row scene.Rect, leftLabel, rightLabel string) (left, right scene.Rect) {
	left = row.CutLeft(math.Round(row.W * 0.4))
	row.CutLeft(20)
	gui.Text(left.CutLeft(124), leftLabel, scene.Caps.At(16), gui.Colours.Text, widget.Left)
	gui.Text(row.CutLeft(56), rightLabel, scene.Caps.At(16), gui.Colours.Text, widget.Left)
	return left, row
}

func (d *SetUp) buildNameAndRules(gui *widget.GUI, row scene.Rect) {
	name, rules := cutSetUpColumns(gui, row, "Your name", "Rules")
	widget.DrawTextField(gui, name, &d.name)
	d.rules.buildVariants(gui, rules.CutLeft(160))
	rules.CutLeft(6)
	d.rules.buildOptionsButton(gui, rules.CutLeft(84))
	rules.CutLeft(10)
	d.rules.drawSummary(gui, rules)
}

func (d *SetUp) buildCountAndSides(gui *widget.GUI, row scene.Rect) {
	count, sides := cutSetUpColumns(gui, row, "Other wizards", "Sides")
	d.buildCount(gui, count)
	d.buildSides(gui, sides.CutLeft(250))
}

func (d *SetUp) buildCount(gui *widget.GUI, r scene.Rect) {
	DrawNumberChoices(gui, r, "opponents", 1, duel.MaxWizards-1, d.prefs.Opponents, d.setBotCount)
}

func (d *SetUp) buildSides(gui *widget.GUI, r scene.Rect) {
	drawToggle(gui, r, "teams", "All against all", "Two teams", &d.prefs.Teams)
}

// buildSeats builds a card for each seat, where cardRect says. A click on a bot's card selects that seat.
func (d *SetUp) buildSeats(gui *widget.GUI, cardRect func(seat int) scene.Rect) {
	places, bots := d.seats(), d.bots()
	figures := lineup.OfPlaces(places, 1, d.Figure)
	for i, place := range places {
		wizard, card := duel.ID(i+1), cardRect(i)
		if i == 0 {
			drawWizardCard(gui, card, wizard)
			drawSeatCard(gui, card, figures, wizard, d.name.Text(), "You")
			continue
		}
		zone := widget.Zone{ID: widget.ID{Name: "seat", N: i}, Rect: card, Click: func() { d.selected = i - 1 }}
		if len(bots) > 1 {
			zone.TabOrder = contentTabOrder
			gui.AddZone(zone)
		}
		drawChoiceCard(gui, zone, d.selected == i-1)
		role := "Opponent"
		if place.Team == playerTeam {
			role = "Ally"
		}
		drawSeatCard(gui, card, figures, wizard, roster()[bots[i-1]].Name, role)
	}
}

// drawSeatCard draws a wizard's portrait and role, and his name too if the card is wide enough.
func drawSeatCard(gui *widget.GUI, r scene.Rect, figures gameui.Lineup, wizard duel.ID, name, role string) {
	const minNamedWidth, roleHeight = 170, 17
	colour := gameui.SideColour(gui, wizard)
	if r.W < minNamedWidth {
		inside := r.Inset(2, 4)
		gui.Text(inside.CutBottom(roleHeight).Add(0, 2), role, scene.Bold.At(11), colour, widget.Centre)
		figures.DrawPortrait(gui, inside.Centre().Square(min(inside.H, inside.W-8)-2), wizard)
		return
	}
	inside := r.Inset(10, 7)
	side := math.Floor(min(inside.H, inside.W*0.33))
	figures.DrawPortrait(gui, inside.CutLeft(side).Centre().Square(side), wizard)
	inside.CutLeft(10)
	text := inside.Centre().Around(inside.W, 24+roleHeight)
	gui.Text(text.CutTop(24), name, widget.ShrinkToFit(gui, name, scene.Bold.At(18), text.W, minTextSize), colour,
		widget.Left)
	gui.Text(text, role, scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen]. While no control has the focus, the arrow keys pick the opponent.
func (d *SetUp) Key(gui *widget.GUI, event input.Event) bool {
	if !gui.IsAnyFocused() && d.grid(gui).handleKey(gui, event) {
		return true
	}
	return HandleDialogKey(event, d.startAction(), d.back)
}
