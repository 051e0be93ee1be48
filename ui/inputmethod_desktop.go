//go:build !js

package ui

import (
	"image"
	"runtime"
	"time"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// resetDelay is how long after a key the input method is left alone. If Xlib sends a request while the input method is
// still answering a key, it holds back its own reply, for which an input method such as uim then waits for ever.
const resetDelay = 80 * time.Millisecond

// An inputMethod connects the text field that has the keyboard to the system's input method, with which Chinese,
// Japanese and Korean are typed. While it is open, ordinary typing arrives through it too.
type inputMethod struct {
	composer textinput.Composer
	// field is the text field that has the keyboard, or zero.
	field widget.ID
	// bounds is where that field is, in pixels. The input method lists its candidates next to it. The caret would
	// be closer, but a session cannot be told that it has moved.
	bounds image.Rectangle
	// isOpen is true while the composer is to have a session.
	isOpen bool
	// needsReset is true while the input method may hold a composition that belongs to no text field.
	needsReset bool
	lastKeyAt  time.Time
	// hasFailed is true once the composer has returned an error. Text then comes from the keyboard alone.
	hasFailed bool

	// composition is the text that the user has not confirmed yet.
	composition input.Composition
	// pending is the edit that the next call of poll will return.
	pending textEdit
	// lastCommit is the text that the input method may replace, as the accent menu of macOS does.
	lastCommit string
}

// A textEdit erases some characters before the caret, and then inserts text.
type textEdit struct {
	erased int
	text   []rune
}

func newInputMethod() *inputMethod {
	m := &inputMethod{}
	m.composer.OnNewSession = func() *textinput.SessionOptions {
		return &textinput.SessionOptions{CaretBounds: m.bounds, TextBeforeCaret: m.lastCommit}
	}
	m.composer.OnComposition = func(c *textinput.Composition) {
		m.composition.Text = c.Text()
		m.composition.SelectionStart, m.composition.SelectionEnd = c.SelectionRangeInBytes()
	}
	m.composer.OnCommit = m.addCommit
	return m
}

// addCommit adds text that the input method has finished to the pending edit.
func (m *inputMethod) addCommit(commit *textinput.Commit) {
	kept, _ := commit.SurroundingText()
	replaced := utf8.RuneCountInString(m.lastCommit) - utf8.RuneCountInString(kept)
	fromPending := min(replaced, len(m.pending.text))
	m.pending.erased += replaced - fromPending
	m.pending.text = append(m.pending.text[:len(m.pending.text)-fromPending], []rune(commit.Text())...)
	m.lastCommit = commit.Text()
}

func (m *inputMethod) isEditing() bool { return m.field != widget.ID{} }

// poll returns what the user has finished typing in this tick, and the composition that the text field should show.
// If confirm is true, an unfinished composition counts as typed.
func (m *inputMethod) poll(confirm bool) (textEdit, input.Composition) {
	if len(inpututil.AppendJustPressedKeys(nil)) > 0 {
		m.lastKeyAt = time.Now()
	}
	if m.isOpen {
		m.updateComposer()
	}
	if confirm && m.composition.Text != "" {
		m.composer.Confirm()
		m.requestReset()
	}
	edit := m.pending
	m.pending = textEdit{}
	if m.needsReset || !m.isEditing() {
		return edit, input.Composition{}
	}
	return edit, m.composition
}

// follow says which text field has the keyboard, and where it is. The ID is zero if none has. It must be called at the
// end of every tick.
func (m *inputMethod) follow(field widget.ID, bounds image.Rectangle) {
	m.bounds = bounds
	if field != m.field {
		m.field = field
		m.requestReset()
	}
	if m.needsReset && time.Since(m.lastKeyAt) > resetDelay {
		m.reset()
	}
}

// requestReset has the input method forget its composition, as soon as the keyboard is quiet.
func (m *inputMethod) requestReset() {
	m.needsReset = true
	m.close()
}

// reset makes the input method forget its composition, and leaves it open if a text field needs it.
func (m *inputMethod) reset() {
	// Ebitengine clears the input method only when a session begins, and on X11 only if the last one was cancelled.
	m.updateComposer()
	m.composer.Cancel()
	m.lastCommit = ""
	m.updateComposer()
	m.isOpen = true
	m.needsReset = false
	m.pending = textEdit{}
	if !m.isEditing() {
		m.close()
	}
}

// close ends the session, which on Windows turns the input method off. It does nothing on macOS, where the session's
// view keeps the keyboard for good, so that without a session no text would arrive at all.
func (m *inputMethod) close() {
	if runtime.GOOS != "darwin" {
		m.composer.Cancel()
		m.isOpen = false
	}
}

// updateComposer begins a session if there is none, and runs the composer's callbacks.
func (m *inputMethod) updateComposer() {
	if m.hasFailed {
		return
	}
	// The composer also says whether it used the keys, but says so for plain letters too, which would cost a quick
	// typist the Enter after them.
	_, err := m.composer.Update()
	m.hasFailed = err != nil
}
