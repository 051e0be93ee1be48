package screens

import (
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// SetUp arranges a duel against bots.
type SetUp struct {
	prefs *settings.Settings
	start func(teams []int)
	back  func()
	name  widget.TextField
}

// NewSetUp returns the dialog. It keeps its choices in the settings, and gives start the team of every seat.
func NewSetUp(prefs *settings.Settings, start func(teams []int), back func()) *SetUp {
	return &SetUp{prefs: prefs, start: start, back: back, name: nameEntry("name", prefs.Name)}
}

// ChosenLevel returns the one that the player last chose to play against.
func ChosenLevel(prefs *settings.Settings) bot.Spec { return bot.Levels[levelIn(prefs)] }

func levelIn(prefs *settings.Settings) int {
	return max(0, slices.IndexFunc(bot.Levels, func(e bot.Spec) bool { return strings.EqualFold(e.Level, strings.TrimSpace(prefs.Level)) }))
}

// chooseLevel draws the row of a form that picks it.
func chooseLevel(s *widget.GUI, r *scene.Rect, label string, prefs *settings.Settings) {
	var names []string
	for _, level := range bot.Levels {
		names = append(names, level.Name)
	}
	chosen := levelIn(prefs)
	widget.DrawChoices(s, setting(s, r, label, bot.Levels[chosen].Description), "level", names, chosen, func(i int) { prefs.Level = bot.Levels[i].Level })
}

// teams puts the seats on two teams by turns, the player's first, or all on none.
func (d *SetUp) teams() []int {
	teams := make([]int, d.prefs.Opponents+1)
	for i := range teams {
		if d.prefs.Teams && len(teams) > 2 {
			teams[i] = 1 + i%2
		}
	}
	return teams
}

// begin returns what starts the duel, or nil while the name will not do.
func (d *SetUp) begin() func() {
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
func (d *SetUp) Build(s *widget.GUI) {
	r := widget.DrawDialog(s, "Set up a duel", 680, 464)
	footer(s, &r, widget.Button{Label: "Begin", Primary: true, Click: d.begin()}, widget.Button{Label: "Back", Click: d.back})
	widget.DrawTextField(s, setting(s, &r, "Your name", ""), &d.name)
	var counts []string
	for n := 1; n < duel.MaxWizards; n++ {
		counts = append(counts, strconv.Itoa(n))
	}
	widget.DrawChoices(s, setting(s, &r, "Other wizards", ""), "opponents", counts, d.prefs.Opponents-1, func(i int) { d.prefs.Opponents = i + 1 })
	chooseLevel(s, &r, "Their level", d.prefs)
	toggle(s, setting(s, &r, "Sides", "A team wins together."), "teams", "All against all", "Two teams", &d.prefs.Teams)

	const side = 64
	teams := d.teams()
	stand := r.Centre().Around(float64(len(teams))*(side+4), side+22)
	for i, team := range teams {
		seat, id := stand.CutLeft(side+4), duel.ID(i+1)
		role := "Opponent"
		if i == 0 {
			role = "You"
		} else if team == 1 {
			role = "Ally"
		}
		s.Text(seat.CutBottom(22), role, scene.Bold.At(12), gameui.SideColour(s, id), widget.Centre)
		s.Picture(narrate.BeingPicture(id, duel.Wizard), seat.Inset(2, 0), scene.White)
	}
}

// Key implements [widget.Screen].
func (d *SetUp) Key(_ *widget.GUI, e input.Event) bool { return enterOrEscape(e, d.begin(), d.back) }
