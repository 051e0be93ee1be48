package screens

import (
	"strings"

	"spellcast/duel"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	roomChatFontSize   = 14
	roomChatLineHeight = 19
	// roomChatPadding lies between the edge of the chat's well and its lines.
	roomChatPadding = 6
)

var roomChatID = widget.ID{Name: "room chat"}

// roomChat is the chat of a table that is filling: its latest lines, and the field in which the player types.
type roomChat struct {
	field widget.TextField
	// scrollback is how many wrapped lines lie below those that are in sight.
	scrollback int
}

// build builds the lines, and the field beneath them.
func (c *roomChat) build(gui *widget.GUI, r scene.Rect, room *Room, say func(string)) {
	row := r.CutBottom(widget.TouchTarget)
	r.CutBottom(cardGap)
	c.buildLines(gui, r, room)

	send := widget.Button{Label: "Send"}
	if strings.TrimSpace(c.field.Text()) != "" {
		send.Click = func() { c.send(gui, say) }
	}
	sendRect := row.CutRight(64)
	row.CutRight(cardGap)
	c.field.ID = roomChatID
	c.field.MaxLength = duel.MaxChat
	c.field.Placeholder = "Say something"
	if !gui.IsTouch() && !gui.HasFocus(roomChatID) {
		c.field.Placeholder = "Press T to talk"
	}
	widget.DrawTextField(gui, row, &c.field)
	widget.DrawButton(gui, sendRect, send)
}

// buildLines draws as many whole lines as fit in r, and lets the wheel or a finger scroll them.
func (c *roomChat) buildLines(gui *widget.GUI, r scene.Rect, room *Room) {
	drawCard(gui, r)
	text := r.Inset(10, roomChatPadding)
	var lines []widget.RichText
	for _, line := range room.lines {
		if !room.IsMuted(line.speaker) {
			lines = append(lines, gameui.WrapPhrase(gui, line.text, roomChatFontSize, text.W)...)
		}
	}
	if len(lines) == 0 {
		gui.Text(text, "Talk while you wait.", scene.Regular.At(roomChatFontSize), gui.Colours.Quiet, widget.Centre)
		return
	}
	visible := min(len(lines), int(text.H/roomChatLineHeight))
	hidden := len(lines) - visible
	c.scrollback = max(0, min(c.scrollback, hidden))
	if hidden > 0 {
		scroll := func(notches int) { c.scrollback += notches }
		gui.AddZone(widget.Zone{Rect: r, WheelNotches: scroll, NotchLength: roomChatLineHeight})
	}
	first := hidden - c.scrollback
	track := scene.Rect{X: r.Right() - 6, Y: text.Y, W: 3, H: text.H}
	widget.DrawScrollbar(gui, track, float64(first), float64(visible), float64(len(lines)))
	for _, line := range lines[first : first+visible] {
		widget.DrawRichText(gui, text.CutTop(roomChatLineHeight), line, roomChatFontSize, gui.Colours.Text, widget.Left)
	}
}

// send says the field's text unless it is blank, and gives up the keyboard, as the duel's chat box does.
func (c *roomChat) send(gui *widget.GUI, say func(string)) {
	if text := strings.TrimSpace(c.field.Text()); text != "" {
		say(text)
	}
	c.field.SetText("")
	c.scrollback = 0
	gui.ClearFocus()
}

// handleKey takes the keys that begin, send and abandon a line, and those that scroll. It reports whether it used the
// key.
func (c *roomChat) handleKey(gui *widget.GUI, event input.Event, say func(string)) bool {
	const pageLines = 5
	isTyping := gui.HasFocus(roomChatID)
	switch {
	case event.Kind == input.Char && event.Key == 'T':
		gui.Focus(roomChatID)
	case event.Kind == input.Enter && isTyping:
		c.send(gui, say)
	case event.Kind == input.Escape && isTyping:
		c.field.SetText("")
		gui.ClearFocus()
	case event.Kind == input.PageUp:
		c.scrollback += pageLines
	case event.Kind == input.PageDown:
		c.scrollback -= pageLines
	default:
		return false
	}
	return true
}
