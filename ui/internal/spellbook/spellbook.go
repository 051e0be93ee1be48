// Package spellbook is the screen that lists every spell.
package spellbook

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const rowHeight = 64

// A Book is the spellbook, open.
type Book struct {
	// view and pins are nil outside a duel.
	view  *duel.View
	pins  *spells.Pair
	close func()

	search widget.TextField
	order  order
	// first is the row at the top, shown how many fit, and lit the one that the keyboard is on.
	first, shown, lit int
}

// New returns a book. Given a view, it shows how far its owner's hands have come, and lets him pin spells.
func New(view *duel.View, pins *spells.Pair, done func()) *Book {
	b := &Book{close: done, search: widget.TextField{ID: widget.ID{Name: "search"}, Placeholder: "Name, effect or gestures", MaxLength: 40}}
	if view != nil && view.You != duel.Nobody {
		b.view, b.pins = view, pins
	}
	return b
}

// Build implements [widget.Screen].
func (b *Book) Build(s *widget.GUI) {
	widget.DimBackground(s)
	box := s.Bounds.Centre().Around(min(1080, s.Bounds.W-16), min(900, s.Bounds.H-min(48, s.Bounds.H-464)))
	widget.DrawPopup(s, box)
	r := box.Inset(18, 14)

	head := r.CutTop(36)
	s.Text(head.CutLeft(150), "Spellbook", scene.Caps.At(26), s.Colours.Accent, widget.Left)
	closer := head.CutRight(76)
	head.CutRight(18)
	sorts := head.CutRight(290)
	s.Text(head.CutRight(66).Inset(8, 0), "Sort by", scene.Regular.At(13), s.Colours.Quiet, widget.Right)
	s.FocusFirst(b.search.ID)
	widget.DrawTextField(s, head, &b.search)
	s.Find(b.search.ID).Key = b.searchKey
	widget.DrawChoices(s, sorts, "order", []string{"Name", "Gestures", "Final gestures"}, int(b.order), func(i int) { b.order, b.first, b.lit = order(i), 0, 0 })
	widget.DrawButton(s, closer, widget.Button{Label: "Close", Click: b.close})
	r.CutTop(10)

	help := "A doubled tile needs both hands.  ↑ ↓ move  ·  Esc closes"
	if b.pins != nil {
		help = "A doubled tile needs both hands. A pinned spell shows its next gesture on that hand's slot.  ↑ ↓ move  ·  ← → pin  ·  Esc closes"
	}
	s.Text(r.CutBottom(18).Add(0, 5), help, scene.Regular.At(12), s.Colours.Quiet, widget.Left)
	b.buildList(s, r)
}

func (b *Book) buildList(s *widget.GUI, r scene.Rect) {
	spells := list(b.search.Text(), b.order)
	b.shown = int(r.H / rowHeight)
	b.first, b.lit = max(0, min(b.first, len(spells)-b.shown)), max(0, min(b.lit, len(spells)-1))
	s.AddZone(widget.Zone{Rect: r, Wheel: func(turn float64) { b.first -= widget.Notches(turn) }})
	widget.DrawScrollbar(s, scene.Rect{X: r.Right() + 7, Y: r.Y, W: 4, H: r.H}, float64(b.first), float64(b.shown), float64(len(spells)))
	if len(spells) == 0 {
		s.Text(r, "No spell matches that.", scene.Regular.At(16), s.Colours.Quiet, widget.Centre)
	}
	pitch := float64(int(r.H) / b.shown)
	for i := b.first; i < min(len(spells), b.first+b.shown); i++ {
		row, ground := r.CutTop(pitch).Inset(0, 2), s.Colours.Panel
		if s.Fill(row, 9, ground); i == b.lit && !s.UsingMouse() {
			s.Outline(row, 9, 1, s.Colours.Accent)
		}
		b.buildRow(s, row.Inset(12, 0), spells[i])
	}
}

func (b *Book) buildRow(s *widget.GUI, r scene.Rect, spell duel.Spell) {
	s.Picture(narrate.SpellPicture(spell), r.CutLeft(48).Centre().Add(-4, 0).Square(40), scene.White)
	left := r.CutLeft(254).Inset(0, (r.H-56)/2)
	s.Text(left.CutTop(22), spells.Name(spell), scene.Bold.At(15), s.Colours.Text, widget.Left)
	for i, way := range hands.Sequences(spell) {
		if i > 0 {
			s.Text(left.CutLeft(26), "or", scene.Regular.At(12), s.Colours.Quiet, widget.Centre)
		}
		gameui.DrawSteps(s, left.CutLeft(gameui.StepsWidth(len(way), 28)), 28, way, 0, s.Colours.Panel)
	}
	if b.view != nil {
		pins := r.CutRight(170).Inset(0, (r.H-44)/2)
		r.CutRight(10)
		for hand := duel.Left; hand <= duel.Right; hand++ {
			b.buildPin(s, pins.Column(int(hand-duel.Left), 2, 6), spell, hand)
		}
	}
	lore, size := narrate.HelpFor(spell), 13.0
	wrap := func(text string) []widget.RichText { return gameui.WrapPhrase(s, narrate.Text(text), size, r.W) }
	if len(wrap(lore.Effect))+len(wrap("Stopped by: "+lore.StoppedBy)) > 3 {
		size = 11
	}
	does, stops := wrap(lore.Effect), wrap("Stopped by: "+lore.StoppedBy)
	r.CutTop((r.H - float64(len(does)+len(stops))*size*widget.LineHeight) / 2)
	widget.DrawLines(s, &r, does, size, s.Colours.Text, widget.Left)
	widget.DrawLines(s, &r, stops, size, s.Colours.Quiet, widget.Left)
}

// buildPin shows how far a hand has come with a spell, on the button that pins it.
func (b *Book) buildPin(s *widget.GUI, r scene.Rect, spell duel.Spell, hand duel.Hand) {
	id, pinned := widget.ID{Name: "pin " + hand.String(), N: int(spell)}, b.pins.Of(hand) == spell
	p, _ := hands.StateOf(b.view, b.view.You).Progress(hand, spell)
	s.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { b.pin(spell, hand) }})
	s.Fill(r, 8, widget.HoverColour(s, id, s.Colours.Field))
	label, ink := "Pin "+hand.String(), s.Colours.Quiet
	if pinned {
		s.Outline(r, 8, 2, s.Colours.Accent)
		label, ink = "Pinned", s.Colours.Accent
	}
	inner := r.Inset(8, 5)
	s.Text(inner.CutTop(16), label, scene.Regular.At(12), ink, widget.Centre)
	count, done := fmt.Sprintf("%d/%d", p.Made, len(p.Steps)), s.Colours.Good
	if p.Made == 0 {
		done = s.Colours.Quiet
	}
	s.Text(inner.CutRight(24), count, scene.Bold.At(11), done, widget.Right)
	for i := range p.Steps {
		if i == p.Made {
			done = s.Colours.Outline
		}
		s.Fill(inner.Inset(0, 6).Column(i, len(p.Steps), 1), 1, done)
	}
}

// pin pins a spell to a hand, or unpins it.
func (b *Book) pin(spell duel.Spell, hand duel.Hand) {
	if b.pins.Of(hand) == spell {
		spell = duel.NoSpell
	}
	*b.pins = b.pins.With(hand, spell)
}

// searchKey leaves the arrows to the list.
func (b *Book) searchKey(e input.Event) bool {
	if !slices.Contains([]input.Kind{input.Char, input.Backspace, input.Pasted, input.SelectAll}, e.Kind) {
		return false
	}
	b.first, b.lit = 0, 0
	return b.search.Key(e)
}

// Key implements [widget.Screen].
func (b *Book) Key(s *widget.GUI, e input.Event) bool {
	spells := list(b.search.Text(), b.order)
	moves := map[input.Kind]int{input.Up: -1, input.Down: 1, input.PageUp: -b.shown, input.PageDown: b.shown, input.Home: -len(spells), input.End: len(spells)}
	switch by, moving := moves[e.Kind]; {
	case moving:
		b.lit = max(0, min(b.lit+by, len(spells)-1))
		b.first = max(b.lit-b.shown+1, min(b.first, b.lit))
	case e.Kind == input.Escape:
		b.close()
	case slices.Contains([]input.Kind{input.Left, input.Right}, e.Kind) && b.pins != nil && len(spells) > 0:
		b.pin(spells[b.lit], duel.Left+duel.Hand(e.Kind-input.Left))
	case b.searchKey(e):
		s.Focus(b.search.ID)
	default:
		return false
	}
	return true
}
