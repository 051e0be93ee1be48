package screens

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// PlayOn asks which seat of an old duel to take, and against whom.
type PlayOn struct {
	Turn duel.TurnBegan
	// Wizards are those that may be taken, and Chosen is the index of one.
	Wizards []duel.Being
	Chosen  int
	Prefs   *settings.Settings
	Start   func(wizard duel.ID)
	Back    func()
}

func (d *PlayOn) begin() { d.Start(d.Wizards[d.Chosen].ID) }

// Build implements [widget.Screen].
func (d *PlayOn) Build(s *widget.GUI) {
	r := widget.DrawDialog(s, "Play from "+strings.ToLower(narrate.TurnName(d.Turn)), 680, 296)
	footer(s, &r, widget.Button{Label: "Begin", Primary: true, Click: d.begin}, widget.Button{Label: "Back", Click: d.Back})
	widget.DrawParagraph(s, &r, "This begins a new duel from that point. The old one stays as it is.", 15, s.Colours.Quiet, widget.Left)
	r.CutTop(6)
	var names []string
	for _, w := range d.Wizards {
		names = append(names, w.Name)
	}
	widget.DrawDropdown(s, setting(s, &r, "Take the seat of", ""), widget.ID{Name: "seat"}, "Take the seat of", names, d.Chosen, func(i int) { d.Chosen = i })
	chooseLevel(s, &r, "Against", d.Prefs)
}

// Key implements [widget.Screen].
func (d *PlayOn) Key(_ *widget.GUI, e input.Event) bool { return enterOrEscape(e, d.begin, d.Back) }
