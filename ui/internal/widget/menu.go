package widget

import (
	"slices"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A Menu is a popup list. The gesture selector is one, and all behave alike:
// press, drag and release; or click and click; or the keyboard.
type Menu struct {
	Title string
	Rows  []MenuRow
	Width float64
	// Beside puts it next to its control, and not above or below.
	Beside bool

	owner        ID
	anchor, rect scene.Rect
	rowHeight    float64
	// first is the row at the top, and shown how many fit.
	first, shown int
	// lit is the row that would be chosen, or -1.
	lit int
	// held says that the mouse button is down. opening says that this is the
	// press that opened the menu, and strayed that it has left the control.
	held, opening, strayed bool
}

// A MenuRow is one line of a menu. One that has no Choose is a heading.
type MenuRow struct {
	// Key, unless it is 0, chooses the row when typed.
	Key rune
	// Current marks what is chosen now.
	Current bool
	// Suggested marks what a lesson would have chosen.
	Suggested bool
	Draw      func(r scene.Rect)
	Choose    func()
}

const (
	menuHead = 38
	menuPad  = 6
)

func (m *Menu) open(owner ID, byMouse bool) {
	m.owner, m.held, m.opening, m.lit = owner, byMouse, byMouse, -1
	if !byMouse {
		if m.lit = slices.IndexFunc(m.Rows, func(r MenuRow) bool { return r.Current }); m.lit < 0 {
			m.move(1)
		}
	}
}

// place puts the menu by its control and inside the window.
func (m *Menu) place(s *GUI, anchor scene.Rect) {
	room := s.Bounds.Inset(8, 8)
	height := room.H
	if m.rowHeight = 42; !m.Beside {
		m.rowHeight, height = 32, max(anchor.Y-room.Y, room.Bottom()-anchor.Bottom())-8
	}
	fresh := m.shown == 0
	m.shown = max(1, min(len(m.Rows), int((height-menuHead-menuPad)/m.rowHeight)))
	m.anchor, m.rect = anchor, scene.Rect{W: m.Width, H: menuHead + float64(m.shown)*m.rowHeight + menuPad}
	if m.Beside {
		if m.rect.X, m.rect.Y = anchor.Right()+8, anchor.Bottom()+24-m.rect.H; m.rect.Right() > room.Right() {
			m.rect.X = anchor.X - 8 - m.Width
		}
		m.rect = m.rect.Within(room)
	} else {
		m.rect = PlaceNear(s, anchor, m.rect.W, m.rect.H)
	}
	if m.scroll(0); fresh {
		m.reveal()
	}
}

// RowRect returns where a row is. It is empty for one that is scrolled out of sight.
func (m *Menu) RowRect(i int) scene.Rect {
	if i < m.first || i >= m.first+m.shown {
		return scene.Rect{}
	}
	return scene.Rect{X: m.rect.X + menuPad, Y: m.rect.Y + menuHead + float64(i-m.first)*m.rowHeight, W: m.rect.W - 2*menuPad, H: m.rowHeight}
}

func (m *Menu) rowAt(p scene.Point) int {
	for i, row := range m.Rows {
		if row.Choose != nil && m.RowRect(i).Contains(p) {
			return i
		}
	}
	return -1
}

// handle returns what was chosen, if anything, and whether the menu closes.
func (m *Menu) handle(e input.Event) (chosen func(), closed bool) {
	switch e.Kind {
	case input.Escape, input.RightPress, input.Blur:
		return nil, true
	case input.Move:
		m.lit, m.strayed = m.rowAt(e.At), m.strayed || !m.anchor.Contains(e.At)
	case input.Wheel:
		m.scroll(-Notches(e.WheelDelta))
		m.lit = m.rowAt(e.At)
	case input.Press:
		m.held, m.opening = true, false
		return nil, !m.rect.Contains(e.At)
	case input.Release:
		return m.release(e.At)
	default:
		return m.key(e)
	}
	return nil, false
}

func (m *Menu) release(at scene.Point) (chosen func(), closed bool) {
	wasHeld := m.held
	m.held = false
	switch row := m.rowAt(at); {
	case !wasHeld, m.opening && !m.strayed && m.anchor.Contains(at):
		return nil, false
	case row >= 0:
		return m.Rows[row].Choose, true
	default:
		return nil, m.opening || !m.rect.Contains(at)
	}
}

func (m *Menu) key(e input.Event) (chosen func(), closed bool) {
	switch e.Kind {
	case input.Down, input.Tab:
		m.move(1)
	case input.Up, input.BackTab:
		m.move(-1)
	case input.Enter, input.Char:
		row := slices.IndexFunc(m.Rows, func(r MenuRow) bool { return r.Key != 0 && r.Key == e.Key })
		if e.Kind == input.Enter || e.Char == ' ' {
			row = m.lit
		}
		if row >= 0 {
			return m.Rows[row].Choose, true
		}
	default:
	}
	m.reveal()
	return nil, false
}

// move lights the next or the previous row that can be chosen, wrapping round.
func (m *Menu) move(by int) {
	at := m.lit
	if at < 0 && by < 0 {
		at = 0
	}
	for range m.Rows {
		if at = (at + by + len(m.Rows)) % len(m.Rows); m.Rows[at].Choose != nil {
			m.lit = at
			return
		}
	}
}

func (m *Menu) scroll(by int) { m.first = max(0, min(m.first+by, len(m.Rows)-m.shown)) }

func (m *Menu) reveal() {
	if m.lit >= 0 {
		m.first = max(m.lit-m.shown+1, min(m.first, m.lit-1), 0)
	}
}

func (m *Menu) draw(s *GUI) {
	DrawPopup(s, m.rect)
	head := scene.Rect{X: m.rect.X + 16, Y: m.rect.Y + 6, W: m.rect.W - 32, H: menuHead - 8}
	head.CutLeft(s.Text(head, m.Title, scene.Caps.At(16), s.Colours.Accent, Left) + 16)
	hint := "Click or type · Esc to cancel"
	if m.held {
		hint = "Release to choose · Esc to cancel"
	}
	if s.Width(hint, scene.Regular.At(12)) <= head.W {
		s.Text(head, hint, scene.Regular.At(12), s.Colours.Quiet, Right)
	}
	for i := m.first; i < m.first+m.shown; i++ {
		r := m.RowRect(i)
		if i == m.lit {
			s.Fill(r, 8, s.Colours.Highlight)
		}
		if m.Rows[i].Current {
			s.Fill(scene.Rect{X: r.X, Y: r.Y + 8, W: 3, H: r.H - 16}, 1.5, s.Colours.Accent)
		}
		if m.Rows[i].Suggested {
			s.Outline(r, 8, 2, s.Colours.Good)
		}
		m.Rows[i].Draw(r.Inset(10, 0))
	}
	track := scene.Rect{X: m.rect.Right() - 7, Y: m.rect.Y + menuHead, W: 4, H: float64(m.shown) * m.rowHeight}
	DrawScrollbar(s, track, float64(m.first), float64(m.shown), float64(len(m.Rows)))
}
