package online

// This file builds the card of the hall that shows the player, and has the buttons that get him a duel.

import (
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// cardTextHeight is the height of the card under its picture, at a scale of 1.
const cardTextHeight = 280

// buildCard builds all of the card that lies over the picture or under it.
func (h *Hall) buildCard(gui *widget.GUI, layout hallLayout) {
	you, foot := h.club.Account.You, layout.picture
	opaque := scene.Mix(gui.Colours.Panel, gui.Shades.PanelFoot, layout.picture.H/layout.card.H)
	gui.GradientBox(foot.CutBottom(layout.size(30)), scene.Rounded(0), scene.Downwards, scene.Fade(opaque, 0), opaque)
	drawCardFrame(gui, layout.card)

	area := layout.card.Inset(layout.size(18), layout.size(18))
	area.CutTop(layout.picture.Bottom() - area.Y)
	drawFitted(gui, area.CutTop(layout.size(34)), you.Name, scene.Bold.At(layout.size(26)), gui.Colours.Accent)
	caption := joinFacts(rankText(you), adminText(you))
	drawFitted(gui, area.CutTop(layout.size(24)), caption, scene.Regular.At(max(13, layout.size(16))), gui.Colours.Text)

	challenge := area.CutBottom(max(30, layout.size(40)))
	area.CutBottom(layout.size(8))
	widget.DrawButton(gui, area.CutBottom(layout.size(52)), h.pairingButton())
	widget.DrawButton(gui, challenge, h.challengeButton())
	area = area.Inset(0, layout.size(9))
	if h.club.Account.Seeking != nil {
		h.drawSeeking(gui, area)
		return
	}
	const advice = "Quick pairing finds you an opponent of about your strength."
	gameui.DrawFittedParagraph(gui, area, narrate.Text(advice), 14, gui.Colours.Quiet)
}

// pairingButton returns the button that begins quick pairing, or ends it.
func (h *Hall) pairingButton() widget.Button {
	button := widget.Button{ID: widget.ID{Name: "pairing"}, Ornate: true, TabOrder: cardTabOrder}
	if h.club.Account.Seeking != nil {
		button.Label = "Stop looking"
		button.Click = func() { h.club.send(clubwire.StopSeeking{}) }
	} else {
		button.Label = "Quick pairing"
		button.Primary = true
		button.Click = h.openPairing
	}
	return button
}

func (h *Hall) challengeButton() widget.Button {
	open := func() { h.openChallenge(clubwire.Person{}) }
	return widget.Button{Label: "New challenge", Ornate: true, Click: open, TabOrder: cardTabOrder}
}

// drawSeeking says that the player waits to be paired, for how long he has, and on which terms.
func (h *Hall) drawSeeking(gui *widget.GUI, r scene.Rect) {
	screens.DrawMarkedCard(gui, r, widget.ID{Name: "seeking"}, true, gui.Colours.Accent)
	inside := r.Inset(8, 4)
	top := inside.CutTop(min(24, inside.H*0.38))
	waited := narrate.FormatClock(float64(max(0, gui.Now.Unix()-h.club.seekTime.Unix())))
	top.CutRight(gui.Text(top, waited, scene.Regular.At(12), gui.Colours.Text, widget.Right) + 4)
	drawFitted(gui, top, "Looking for a rival", scene.Bold.At(15), gui.Colours.Accent)
	gameui.DrawFittedParagraph(gui, inside, narrate.Text(termsText(*h.club.Account.Seeking)), 13, gui.Colours.Text)
}
