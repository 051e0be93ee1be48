package screens

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// playerTeam is the player's team in a duel between two teams.
const playerTeam = 1

// SetUp is the dialog that sets up a duel against bots.
type SetUp struct {
	prefs *settings.Settings
	rules *RulesChoice
	start func(teams []int)
	back  func()
	name  widget.TextField
}

// NewSetUp returns the dialog, which stores the player's choices in prefs. To begin the duel, it calls start with the
// team of each seat, where 0 means no team. The first seat is the player's.
func NewSetUp(prefs *settings.Settings, rules *RulesChoice, start func(teams []int), back func()) *SetUp {
	return &SetUp{prefs: prefs, rules: rules, start: start, back: back, name: newNameField("name", prefs.Name)}
}

// teams returns the team of each seat. If the player wants teams and there are more than two wizards, the seats
// alternate between two teams. Otherwise no seat is on a team.
func (d *SetUp) teams() []int {
	teams := make([]int, d.prefs.Opponents+1)
	if d.prefs.Teams && len(teams) > 2 {
		for i := range teams {
			teams[i] = playerTeam + i%2
		}
	}
	return teams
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
		d.start(d.teams())
	}
}

// Build implements [widget.Screen].
func (d *SetUp) Build(gui *widget.GUI) {
	const rowCount, lineUpHeight = 5, 90
	body := widget.DrawDialog(gui, "Set up a duel", 680, 522)
	drawFooter(gui, &body,
		widget.Button{Label: "Begin", Primary: true, Click: d.startAction()},
		widget.Button{Label: "Back", Click: d.back})

	// The rows close up in a low window, to leave room for the line-up.
	rowHeight := 2 * math.Floor((body.H-lineUpHeight)/rowCount/2)
	nextRow := func() *scene.Rect { return new(body.CutTop(rowHeight)) }

	r := drawFormRow(gui, nextRow(), "Your name", "")
	widget.DrawTextField(gui, r, &d.name)

	d.buildRulesRow(gui, nextRow())

	r = drawFormRow(gui, nextRow(), "Other wizards", "")
	drawNumberChoices(gui, r, "opponents", 1, duel.MaxWizards-1, &d.prefs.Opponents)

	buildLevelRow(gui, nextRow(), "Their level", d.prefs)

	r = drawFormRow(gui, nextRow(), "Sides", "A team wins together.")
	drawToggle(gui, r, "teams", "All against all", "Two teams", &d.prefs.Teams)

	drawLineUp(gui, body, d.teams())
}

// buildRulesRow cuts a row off the top of a form for choosing the rules. Its note says what is chosen.
func (d *SetUp) buildRulesRow(gui *widget.GUI, form *scene.Rect) {
	r, label := cutFormRow(form)
	label.CutRight(6)
	d.rules.drawSummary(gui, label.CutBottom(formNoteHeight))
	drawFormLabel(gui, label, "Rules")
	d.rules.buildVariants(gui, r.Column(0, 3, 6).Union(r.Column(1, 3, 6)))
	d.rules.buildOptionsButton(gui, r.Column(2, 3, 6))
}

// drawLineUp draws a portrait for each seat, labelled as the player, an ally or an opponent.
func drawLineUp(gui *widget.GUI, r scene.Rect, teams []int) {
	const portraitSide, gap, labelHeight = 60, 16, 24
	row := r.Centre().Around(float64(len(teams))*(portraitSide+gap), portraitSide+labelHeight)
	rule := scene.Rect{X: r.X, Y: row.Y, W: row.X - r.X - gap/2, H: portraitSide}
	widget.DrawRule(gui, rule, widget.Right)
	rule.X = row.Right() + gap/2
	widget.DrawRule(gui, rule, widget.Left)
	for i, team := range teams {
		role := "Opponent"
		if i == 0 {
			role = "You"
		} else if team == playerTeam {
			role = "Ally"
		}
		wizard := duel.ID(i + 1)
		cell := row.CutLeft(portraitSide + gap)
		gui.Text(cell.CutBottom(labelHeight), role, scene.Bold.At(12), gameui.SideColour(gui, wizard), widget.Centre)
		gameui.DrawPortrait(gui, cell.Inset(gap/2, 0), wizard)
	}
}

// Key implements [widget.Screen].
func (d *SetUp) Key(_ *widget.GUI, event input.Event) bool {
	return handleDialogKey(event, d.startAction(), d.back)
}
