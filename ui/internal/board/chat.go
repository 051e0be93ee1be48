package board

import (
	"strings"

	"spellcast/duel"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// audienceLineHeight is the height of the line above the chat box that says who is listening.
const audienceLineHeight = 20

// chatBox is the component in which the player types chat. It lies at the bottom of the log.
type chatBox struct {
	model *model
	field widget.TextField
	// isOpeningDue is true if the box is to get the keyboard at the next build.
	isOpeningDue bool
}

func newChatBox(m *model) chatBox {
	return chatBox{model: m, field: widget.TextField{ID: chatBoxID, MaxLength: duel.MaxChat, TabOrder: tabLog}}
}

// build builds the chat box, and cuts the room that it needs from the bottom of the log's area.
func (c *chatBox) build(gui *widget.GUI, log *scene.Rect) {
	log.CutBottom(12)
	area := log.CutBottom(36).Inset(12, 0)
	if text := audienceText(c.model); text != "" {
		line := log.CutBottom(audienceLineHeight).Inset(16, 0).Add(0, -3)
		font := widget.ShrinkToFit(gui, text, scene.Regular.At(12), line.W, 11)
		gui.Text(line, text, font, gui.Colours.Quiet, widget.Left)
	}
	c.buildField(gui, area)
}

// buildField builds the text field alone.
func (c *chatBox) buildField(gui *widget.GUI, area scene.Rect) {
	c.field.Placeholder = gameui.ByDevice(gui, "Press T to talk", "Tap here to talk")
	if c.hasFocus(gui) {
		c.field.Placeholder = gameui.ByDevice(gui, "Enter sends, Esc cancels", "Your message")
	}
	widget.DrawTextField(gui, area, &c.field)
}

func (c *chatBox) hasFocus(gui *widget.GUI) bool { return gui.HasFocus(chatBoxID) }

// openChat brings the chat box into sight and gives it the keyboard, if there is anybody to chat with.
func openChat(m *model, gui *widget.GUI) {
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
