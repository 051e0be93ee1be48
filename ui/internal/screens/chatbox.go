package screens

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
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

// A ChatBox shows the latest lines of a chat, and the field in which the player types.
type ChatBox struct {
	// Placeholder is shown while there are no lines.
	Placeholder string
	// KeepsFocus leaves the keyboard with the field after a line has been sent.
	KeepsFocus bool

	field widget.TextField
	// scrollback is how many wrapped lines lie below those that are in sight.
	scrollback int
}

// Build builds the lines, and the field beneath them.
func (c *ChatBox) Build(gui *widget.GUI, r scene.Rect, chat []narrate.Phrase, say func(string)) {
	row := r.CutBottom(widget.TouchTarget)
	r.CutBottom(cardGap)
	c.BuildLines(gui, r, chat)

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

// BuildLines draws as many whole lines as fit in r, and lets the wheel or a finger scroll them.
func (c *ChatBox) BuildLines(gui *widget.GUI, r scene.Rect, chat []narrate.Phrase) {
	drawCard(gui, r)
	text := r.Inset(10, roomChatPadding)
	var lines []widget.RichText
	for _, line := range chat {
		lines = append(lines, gameui.WrapPhrase(gui, line, roomChatFontSize, text.W)...)
	}
	if len(lines) == 0 {
		gui.Text(text, c.Placeholder, scene.Regular.At(roomChatFontSize), gui.Colours.Quiet, widget.Centre)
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

// send says the field's text unless it is blank, and empties the field.
func (c *ChatBox) send(gui *widget.GUI, say func(string)) {
	if text := strings.TrimSpace(c.field.Text()); text != "" {
		say(text)
	}
	c.field.SetText("")
	c.scrollback = 0
	if !c.KeepsFocus {
		gui.ClearFocus()
	}
}

// Restore puts back a line that could not be sent, unless the player has begun another.
func (c *ChatBox) Restore(text string) {
	if c.field.Text() == "" {
		c.field.SetText(text)
	}
}

// HandleKey takes the keys that begin, send and abandon a line, and those that scroll. It reports whether it used the
// key.
func (c *ChatBox) HandleKey(gui *widget.GUI, event input.Event, say func(string)) bool {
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
