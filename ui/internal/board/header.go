package board

import (
	"math"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

var menuButton = widget.ID{Name: "Menu"}

func (b *Board) buildHeader(s *widget.GUI) {
	r, title := b.layout.Header.Inset(4, 0), scene.Caps.At(26)
	if b.layout.Small {
		title.Size = 20
	}
	name, colour := "Spellcast", s.Colours.Accent
	if me := b.view.Being(b.view.You); b.SharedDesktop && me != nil {
		name, colour = me.Name, gameui.SideColour(s, me.ID)
		s.Outline(s.Bounds, 0, 3, colour)
	}
	room := r
	room.W = 200
	r.CutLeft(s.Text(room, name, widget.ShrinkToFit(s, name, title, room.W, 12), colour, widget.Left) + 16)

	status := narrate.Format("{}  ·  {}", narrate.Text(narrate.TurnName(b.view.Now())), narrate.Phrase{{Text: b.status(), Style: narrate.SpellName}})
	if deadline := b.plan.Deadline(); !deadline.IsZero() && b.talk.outage == nil {
		left := int(math.Ceil(max(0, deadline.Sub(s.Now).Seconds())))
		clock := narrate.Span{Text: narrate.FormatClock(float64(left))}
		if left <= 10 {
			clock.Style = narrate.Harm
		}
		status = narrate.Format("{}  ·  {}", status, narrate.Phrase{clock})
		s.WakeAt(deadline.Add(-time.Duration(left-1) * time.Second))
	}
	gameui.DrawPhrase(s, r, status, 15, s.Colours.Quiet, widget.Centre)

	middle := widget.Button{Label: "Keys", Click: b.actions.Keys}
	if b.layout.Small {
		middle = widget.Button{Label: "Log", Chosen: b.drawer, Click: func() { b.drawer = !b.drawer }}
	}
	for i, button := range []widget.Button{
		{Label: "Spellbook", Click: b.actions.Spellbook},
		middle,
		{Label: "Menu", Menu: func() *widget.Menu { return b.menu(s) }},
	} {
		button.TabOrder = tabHeader
		widget.DrawButton(s, b.layout.Buttons.Column(i, 3, 8), button)
	}
}

func (b *Board) status() string {
	me := b.view.Being(b.view.You)
	switch {
	case b.Overlay != nil && b.Overlay.Status != "":
		return b.Overlay.Status
	case b.view.Over:
		return "The duel is over"
	case b.plan.AwaitsGestures():
		return b.plan.Prompt().String()
	case b.plan.QuestionID() != 0:
		return "Your choice"
	case b.company.table.Paused:
		return "Paused until a player is back"
	case len(b.company.slow()) > 0 && !b.company.sitter(b.view.You).Pending:
		return "Waiting for " + b.few(b.company.slow())
	case me == nil || me.State != duel.Alive:
		return "You are watching"
	default:
		return "Waiting for the others"
	}
}

func (b *Board) menu(s *widget.GUI) *widget.Menu {
	rows := []widget.Button{{Label: "Settings", Click: b.actions.Settings}, {Label: "Keys", Click: b.actions.Keys}}
	if b.Overlay != nil {
		rows = append(rows, b.Overlay.Menu...)
	} else if b.Fighting() {
		label := map[bool]string{false: "Hide my gestures", true: "Stop hiding my gestures"}[b.HidePlan]
		rows = append(rows, widget.Button{Label: label, Click: func() { b.HidePlan, b.cover = !b.HidePlan, cover{} }})
	}
	if b.Fighting() && b.Capabilities.Resign {
		rows = append(rows, widget.Button{Label: "Resign…", Click: b.actions.Resign})
	}
	return widget.NewButtonMenu(s, "Menu", 230, append(rows, widget.Button{Label: "Back to the menu", Click: b.actions.Leave}))
}
