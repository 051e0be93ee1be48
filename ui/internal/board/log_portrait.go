package board

import (
	"math"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildPortrait builds the drawer of a portrait layout. Its chat box is at the top, where no on-screen keyboard covers
// it. While the player types, the drawer ends half way down the window, so that the latest lines are in sight too.
func (p *logPanel) buildPortrait(gui *widget.GUI, area scene.Rect) {
	const shareAboveKeyboard = 0.55
	m := p.model
	if p.chat.hasFocus(gui) && gui.IsTouch() {
		area.H = math.Round(gui.Bounds.H*shareAboveKeyboard) - area.Y
	}
	widget.DrawPopup(gui, area)
	gui.AddZone(widget.Zone{Rect: area, BlocksPointer: true})
	title := area.CutTop(widget.TouchTarget + 10)
	drawLogTitle(gui, title)
	corner := title.Inset(8, 5)
	buildCloseButton(gui, corner.CutRight(widget.TouchTarget), "Close the Chronicle", func() { p.chat.close(gui) })
	if m.options.canChat() {
		area.CutTop(6)
		row := area.CutTop(widget.TouchTarget).Inset(8, 0)
		send := widget.Button{Label: "Send", TabOrder: tabLog, Click: func() { p.sendChat(gui) }}
		widget.DrawButton(gui, row.CutRight(64), send)
		row.CutRight(6)
		p.chat.buildField(gui, row)
		if text := audienceText(m); text != "" {
			line := area.CutTop(audienceLineHeight).Inset(16, 0).Add(0, 2)
			gui.Text(line, text, scene.Regular.At(12), gui.Colours.Quiet, widget.Left)
		}
		area.CutTop(4)
	}
	p.buildText(gui, area)
}

// sendChat sends what the player has typed, and shows it. A portrait layout's drawer stays open for the reply.
func (p *logPanel) sendChat(gui *widget.GUI) {
	sent := p.chat.send(gui)
	if sent {
		p.followLatest()
	}
	if gui.IsPortrait() {
		p.model.logDrawerOpen = true
	}
}
