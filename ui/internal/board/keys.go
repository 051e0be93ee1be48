package board

import (
	"spellcast/duel"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// Key implements [widget.Screen].
func (b *Board) Key(gui *widget.GUI, event input.Event) bool {
	switch event.Kind {
	case input.Char:
		b.handleChar(gui, event.Key)
	case input.Enter:
		b.handleEnter(gui)
	case input.Escape:
		b.handleEscape(gui)
	case input.Backspace:
		b.model.undo()
	case input.PageUp:
		b.log.scrollPages(-1)
	case input.PageDown:
		b.log.scrollPages(1)
	case input.Left:
		b.model.scrollback++
	case input.Right:
		b.model.scrollback--
	default:
		return false
	}
	return true
}

// handleChar takes a typed character, in upper case: a shortcut, or the letter of a gesture.
func (b *Board) handleChar(gui *widget.GUI, key rune) {
	m := b.model
	switch key {
	case ' ':
		m.timeline.Skip()
	case 'B':
		m.actions.OpenSpellbook()
	case 'H':
		m.toggleHint(gui.Now)
	case '1', '2', '3', '4':
		b.advice.choose(gui, int(key-'1'))
	case 'L':
		m.logDrawerOpen = !m.logDrawerOpen
	case 'N':
		if m.canOpenNextDuel() {
			m.options.Club.OpenNext()
		}
	case 'T':
		openChat(m, gui)
	case 'V':
		m.privacy.togglePeek()
	case '?':
		m.actions.OpenKeyHelp()
	default:
		if gesture, ok := gestureForKey(key); ok {
			gui.ClearFocus()
			m.typeGesture(gesture)
		}
	}
}

// gestureForKey returns the gesture that a key stands for. A stab may be typed as K or as >.
func gestureForKey(key rune) (gesture duel.Gesture, ok bool) {
	if key == '>' {
		key = 'K'
	}
	err := gesture.UnmarshalText([]byte(string(key)))
	return gesture, err == nil
}

// handleEnter sends the chat message, commits the plan, or brings up the end screen. It never confirms a surrender
// or asks a table for a rematch, because a second press in haste must cost nothing.
func (b *Board) handleEnter(gui *widget.GUI) {
	if b.chat.hasFocus(gui) {
		b.log.sendChat(gui)
		return
	}
	switch b.model.mode() {
	case modePlanning, modeAnswering:
		b.model.commit()
	case modeOver:
		b.endScreen.open()
	case modeEndScreen:
		b.endScreen.pressEnter(gui.Now)
	default:
	}
}

// handleEscape backs out of the innermost thing that is open or running. If there is none, it focuses the menu button.
func (b *Board) handleEscape(gui *widget.GUI) {
	m := b.model
	switch {
	case b.chat.hasFocus(gui):
		b.chat.close(gui)
	case m.mode() == modeConfirmingSurrender:
		m.cancelSurrender()
	case m.isHintVisible():
		m.hint.close()
	case m.mode() == modeEndScreen:
		b.endScreen.dismiss()
	case m.logDrawerOpen && b.layout.HasDrawer:
		m.logDrawerOpen = false
	default:
		b.escapeFromBoard(gui)
	}
}

// escapeFromBoard handles Escape when nothing is open over the board.
func (b *Board) escapeFromBoard(gui *widget.GUI) {
	hadFocus := gui.ClearFocus()
	if hadFocus {
		return
	}
	if b.model.timeline.IsPlaying() {
		b.model.timeline.Skip()
		return
	}
	gui.Focus(menuButtonID)
}
