package board

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A cover keeps the player's plan from others at the same desktop.
type cover struct {
	// lifted says that he has asked to see it, and deserted that he has left the window since he began it.
	lifted, deserted bool
}

// Blur tells the board that its window has lost the focus, as when the next player takes the mouse.
func (b *Board) Blur() { b.cover = cover{deserted: b.plan.FilledHands() != duel.NoHand} }

// covered reports whether the plan is out of sight.
func (b *Board) covered() bool {
	return b.HidePlan && !b.cover.lifted && !b.view.Over && (b.cover.deserted || b.plan.FilledHands() == duel.BothHands)
}

// coversMove reports whether a wizard's latest gestures are out of sight. The
// player is told his own while the others are still choosing their spells.
func (b *Board) coversMove(w *duel.Being) bool {
	shown := func(w duel.Being) bool { return views.HasMoved(&b.view, w.ID) }
	return w.ID == b.view.You && b.covered() && shown(*w) &&
		!slices.ContainsFunc(b.view.Wizards(), func(other duel.Being) bool { return other.ID != w.ID && shown(other) })
}

// peek turns the cover on, or else lifts it or puts it back.
func (b *Board) peek() {
	b.cover.lifted, b.HidePlan = b.covered(), b.Overlay == nil
}

func (b *Board) buildCover(s *widget.GUI, r scene.Rect) {
	widget.DrawButton(s, r.CutRight(120), widget.Button{Label: "Show (V)", Click: b.peek, TabOrder: tabFields})
	text, colour := "Your plan is hidden.", s.Colours.Quiet
	if !b.plan.AwaitsGestures() {
		text, colour = "You have a choice to make. It is hidden.", s.Colours.Accent
	}
	s.Text(r.Inset(8, 0), text, scene.Regular.At(15), colour, widget.Left)
}
