package board

import (
	"strings"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// chatBox is the component in which the player types chat. It lies at the bottom of the log.
type chatBox struct {
	model *model
	field widget.TextField
}

func newChatBox(m *model) chatBox {
	return chatBox{model: m, field: widget.TextField{ID: chatBoxID, MaxLength: duel.MaxChat, TabOrder: tabLog}}
}

func (c *chatBox) build(gui *widget.GUI, area scene.Rect) {
	c.field.Placeholder = "Press T to talk"
	if c.hasFocus(gui) {
		c.field.Placeholder = "Enter sends, Esc cancels"
	}
	widget.DrawTextField(gui, area, &c.field)
}

func (c *chatBox) hasFocus(gui *widget.GUI) bool { return gui.HasFocus(chatBoxID) }

// open brings the chat box into sight and gives it the keyboard, if there is anybody to chat with.
func (c *chatBox) open(gui *widget.GUI) {
	m := c.model
	if !m.options.canChat() {
		return
	}
	m.logDrawerOpen = true
	if m.view.Over {
		m.endScreenDismissed = true
	}
	gui.Focus(chatBoxID)
}

// send sends the text unless it is blank, and closes the chat box. It reports whether it sent anything.
func (c *chatBox) send(gui *widget.GUI) bool {
	text := strings.TrimSpace(c.field.Text())
	c.close(gui)
	if text == "" {
		return false
	}
	c.model.actions.Say(text)
	return true
}

// close discards the text and gives up the keyboard, so that the next letters are gestures again.
func (c *chatBox) close(gui *widget.GUI) {
	c.field.SetText("")
	c.model.logDrawerOpen = false
	gui.ClearFocus()
}
