package screens

import (
	"fmt"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const rowHeight = 62

// A pager shows a long list a page at a time.
type pager struct{ page int }

// build puts its controls at the left of a footer's line, and returns which of n rows are to be drawn in the room.
func (p *pager) build(s *widget.GUI, room, line scene.Rect, n int) (first, end int) {
	each := max(1, int((room.H+6)/rowHeight))
	pages := max(1, (n+each-1)/each)
	p.page = max(0, min(p.page, pages-1))
	s.AddZone(widget.Zone{Rect: room, Wheel: func(turn float64) { p.page -= widget.Notches(turn) }})
	if pages > 1 {
		widget.DrawButton(s, line.CutLeft(56), widget.Button{Label: "←", Click: func() { p.page-- }, TabOrder: 3})
		s.Text(line.CutLeft(100), fmt.Sprint(p.page+1, " of ", pages), scene.Regular.At(14), s.Colours.Quiet, widget.Centre)
		widget.DrawButton(s, line.CutLeft(56), widget.Button{Label: "→", Click: func() { p.page++ }, TabOrder: 3})
	}
	return p.page * each, min(n, (p.page+1)*each)
}

func (p *pager) key(e input.Event) bool {
	by, ok := map[input.Kind]int{input.PageUp: -1, input.PageDown: 1}[e.Kind]
	p.page += by
	return ok
}

// listRow takes a row off the top of the room, draws its ground, and returns what is inside that.
func listRow(s *widget.GUI, room *scene.Rect) scene.Rect {
	return card(s, room.CutTop(rowHeight).Inset(0, 3)).Inset(12, 8)
}

func card(s *widget.GUI, r scene.Rect) scene.Rect {
	s.Fill(r, 9, s.Colours.Field)
	s.Outline(r, 9, 1, s.Colours.Edge)
	return r
}
