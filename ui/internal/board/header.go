package board

import (
	"fmt"
	"math"
	"time"

	"spellcast/duel"
	"spellcast/internal/telling"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/scene"
)

var menuButton = kit.ID{Name: "Menu"}

func (b *Board) buildHeader(s *kit.Stage) {
	r, title := b.layout.Header.Inset(4, 0), scene.Caps.At(26)
	if b.layout.Small {
		title.Size = 20
	}
	r.CutLeft(s.Text(r, "Spellcast", title, s.Colours.Accent, kit.Left) + 16)

	status := telling.Say("{}  ·  {}", telling.Words(turnName(b.view.Now())), telling.Phrase{{Text: b.status(), Style: telling.SpellName}})
	if deadline := b.plan.Deadline(); !deadline.IsZero() {
		left := int(math.Ceil(max(0, deadline.Sub(s.Now).Seconds())))
		clock := telling.Span{Text: fmt.Sprintf("%d:%02d", left/60, left%60)}
		if left <= 10 {
			clock.Style = telling.Harm
		}
		status = telling.Say("{}  ·  {}", status, telling.Phrase{clock})
		s.WakeAt(deadline.Add(-time.Duration(left-1) * time.Second))
	}
	s.Phrase(r, status, 15, s.Colours.Quiet, kit.Centre)

	middle := kit.Button{Label: "Keys", Click: b.actions.Keys}
	if b.layout.Small {
		middle = kit.Button{Label: "Log", Chosen: b.drawer, Click: func() { b.drawer = !b.drawer }}
	}
	for i, button := range []kit.Button{
		{Label: "Spellbook", Click: b.actions.Spellbook},
		middle,
		{Label: "Menu", Menu: func() *kit.Menu { return b.menu(s) }},
	} {
		button.Tab = tabHeader
		s.Button(b.layout.Buttons.Column(i, 3, 8), button)
	}
}

func turnName(turn duel.TurnBegan) string {
	if turn.Phase == duel.NormalTurn {
		return fmt.Sprintf("Turn %d", max(1, turn.Turn))
	}
	return fmt.Sprintf("Turn %d, %v", turn.Turn, turn.Phase)
}

func (b *Board) status() string {
	me := b.view.Being(b.view.You)
	switch {
	case b.view.Over:
		return "The duel is over"
	case b.plan.Gesturing():
		return b.plan.Prompt().String()
	case b.plan.Question() != 0:
		return "Your choice"
	case me == nil || me.State != duel.Alive:
		return "You are watching"
	default:
		return "Waiting for the others"
	}
}

func (b *Board) menu(s *kit.Stage) *kit.Menu {
	row := func(label string, choose func()) kit.Row {
		return kit.Row{Choose: choose, Draw: func(r scene.Rect) { s.Text(r, label, scene.Regular.At(15), s.Colours.Text, kit.Left) }}
	}
	leave := "Give up the duel…"
	if b.view.Over {
		leave = "Back to the menu"
	}
	return &kit.Menu{Title: "Menu", Width: 220, Rows: []kit.Row{
		row("Settings", b.actions.Settings), row("Keys", b.actions.Keys), row(leave, b.actions.Leave),
	}}
}
