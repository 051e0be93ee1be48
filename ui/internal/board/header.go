package board

import (
	"math"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

var menuButton = widget.ID{Name: "Menu"}

func (b *Board) buildHeader(s *widget.Stage) {
	r, title := b.layout.Header.Inset(4, 0), scene.Caps.At(26)
	if b.layout.Small {
		title.Size = 20
	}
	name, colour := "Spellcast", s.Colours.Accent
	if me := b.view.Being(b.view.You); b.Shared && me != nil {
		name, colour = me.Name, s.SideColour(me.ID)
		s.Outline(s.Bounds, 0, 3, colour)
	}
	room := r
	room.W = 200
	r.CutLeft(s.Text(room, name, s.Shrink(name, title, room.W, 12), colour, widget.Left) + 16)

	status := narrate.Say("{}  ·  {}", narrate.Words(narrate.TurnName(b.view.Now())), narrate.Phrase{{Text: b.status(), Style: narrate.SpellName}})
	if deadline := b.plan.Deadline(); !deadline.IsZero() && b.talk.outage == nil {
		left := int(math.Ceil(max(0, deadline.Sub(s.Now).Seconds())))
		clock := narrate.Span{Text: narrate.Clock(float64(left))}
		if left <= 10 {
			clock.Style = narrate.Harm
		}
		status = narrate.Say("{}  ·  {}", status, narrate.Phrase{clock})
		s.WakeAt(deadline.Add(-time.Duration(left-1) * time.Second))
	}
	s.Phrase(r, status, 15, s.Colours.Quiet, widget.Centre)

	middle := widget.Button{Label: "Keys", Click: b.actions.Keys}
	if b.layout.Small {
		middle = widget.Button{Label: "Log", Chosen: b.drawer, Click: func() { b.drawer = !b.drawer }}
	}
	for i, button := range []widget.Button{
		{Label: "Spellbook", Click: b.actions.Spellbook},
		middle,
		{Label: "Menu", Menu: func() *widget.Menu { return b.menu(s) }},
	} {
		button.Tab = tabHeader
		s.Button(b.layout.Buttons.Column(i, 3, 8), button)
	}
}

func (b *Board) status() string {
	me := b.view.Being(b.view.You)
	switch {
	case b.Guide != nil && b.Guide.Status != "":
		return b.Guide.Status
	case b.view.Over:
		return "The duel is over"
	case b.plan.Gesturing():
		return b.plan.Prompt().String()
	case b.plan.Question() != 0:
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

func (b *Board) menu(s *widget.Stage) *widget.Menu {
	rows := []widget.Button{{Label: "Settings", Click: b.actions.Settings}, {Label: "Keys", Click: b.actions.Keys}}
	if b.Guide != nil {
		rows = append(rows, b.Guide.Menu...)
	} else if b.Fighting() {
		label := map[bool]string{false: "Hide my gestures", true: "Stop hiding my gestures"}[b.Hide]
		rows = append(rows, widget.Button{Label: label, Click: func() { b.Hide, b.cover = !b.Hide, cover{} }})
	}
	if b.Fighting() && b.Linked() {
		rows = append(rows, widget.Button{Label: "Resign…", Click: b.actions.Resign})
	}
	return s.Actions("Menu", 230, append(rows, widget.Button{Label: "Back to the menu", Click: b.actions.Leave}))
}
