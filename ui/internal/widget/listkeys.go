package widget

import "spellcast/ui/internal/input"

// RowAfterKey returns the row of a list that Up, Down, Page Up, Page Down, Home or End selects, given the selected row,
// the number of rows in sight and the number of all rows. It reports false for any other event.
func RowAfterKey(event input.Event, selected, visible, total int) (row int, ok bool) {
	switch event.Kind {
	case input.Up:
		row = selected - 1
	case input.Down:
		row = selected + 1
	case input.PageUp:
		row = selected - visible
	case input.PageDown:
		row = selected + visible
	case input.Home:
		row = 0
	case input.End:
		row = total - 1
	default:
		return selected, false
	}
	return max(0, min(row, total-1)), true
}
