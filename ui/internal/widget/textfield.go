package widget

import (
	"slices"
	"unicode"

	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A TextField is one line of text that the user edits. A screen keeps it from one build to the next, and draws it
// with [DrawTextField].
type TextField struct {
	ID ID
	// Placeholder is shown while the field is empty.
	Placeholder string
	// MaxLength is the length, in characters, past which typing and pasting add nothing.
	MaxLength int
	// TabOrder is as in [Zone], except that 0 means 1.
	TabOrder int
	// Secret shows a dot in place of each character.
	Secret bool
	// Selected is true while all of the text is selected, so that the next edit replaces it.
	Selected bool

	runes []rune
	// caret is the index in runes at which the next character goes.
	caret int
}

// NewTextField returns a field that holds the given text. The name is that of its ID.
func NewTextField(name, text, placeholder string, maxLength int) TextField {
	field := TextField{ID: ID{Name: name}, Placeholder: placeholder, MaxLength: maxLength}
	field.SetText(text)
	return field
}

// Text returns the contents of the field.
func (f *TextField) Text() string { return string(f.runes) }

// SetText replaces the contents of the field, and moves the caret to the end.
func (f *TextField) SetText(text string) {
	f.runes = []rune(text)
	f.caret = len(f.runes)
}

// Key edits the text or moves the caret, and reports whether the event was one that does so.
func (f *TextField) Key(event input.Event) bool {
	if f.Selected && replacesSelection(event.Kind) {
		f.SetText("")
	}
	switch event.Kind {
	case input.Char:
		f.insert(string(event.Char))
	case input.Pasted:
		f.insert(safetext.Line(event.Text))
	case input.Edited:
		f.SetText("")
		f.insert(event.Text)
	case input.Backspace:
		f.removeAt(f.caret - 1)
	case input.Delete:
		f.removeAt(f.caret)
	case input.Left:
		f.moveCaretRight(-1)
	case input.Right:
		f.moveCaretRight(1)
	case input.Home:
		f.caret = 0
	case input.End, input.SelectAll:
		f.caret = len(f.runes)
	default:
		return false
	}
	f.Selected = event.Kind == input.SelectAll
	return true
}

func replacesSelection(kind input.Kind) bool {
	return kind == input.Char || kind == input.Pasted || kind == input.Backspace || kind == input.Delete
}

// moveCaretRight moves the caret by a number of characters. In right-to-left text, the right is the beginning.
func (f *TextField) moveCaretRight(step int) {
	if !f.Secret && StartsRightToLeft(f.Text()) {
		step = -step
	}
	f.caret = max(0, min(f.caret+step, len(f.runes)))
}

// insert adds the printable characters of text at the caret, as far as MaxLength allows. It keeps the invisible
// joiners too, without which Persian cannot be spelt.
func (f *TextField) insert(text string) {
	for _, char := range text {
		isText := unicode.IsGraphic(char) || unicode.Is(unicode.Join_Control, char)
		if isText && len(f.runes) < f.MaxLength {
			f.runes = slices.Insert(f.runes, f.caret, char)
			f.caret++
		}
	}
}

// removeAt deletes the character at an index, and moves the caret there. It does nothing if there is no such character.
func (f *TextField) removeAt(index int) {
	if index >= 0 && index < len(f.runes) {
		f.runes = slices.Delete(f.runes, index, index+1)
		f.caret = index
	}
}

// DrawTextField draws a text field and adds its zone. The field leaves Enter to the screen.
func DrawTextField(gui *GUI, r scene.Rect, field *TextField) {
	gui.AddZone(Zone{
		ID:       field.ID,
		Rect:     r,
		TabOrder: max(defaultTabOrder, field.TabOrder),
		Key:      field.Key,
		field:    field,
		Click: func() {
			if gui.HasFocus(field.ID) {
				field.Selected = false
			}
			gui.Focus(field.ID)
		},
	})
	DrawWell(gui, r, HoverColour(gui, field.ID, gui.Colours.Field))

	inner := r.Inset(12, 0)
	var composition input.Composition
	if gui.HasFocus(field.ID) {
		composition = gui.composition
	}
	content := newFieldContent(field, composition)
	if len(content.runes) == 0 {
		gui.Text(inner.Inset(3, 0), field.Placeholder, fieldFont, gui.Colours.Quiet, Left)
	}
	gui.Clipped(inner.Inset(-2, 0), func() { content.draw(gui, inner, gui.HasFocus(field.ID)) })
}
