package kit

import (
	"slices"
	"unicode"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// An Entry is one line of text that the player edits.
type Entry struct {
	ID ID
	// Placeholder shows while it is empty.
	Placeholder string
	// Most is how many characters it takes.
	Most  int
	runes []rune
	caret int
}

// Text returns what it holds.
func (e *Entry) Text() string { return string(e.runes) }

// SetText replaces what it holds.
func (e *Entry) SetText(text string) {
	e.runes = []rune(text)
	e.caret = len(e.runes)
}

// Key edits the text, and reports whether the key was one for editing.
func (e *Entry) Key(event input.Event) bool {
	switch event.Kind {
	case input.Char:
		if len(e.runes) < e.Most && unicode.IsGraphic(event.Char) {
			e.runes = slices.Insert(e.runes, e.caret, event.Char)
			e.caret++
		}
	case input.Backspace:
		if e.caret > 0 {
			e.caret--
			e.runes = slices.Delete(e.runes, e.caret, e.caret+1)
		}
	case input.Left:
		e.caret = max(0, e.caret-1)
	case input.Right:
		e.caret = min(len(e.runes), e.caret+1)
	case input.Home:
		e.caret = 0
	case input.End:
		e.caret = len(e.runes)
	default:
		return false
	}
	return true
}

// Entry draws an entry. Enter is left to the screen.
func (s *Stage) Entry(r scene.Rect, e *Entry) {
	s.Zone(Zone{ID: e.ID, Rect: r, Tab: 1, Key: e.Key, Click: func() { s.Focus(e.ID) }})
	s.Fill(r, 8, s.Warm(e.ID, s.Colours.Background))
	s.Outline(r, 8, 1, s.Colours.Edge)
	inner, font := r.Inset(12, 0), scene.Regular.At(15)
	if len(e.runes) == 0 {
		s.Text(inner.Inset(3, 0), e.Placeholder, font, s.Colours.Quiet, Left)
	}
	// Long text slides left, to keep the caret in sight.
	caret := s.Width(string(e.runes[:e.caret]), font)
	line := scene.Rect{X: inner.X - max(0, caret-inner.W), Y: r.Y, W: s.Width(e.Text(), font), H: r.H}
	s.Clipped(inner.Inset(-2, 0), func() {
		s.Text(line, e.Text(), font, s.Colours.Text, Left)
		if s.HasFocus(e.ID) {
			s.Fill(scene.Point{X: line.X + caret, Y: r.Centre().Y}.Around(1.5, 18), 0, s.Colours.Accent)
		}
	})
}
