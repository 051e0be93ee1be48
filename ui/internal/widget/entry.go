package widget

import (
	"slices"
	"strings"
	"unicode"

	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// An TextField is one line of text that the player edits.
type TextField struct {
	ID ID
	// Placeholder shows while it is empty.
	Placeholder string
	// MaxLength is how many characters it takes. TabOrder is as in Button.
	MaxLength, TabOrder int
	// Secret shows dots for its characters, and Selected lets whatever is typed replace them all.
	Secret, Selected bool

	runes []rune
	caret int
}

// NewTextField returns one that holds some text already.
func NewTextField(name, text, placeholder string, most int) TextField {
	e := TextField{ID: ID{Name: name}, Placeholder: placeholder, MaxLength: most}
	e.SetText(text)
	return e
}

// Text returns what it holds.
func (e *TextField) Text() string { return string(e.runes) }

// SetText replaces what it holds.
func (e *TextField) SetText(text string) {
	e.runes = []rune(text)
	e.caret = len(e.runes)
}

// Key edits the text, and reports whether the key was one for editing.
func (e *TextField) Key(event input.Event) bool {
	if e.Selected && slices.Contains([]input.Kind{input.Char, input.Pasted, input.Backspace, input.Delete}, event.Kind) {
		e.SetText("")
	}
	switch event.Kind {
	case input.Char:
		e.insert(string(event.Char))
	case input.Pasted:
		e.insert(safetext.Line(event.Text))
	case input.Backspace:
		e.remove(e.caret - 1)
	case input.Delete:
		e.remove(e.caret)
	case input.Left:
		e.caret = max(0, e.caret-1)
	case input.Right:
		e.caret = min(len(e.runes), e.caret+1)
	case input.Home:
		e.caret = 0
	case input.End, input.SelectAll:
		e.caret = len(e.runes)
	default:
		return false
	}
	e.Selected = event.Kind == input.SelectAll
	return true
}

func (e *TextField) insert(text string) {
	for _, r := range text {
		if len(e.runes) < e.MaxLength && unicode.IsGraphic(r) {
			e.runes = slices.Insert(e.runes, e.caret, r)
			e.caret++
		}
	}
}

func (e *TextField) remove(at int) {
	if at >= 0 && at < len(e.runes) {
		e.runes, e.caret = slices.Delete(e.runes, at, at+1), at
	}
}

// DrawTextField draws an entry. Enter is left to the screen.
func DrawTextField(s *GUI, r scene.Rect, e *TextField) {
	s.AddZone(Zone{ID: e.ID, Rect: r, TabOrder: max(1, e.TabOrder), Key: e.Key, Editable: true, Click: func() {
		e.Selected = e.Selected && !s.HasFocus(e.ID)
		s.Focus(e.ID)
	}})
	s.Fill(r, 8, HoverColour(s, e.ID, s.Colours.Background))
	s.Outline(r, 8, 1, s.Colours.Edge)
	inner, font, shown := r.Inset(12, 0), scene.Regular.At(15), e.runes
	if len(shown) == 0 {
		s.Text(inner.Inset(3, 0), e.Placeholder, font, s.Colours.Quiet, Left)
	} else if e.Secret {
		shown = []rune(strings.Repeat("•", len(shown)))
	}
	// Long text slides left, to keep the caret in sight.
	caret := s.Width(string(shown[:e.caret]), font)
	line := scene.Rect{X: inner.X - max(0, caret-inner.W), Y: r.Y, W: s.Width(string(shown), font), H: r.H}
	s.Clipped(inner.Inset(-2, 0), func() {
		if e.Selected && s.HasFocus(e.ID) {
			s.Fill(line.Centre().Around(line.W, 20), 2, s.Colours.Highlight)
		}
		s.Text(line, string(shown), font, s.Colours.Text, Left)
		if s.HasFocus(e.ID) {
			s.Fill(scene.Point{X: line.X + caret, Y: r.Centre().Y}.Around(1.5, 18), 0, s.Colours.Accent)
		}
	})
}

// Editing reports whether an entry has the keyboard.
func (s *GUI) Editing() bool {
	z := s.focused()
	return z != nil && z.Editable && s.menu == nil
}
