package screens

import (
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// largeCodeSide gives six points to each module of a usual link's QR code.
const largeCodeSide = 252

// InviteDialog shows an [InvitePanel] by itself, with a QR code that can be scanned from further away.
type InviteDialog struct {
	// Panel must not be empty.
	Panel *InvitePanel
	Back  func()

	sheet widget.Sheet
}

// Build implements [widget.Screen].
func (d *InviteDialog) Build(gui *widget.GUI) {
	const title, frameHeight = "Invite a friend", 146
	done := widget.Button{Label: "Done", Primary: true, Click: d.Back}
	switch {
	case gui.IsPortrait():
		body := func(body *scene.Rect) { d.buildSheetBody(gui, body) }
		d.sheet.Build(gui, widget.SheetContent{Title: title, Body: body, Buttons: []widget.Button{done}})
	case d.Panel.hasCode():
		body := widget.DrawDialog(gui, title, 780, frameHeight+largeCodeSide)
		DrawFooter(gui, &body, done)
		body.H = largeCodeSide
		d.Panel.code.draw(gui, body.CutLeft(largeCodeSide))
		body.CutLeft(24)
		widget.DrawParagraph(gui, &body, scanningAdvice, 15, gui.Colours.Text, widget.Left)
		d.Panel.buildText(gui, body.CutBottom(d.Panel.textHeight()).Add(0, inviteGap))
	default:
		const width = 640
		body := widget.DrawDialog(gui, title, width, frameHeight+d.Panel.Height(gui, width-56))
		DrawFooter(gui, &body, done)
		d.Panel.Build(gui, body)
	}
}

const scanningAdvice = "Point a phone's camera at the code, or send the link. " +
	"Whoever comes when every seat is taken can watch."

func (d *InviteDialog) buildSheetBody(gui *widget.GUI, body *scene.Rect) {
	if !d.Panel.hasCode() {
		d.Panel.Build(gui, body.CutTop(d.Panel.Height(gui, body.W)))
		return
	}
	d.Panel.code.draw(gui, body.CutTop(largeCodeSide).Centre().Square(largeCodeSide))
	body.CutTop(12)
	d.Panel.buildText(gui, body.CutTop(d.Panel.textHeight()))
}

// Key implements [widget.Screen].
func (d *InviteDialog) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.Back, d.Back)
}
