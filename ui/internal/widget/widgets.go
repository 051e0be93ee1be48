package widget

import (
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
)

// DrawPanel draws the ground of one part of a screen.
func DrawPanel(s *GUI, r scene.Rect) {
	s.Fill(r, 12, s.Colours.Panel)
	s.Outline(r, 12, 1, s.Colours.Edge)
}

// DrawPopup draws the ground of something that floats above the screen.
func DrawPopup(s *GUI, r scene.Rect) {
	s.Fill(r.Inset(-3, -2).Add(0, 5), 15, scene.Fade(s.Colours.Shadow, 0.55))
	s.Fill(r, 12, s.Colours.Popup)
	s.Outline(r, 12, 1, s.Colours.Outline)
}

// DrawDialog veils the screen, draws a titled box of that size in the middle, and returns the room inside it.
func DrawDialog(s *GUI, title string, w, h float64) scene.Rect {
	DimBackground(s)
	box := s.Bounds.Centre().Around(min(w, s.Bounds.W-16), min(h, s.Bounds.H-16))
	DrawPopup(s, box)
	inner := box.Inset(28, 20)
	s.Text(inner.CutTop(36), title, scene.Caps.At(26), s.Colours.Accent, Left)
	inner.CutTop(10)
	return inner
}

// PlaceNear returns a rectangle of that size below or above an anchor, or else beside it, and inside the window.
func PlaceNear(s *GUI, anchor scene.Rect, w, h float64) scene.Rect {
	const gap = 8
	room := s.Bounds.Inset(gap, gap)
	r := scene.Rect{X: anchor.Centre().X - w/2, Y: anchor.Bottom() + gap, W: w, H: h}
	switch {
	case r.Bottom() <= room.Bottom():
	case anchor.Y-gap-h >= room.Y:
		r.Y = anchor.Y - gap - h
	case anchor.Right()+gap+w <= room.Right():
		r.X = anchor.Right() + gap
	default:
		r.X = anchor.X - gap - w
	}
	return r.Within(room)
}

// A Button is a control with a label. One with neither Click nor Menu is drawn dim.
type Button struct {
	ID    ID
	Label string
	// Primary marks the one that the player most likely wants, and Chosen the current one of a row of choices.
	Primary, Chosen bool
	Click           func()
	Menu            func() *Menu
	// TabOrder is as in Zone, but 0 means 1.
	TabOrder int
}

// DrawButton draws a button.
func DrawButton(s *GUI, r scene.Rect, b Button) {
	if b.ID == (ID{}) {
		b.ID = ID{Name: b.Label}
	}
	ground, edge, ink, font := s.Colours.Panel, s.Colours.Edge, s.Colours.Text, scene.Regular.At(14)
	if b.Primary {
		font = scene.Bold.At(min(18, math.Round(r.H*0.42)))
	} else if r.H >= 44 {
		font.Size = 16
	}
	switch zone := (Zone{ID: b.ID, Rect: r, Click: b.Click, Menu: b.Menu, TabOrder: max(1, b.TabOrder)}); {
	case !zone.acts():
		ground, ink = s.Colours.Edge, s.Colours.Quiet
	case b.Primary:
		ground, edge, ink = s.Colours.Accent, s.Colours.Accent, s.Colours.OnAccent
		s.AddZone(zone)
	case b.Chosen:
		ground, edge, font.Face = s.Colours.Highlight, s.Colours.Accent, scene.Bold
		fallthrough
	default:
		s.AddZone(zone)
	}
	s.Fill(r, 9, HoverColour(s, b.ID, ground))
	s.Outline(r, 9, 1, edge)
	s.Text(r.Inset(6, 0), b.Label, ShrinkToFit(s, b.Label, font, r.W-12, 11), ink, Centre)
}

// HoverColour returns a control's ground colour, lightened while it is hot.
func HoverColour(s *GUI, id ID, ground color.NRGBA) color.NRGBA {
	if s.Hovered(id) {
		return scene.Mix(ground, s.Colours.Text, 0.09)
	}
	return ground
}

// DrawChoices draws a row of buttons of which one is chosen.
func DrawChoices(s *GUI, r scene.Rect, name string, labels []string, chosen int, choose func(int)) {
	for i, label := range labels {
		DrawButton(s, r.Column(i, len(labels), 6), Button{ID: ID{name, i}, Label: label, Chosen: i == chosen, Click: func() { choose(i) }})
	}
}

// NewListMenu returns a menu of plain labels. Current is the index of the one that is chosen now, or -1.
func NewListMenu(s *GUI, title string, width float64, labels []string, current int, choose func(int)) *Menu {
	m := &Menu{Title: title, Width: width}
	for i, label := range labels {
		m.Rows = append(m.Rows, MenuRow{Current: i == current, Choose: func() { choose(i) }, Draw: func(r scene.Rect) {
			s.Text(r, label, scene.Regular.At(15), s.Colours.Text, Left)
		}})
	}
	return m
}

// DrawDropdown draws a control that shows one of some labels, and opens a menu of them all.
func DrawDropdown(s *GUI, r scene.Rect, id ID, title string, labels []string, chosen int, choose func(int)) {
	s.AddZone(Zone{ID: id, Rect: r, TabOrder: 1, Menu: func() *Menu { return NewListMenu(s, title, max(r.W, 200), labels, chosen, choose) }})
	s.Fill(r, 8, HoverColour(s, id, s.Colours.Panel))
	s.Outline(r, 8, 1, s.Colours.Edge)
	inner := r.Inset(12, 0)
	DrawChevron(s, inner.CutRight(14).Centre().Add(2, 0))
	s.Text(inner, labels[chosen], ShrinkToFit(s, labels[chosen], scene.Regular.At(14), inner.W, 11), s.Colours.Text, Left)
}

// NewButtonMenu returns a menu of buttons.
func NewButtonMenu(s *GUI, title string, width float64, buttons []Button) *Menu {
	var labels []string
	for _, b := range buttons {
		labels = append(labels, b.Label)
	}
	return NewListMenu(s, title, width, labels, -1, func(i int) { buttons[i].Click() })
}

// DrawProgressBar draws a thin bar of which a share, from 0 to 1, is filled.
func DrawProgressBar(s *GUI, r scene.Rect, share float64) {
	s.Fill(r, r.H/2, s.Colours.Edge)
	if r.W = math.Round(r.W * share); r.W >= r.H {
		s.Fill(r, r.H/2, s.Colours.Accent)
	}
}

// DrawCheckMark draws the sign of something that is done.
func DrawCheckMark(s *GUI, r scene.Rect) {
	at, side := r.Centre(), r.H
	s.Shape(scene.Disc, r, s.Colours.Good)
	s.Line(side/8, s.Colours.OnAccent, at.Add(-side*0.22, 0), at.Add(-side*0.05, side*0.18), at.Add(side*0.23, -side*0.17))
}

// DrawScrollbar shows which part of a total is in sight, unless all of it is.
func DrawScrollbar(s *GUI, track scene.Rect, offset, shown, total float64) {
	if shown < total {
		length := max(20, track.H*shown/total)
		track.Y, track.H = track.Y+(track.H-length)*offset/(total-shown), length
		s.Fill(track, track.W/2, s.Colours.Outline)
	}
}

// DrawChevron draws the sign of a control that opens a menu.
func DrawChevron(s *GUI, at scene.Point) {
	s.Line(2, s.Colours.Quiet, at.Add(-5, -2.5), at.Add(0, 3), at.Add(5, -2.5))
}

// Notches rounds a turn of the wheel away from zero, so that a touchpad's smallest counts.
func Notches(turn float64) int { return int(math.Copysign(math.Ceil(math.Abs(turn)), turn)) }
