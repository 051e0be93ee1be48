package board

import (
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// banner is the component that floats a message over the board: why the link is down, or else the latest toast.
type banner struct {
	model *model
}

// build draws the message, if there is one.
func (b *banner) build(gui *widget.GUI, layout *Layout) {
	m := b.model
	area := b.area(gui, layout).Inset(24, 0)
	maxLines := 2
	if layout.IsPortrait {
		area = b.area(gui, layout).Inset(4, 0)
		maxLines = 5
	}
	if m.link.isDown() {
		widget.DrawBanner(gui, area, gameui.RichText(m.link.outage), maxLines, gui.Colours.Danger)
		return
	}
	if !b.isShown(gui, layout) {
		return
	}
	gui.WakeAt(m.toast.expires)
	widget.DrawBanner(gui, area, gameui.RichText(m.toast.text), maxLines, gui.Colours.Accent)
}

// isShown reports whether there is a message. A line of chat is left out while the log shows it anyway.
func (b *banner) isShown(gui *widget.GUI, layout *Layout) bool {
	m := b.model
	isLogInSight := layout.showsLog(m.logDrawerOpen) && m.mode() != modeEndScreen
	isInLog := m.toast.speaker != "" && isLogInSight
	return m.link.isDown() || gui.Now.Before(m.toast.expires) && !isInLog
}

// area returns the part of the window at whose top a message hides nothing that matters.
func (b *banner) area(gui *widget.GUI, layout *Layout) scene.Rect {
	if b.model.mode() == modeEndScreen {
		return gui.Bounds.Inset(0, -2)
	}
	if layout.IsPortrait && !layout.Advice.Empty() {
		return layout.Lanes[0].Rect // The advice covers the arena.
	}
	return layout.Arena
}
