package widget

import (
	"math"
	"slices"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A Menu is a popup list that a control opens. Every menu can be used in three ways: by pressing on the control,
// dragging to a row and releasing; by clicking on the control and then on a row; or with the keyboard.
type Menu struct {
	Title string
	Rows  []MenuRow
	Width float64
	// Beside puts the menu to one side of its control, not above or below it, and gives it taller rows.
	Beside bool

	// owner is the control that opened the menu.
	owner     ID
	ownerRect scene.Rect
	rect      scene.Rect
	rowHeight float64
	wheel     wheelAccumulator
	// firstVisible is the index of the row at the top.
	firstVisible int
	// visibleRows is how many rows fit. It is 0 until the menu is first laid out.
	visibleRows int
	// highlighted is the index of the row that Enter would choose, or noRow.
	highlighted int
	// buttonDown is true while the mouse button is held.
	buttonDown bool
	// isOpeningPress is true if the latest mouse press is the one that opened the menu.
	isOpeningPress bool
	// leftOwner is true once the pointer has moved off the control.
	leftOwner bool
}

// A MenuRow is one line of a menu.
type MenuRow struct {
	// Key, unless it is 0, is the [input.Event.Key] that chooses the row.
	Key rune
	// Current marks the row as the present choice.
	Current bool
	// Suggested outlines the row, to recommend it to the user.
	Suggested bool
	// Draw draws the contents of the row.
	Draw func(r scene.Rect)
	// Choose is called, after the menu closes, if the user chooses the row. It is nil for a heading.
	Choose func()
}

const (
	menuHeaderHeight    = 38
	menuPadding         = 6
	menuRowHeight       = 32
	besideMenuRowHeight = 42

	// noRow stands for no index in a menu's rows.
	noRow = -1
)

// NewListMenu returns a menu of plain labels, which calls choose with the index of the chosen one. The label at index
// current is marked as the present choice; -1 marks none.
func NewListMenu(gui *GUI, title string, width float64, labels []string, current int, choose func(int)) *Menu {
	menu := &Menu{Title: title, Width: width}
	for i, label := range labels {
		menu.Rows = append(menu.Rows, MenuRow{
			Current: i == current,
			Choose:  func() { choose(i) },
			Draw:    func(r scene.Rect) { gui.Text(r, label, scene.Regular.At(15), gui.Colours.Text, Left) },
		})
	}
	return menu
}

// NewButtonMenu returns a menu in which each row has the Label and the Click of one button.
func NewButtonMenu(gui *GUI, title string, width float64, buttons []Button) *Menu {
	var labels []string
	for _, button := range buttons {
		labels = append(labels, button.Label)
	}
	return NewListMenu(gui, title, width, labels, noRow, func(i int) { buttons[i].Click() })
}

// open prepares a new menu for use. A menu opened with the keyboard highlights its current row, or else its first.
func (m *Menu) open(owner ID, byMouse bool) {
	m.owner = owner
	m.buttonDown = byMouse
	m.isOpeningPress = byMouse
	if byMouse {
		m.highlighted = noRow
		return
	}
	m.highlighted = slices.IndexFunc(m.Rows, func(row MenuRow) bool { return row.Current })
	if m.highlighted == noRow {
		m.moveHighlight(1)
	}
}

// layOut sizes the menu, and places it next to its control and inside the room that menus have.
func (m *Menu) layOut(gui *GUI, ownerRect scene.Rect) {
	isFirstLayout := m.visibleRows == 0
	m.ownerRect = ownerRect
	room := menuRoom(gui)
	m.Width = min(m.Width, room.W)
	switch {
	case gui.IsPortrait() || gui.isTouch:
		m.placeForFinger(room)
	case m.Beside:
		// The rows get lower before any of them is scrolled out of sight.
		sharedHeight := math.Floor((room.H - menuHeaderHeight - menuPadding) / float64(len(m.Rows)))
		height := m.fitRows(max(menuRowHeight, min(besideMenuRowHeight, sharedHeight)), room.H)
		m.rect = scene.Rect{X: ownerRect.Right() + popupGap, Y: ownerRect.Bottom() + 24 - height, W: m.Width, H: height}
		if m.rect.Right() > room.Right() {
			m.rect.X = ownerRect.X - popupGap - m.Width
		}
		m.rect = m.rect.Within(room)
	default:
		above, below := ownerRect.Y-room.Y, room.Bottom()-ownerRect.Bottom()
		height := m.fitRows(menuRowHeight, min(room.H, max(above, below)-popupGap))
		m.rect = placeNear(room, ownerRect, m.Width, height)
	}
	m.scrollTo(m.firstVisible) // More rows may fit than before.
	if isFirstLayout {
		m.scrollToHighlight()
	}
}

// placeForFinger gives the menu rows that a finger can press. The menu goes above its control if it fits there, where
// the hand does not hide it, and otherwise below. If neither side has room, it covers the control rather than scroll.
func (m *Menu) placeForFinger(room scene.Rect) {
	height := m.fitRows(TouchTarget, room.H)
	m.rect = rectAbove(m.ownerRect, m.Width, height)
	if below := m.ownerRect.Bottom() + popupGap; m.rect.Y < room.Y && below+height <= room.Bottom() {
		m.rect.Y = below
	}
	m.rect = m.rect.Within(room)
}

// scrollsByDrag reports whether a finger that is now down would scroll the rows, rather than pick among them.
func (m *Menu) scrollsByDrag() bool { return !m.isOpeningPress && m.visibleRows < len(m.Rows) }

// scrollBy moves the rows down by a distance in points, a whole row at a time.
func (m *Menu) scrollBy(distance float64) {
	m.buttonDown = false
	m.highlighted = noRow
	m.scrollTo(m.firstVisible - m.wheel.add(m.rect, distance/m.rowHeight))
}

// menuRoom returns the part of the window that a menu may cover. That is below a zone that repels menus if the zone is
// a strip across the window, and otherwise to its left.
func menuRoom(gui *GUI) scene.Rect {
	room := gui.Bounds.Inset(popupGap, popupGap)
	for _, zone := range gui.zones {
		switch {
		case !zone.RepelsMenus:
		case zone.Rect.W > gui.Bounds.W/2:
			room.CutTop(zone.Rect.Bottom() + popupGap - room.Y)
		default:
			room.CutRight(room.Right() - zone.Rect.X + popupGap)
		}
	}
	return room
}

// fitRows shows as many rows as fit in maxHeight, but at least one, and returns the height of the menu.
func (m *Menu) fitRows(rowHeight, maxHeight float64) float64 {
	m.rowHeight = rowHeight
	fitting := int((maxHeight - menuHeaderHeight - menuPadding) / rowHeight)
	m.visibleRows = max(1, min(len(m.Rows), fitting))
	return menuHeaderHeight + float64(m.visibleRows)*rowHeight + menuPadding
}

// RowRect returns the rectangle of the row at index i. It is empty if the row is scrolled out of sight.
func (m *Menu) RowRect(i int) scene.Rect {
	if i < m.firstVisible || i >= m.firstVisible+m.visibleRows {
		return scene.Rect{}
	}
	return scene.Rect{
		X: m.rect.X + menuPadding,
		Y: m.rect.Y + menuHeaderHeight + float64(i-m.firstVisible)*m.rowHeight,
		W: m.rect.W - 2*menuPadding,
		H: m.rowHeight,
	}
}

// rowAt returns the index of the row at a point. It returns noRow if there is none, or if the row is a heading.
func (m *Menu) rowAt(point scene.Point) int {
	for i, row := range m.Rows {
		if row.Choose != nil && m.RowRect(i).Contains(point) {
			return i
		}
	}
	return noRow
}

// handle processes an event. It returns the Choose function of the chosen row, or nil if none was chosen, and
// whether the menu should close.
func (m *Menu) handle(event input.Event) (choose func(), shouldClose bool) {
	switch event.Kind {
	case input.Escape, input.RightPress, input.Blur:
		return nil, true
	case input.Move:
		m.highlighted = m.rowAt(event.At)
		if !m.ownerRect.Contains(event.At) {
			m.leftOwner = true
		}
		return nil, false
	case input.Wheel:
		notches := m.wheel.add(m.rect, event.WheelDelta)
		m.scrollTo(m.firstVisible - notches)
		m.highlighted = m.rowAt(event.At)
		return nil, false
	case input.Press:
		m.buttonDown = true
		m.isOpeningPress = false
		if event.IsTouch {
			m.highlighted = m.rowAt(event.At)
		}
		return nil, !m.rect.Contains(event.At)
	case input.Release:
		return m.handleRelease(event.At)
	default:
		return m.handleKey(event)
	}
}

// handleRelease processes the release of the mouse button at a point. Its results are those of handle.
func (m *Menu) handleRelease(point scene.Point) (choose func(), shouldClose bool) {
	if !m.buttonDown {
		return nil, false
	}
	m.buttonDown = false
	if m.isOpeningPress && !m.leftOwner && m.ownerRect.Contains(point) {
		return nil, false // This was a click on the control, so the menu stays open for a second click.
	}
	if row := m.rowAt(point); row != noRow {
		return m.Rows[row].Choose, true
	}
	// A drag that ends on no row cancels, but a click on the menu's title or on a heading does not.
	return nil, m.isOpeningPress || !m.rect.Contains(point)
}

// handleKey processes a keyboard event. Its results are those of handle.
func (m *Menu) handleKey(event input.Event) (choose func(), shouldClose bool) {
	switch event.Kind {
	case input.Down, input.Tab:
		m.moveHighlight(1)
	case input.Up, input.BackTab:
		m.moveHighlight(-1)
	case input.Enter, input.Char:
		if row := m.rowChosenBy(event); row != noRow {
			return m.Rows[row].Choose, true
		}
	default:
	}
	m.scrollToHighlight()
	return nil, false
}

// rowChosenBy returns the index of the row that Enter or a typed character chooses, or noRow.
func (m *Menu) rowChosenBy(event input.Event) int {
	if isActivation(event) {
		return m.highlighted
	}
	return slices.IndexFunc(m.Rows, func(row MenuRow) bool { return row.Key != 0 && row.Key == event.Key })
}

// moveHighlight highlights the next (step 1) or previous (step -1) row that is not a heading, wrapping round.
func (m *Menu) moveHighlight(step int) {
	row := m.highlighted
	for range m.Rows {
		row = cycleIndex(row, step, len(m.Rows))
		if m.Rows[row].Choose != nil {
			m.highlighted = row
			return
		}
	}
}

// scrollTo puts a row at the top, or as near to the top as the rows below it allow.
func (m *Menu) scrollTo(row int) { m.firstVisible = max(0, min(row, len(m.Rows)-m.visibleRows)) }

// scrollToHighlight scrolls as little as will show the highlighted row and the one above, which may be its heading.
func (m *Menu) scrollToHighlight() {
	if m.highlighted != noRow {
		m.firstVisible = max(0, m.highlighted-m.visibleRows+1, min(m.firstVisible, m.highlighted-1))
	}
}

// draw draws the popup with its header, its visible rows and a scrollbar.
func (m *Menu) draw(gui *GUI) {
	DrawPopup(gui, m.rect)
	m.drawHeader(gui)
	for i := m.firstVisible; i < m.firstVisible+m.visibleRows; i++ {
		m.drawRow(gui, i)
	}
	track := scene.Rect{
		X: m.rect.Right() - 7,
		Y: m.rect.Y + menuHeaderHeight,
		W: 4,
		H: float64(m.visibleRows) * m.rowHeight,
	}
	DrawScrollbar(gui, track, float64(m.firstVisible), float64(m.visibleRows), float64(len(m.Rows)))
}

// drawHeader draws the title and, if there is room beside it, how to use the menu.
func (m *Menu) drawHeader(gui *GUI) {
	header := scene.Rect{X: m.rect.X + 16, Y: m.rect.Y + 6, W: m.rect.W - 32, H: menuHeaderHeight - 8}
	titleWidth := gui.Text(header, m.Title, scene.Caps.At(16), gui.Colours.Accent, Left)
	header.CutLeft(titleWidth + 16)
	help := m.help(gui.isTouch)
	if font := scene.Regular.At(12); gui.Width(help, font) <= header.W {
		helpWidth := gui.Text(header, help, font, gui.Colours.Quiet, Right)
		header.CutRight(helpWidth + 8)
	}
	DrawRule(gui, header.Add(-6, 0), Left)
}

// help says how to use the menu.
func (m *Menu) help(isTouch bool) string {
	switch {
	case isTouch && m.buttonDown:
		return "Lift to choose"
	case isTouch:
		return "Tap outside to cancel"
	case m.buttonDown:
		return "Release to choose · Esc to cancel"
	default:
		return "Click or type · Esc to cancel"
	}
}

// drawRow draws the row at index i, over the signs that it is highlighted, current or suggested.
func (m *Menu) drawRow(gui *GUI, i int) {
	row, r := m.Rows[i], m.RowRect(i)
	if i == m.highlighted {
		gui.FillBox(r, ControlShape, gui.Colours.Highlight)
	}
	if row.Current {
		gui.Fill(scene.Rect{X: r.X, Y: r.Y + 8, W: 3, H: r.H - 16}, 1.5, gui.Colours.Accent)
	}
	if row.Suggested {
		gui.OutlineBox(r, ControlShape, 2, gui.Colours.Good)
	}
	row.Draw(r.Inset(10, 0))
}
