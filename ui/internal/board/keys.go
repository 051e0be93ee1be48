package board

import (
	"spellcast/duel"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// Key implements [widget.Screen].
func (b *Board) Key(s *widget.GUI, e input.Event) bool {
	if s.HasFocus(chatID) && (e.Kind == input.Enter || e.Kind == input.Escape) {
		if e.Kind == input.Escape {
			b.talk.entry.SetText("")
		}
		b.say(s)
		return true
	}
	switch e.Kind {
	case input.Char:
		b.char(s, e.Key)
	case input.Backspace:
		if b.plan.UndoPick(); b.canTakeBack() {
			b.actions.TakeBack()
		}
	case input.Enter:
		b.enter()
	case input.Escape:
		b.escape(s)
	case input.PageUp:
		b.log.scroll(-b.log.height * 0.8)
	case input.PageDown:
		b.log.scroll(b.log.height * 0.8)
	case input.Left:
		b.back++
	case input.Right:
		b.back--
	default:
		return false
	}
	return true
}

func (b *Board) char(s *widget.GUI, key rune) {
	var g duel.Gesture
	switch key {
	case ' ':
		b.show.Skip()
	case 'B':
		b.actions.Spellbook()
	case 'H':
		b.hint(s)
	case '1', '2', '3', '4':
		b.follow(s, int(key-'1'))
	case 'L':
		b.drawer = !b.drawer
	case 'T':
		b.beginTalking(s)
	case 'V':
		b.peek()
	case '?':
		b.actions.Keys()
	case '>':
		key = 'K'
		fallthrough
	default:
		if g.UnmarshalText([]byte(string(key))) == nil {
			s.ClearFocus()
			if b.plan.PickNext(g); b.plan.AwaitsGestures() {
				b.picked()
			}
			b.back, b.aiming = 0, ""
		}
	}
}

// enter never confirms a surrender, nor starts a rematch unseen: a second press in haste must cost nothing.
func (b *Board) enter() {
	switch {
	case b.ending():
	case b.view.Over:
		b.show.Skip()
		b.lingering = false
	case !b.surrendering:
		b.commit()
	}
}

// escape backs out of the innermost thing, or else offers the menu.
func (b *Board) escape(s *widget.GUI) {
	switch {
	case b.surrendering:
		b.surrendering = false
	case b.advising():
		b.advice.open = false
	case b.ending():
		b.lingering = true
	case b.drawer && b.layout.Small:
		b.drawer = false
	case s.ClearFocus():
	case b.show.Playing():
		b.show.Skip()
	default:
		s.Focus(menuButton)
	}
}
