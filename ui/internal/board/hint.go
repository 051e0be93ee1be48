package board

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A Suggestion is one of the archmage's moves for the player.
type Suggestion struct {
	Gestures duel.Gestures
	Spells   []spells.AimedSpell
	// Share is how often the archmage would play it, from 0 to 1.
	Share float64
}

// advice is the hint for the current set of gestures.
type advice struct {
	open, asked bool
	// suggestions is nil while the archmage thinks.
	suggestions []Suggestion
	reasons     []narrate.Phrase
}

var hintButton = widget.ID{Name: "Hint"}

func (b *Board) hintsAllowed() bool { return b.company.table.Hints && b.view.You != duel.Nobody }

func (b *Board) advising() bool { return b.advice.open && b.plan.AwaitsGestures() && !b.covered() }

// hint opens the advice or puts it away. The archmage is asked only once for each set of gestures.
func (b *Board) hint(s *widget.GUI) {
	switch a := b.advice; {
	case !b.plan.AwaitsGestures():
	case !b.hintsAllowed() && b.coach() != nil:
		if show := b.coach().ShowMe; show != nil {
			show()
		}
	case !b.hintsAllowed():
		b.toast(narrate.Text("This table does not allow hints."), s.Now, false)
	case b.advising():
		a.open = false
	default:
		a.open, b.drawer, b.cover.lifted = true, false, b.cover.lifted || b.covered()
		if b.show.Skip(); !a.asked {
			a.asked = true
			b.actions.RequestHint(views.Clone(&b.view), func(suggestions []Suggestion) { b.takeAdvice(a, suggestions) })
		}
	}
}

func (b *Board) takeAdvice(a *advice, suggestions []Suggestion) {
	if a != b.advice {
		return // the turn has passed
	}
	a.suggestions, a.open, a.asked = suggestions, a.open && suggestions != nil, suggestions != nil
	for _, suggestion := range suggestions {
		a.reasons = append(a.reasons, narrate.Narrator{View: &b.view}.Reason(suggestion.Gestures, suggestion.Spells))
	}
}

// follow makes a suggestion the plan, which the player can still change.
func (b *Board) follow(s *widget.GUI, i int) {
	if a := b.advice; b.advising() && i < len(a.suggestions) {
		b.plan.Adopt(a.suggestions[i].Gestures, a.suggestions[i].Spells)
		a.open, b.back, b.aiming = false, 0, ""
		b.picked()
		s.ClearFocus() // so that Enter ends the turn
	}
}

// buildAdvice floats the hint above the player's own lane, so that he sees his hands as he reads it.
func (b *Board) buildAdvice(s *widget.GUI) {
	const head, pitch, pad = 38, 44, 6
	a, lane := b.advice, b.layout.Lanes[len(b.layout.Lanes)-1].Rect
	box := scene.Rect{W: 620, H: head + pitch*float64(max(1, len(a.suggestions))) + pad}
	box.X, box.Y = lane.Right()-box.W, lane.Y-box.H-6
	box = box.Within(s.Bounds.Inset(8, 8))
	widget.DrawPopup(s, box)
	s.AddZone(widget.Zone{Rect: box, BlocksPointer: true})
	title := box.CutTop(head).Inset(16, 4).Add(0, 2)
	title.CutLeft(s.Text(title, "The archmage would play", scene.Caps.At(16), s.Colours.Accent, widget.Left))
	s.Text(title, "Click or type a number · H to close", scene.Regular.At(12), s.Colours.Quiet, widget.Right)
	if a.suggestions == nil {
		s.Text(box.CutTop(pitch).Inset(16, 0), "Thinking…", scene.Regular.At(15), s.Colours.Quiet, widget.Left)
	}
	for i, suggestion := range a.suggestions {
		id, r := widget.ID{Name: "suggestion", N: i}, box.CutTop(pitch).Inset(pad, 0)
		s.AddZone(widget.Zone{ID: id, Rect: r, TabOrder: tabCommit, Click: func() { b.follow(s, i) }})
		if s.Hovered(id) {
			s.Fill(r, 8, s.Colours.Highlight)
		}
		b.buildSuggestion(s, r.Inset(10, 0), i, suggestion)
	}
}

func (b *Board) buildSuggestion(s *widget.GUI, r scene.Rect, i int, suggestion Suggestion) {
	s.Text(r.CutLeft(18), fmt.Sprint(i+1), scene.Bold.At(13), s.Colours.Quiet, widget.Left)
	made, _ := b.plan.Binding().Apply(suggestion.Gestures)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		gameui.DrawTile(s, r.CutLeft(40).Centre().Square(36), made.Of(hand), hand)
	}
	share := r.CutLeft(62).Inset(9, 7)
	bar := share.CutBottom(4)
	often := fmt.Sprintf("%.0f%%", 100*suggestion.Share)
	if suggestion.Share == 0 { // the archmage drops what it would play less often than that
		often = "<5%"
	}
	s.Text(share, often, scene.Bold.At(15), s.Colours.Text, widget.Left)
	widget.DrawProgressBar(s, bar, suggestion.Share)
	const size = 14
	lines := gameui.WrapPhrase(s, b.advice.reasons[i], size, r.W)
	if len(lines) > 2 {
		lines = lines[:2]
		gameui.AddPhraseTooltip(s, r, b.advice.reasons[i])
	}
	r = r.Centre().Around(r.W, float64(len(lines))*size*widget.LineHeight)
	widget.DrawLines(s, &r, lines, size, s.Colours.Text, widget.Left)
}
