package online

// This file holds the dialogs that show the address of a public page, or another text to be copied.

import (
	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func (c *Club) openLeaderboard() {
	c.offerPage("Leaderboard", "This public page ranks the club's members, and leads to their finished duels.",
		netaddr.LeaderboardURL(c.URL))
}

func (c *Club) openLadder() {
	c.offerPage("Bot ladder",
		"On this public page you can pick two bots and watch them fight, or enter one of your own.",
		netaddr.LadderURL(c.URL))
}

// offerPage opens a dialog with the address of a public page, which offers to open the page or to copy the address.
func (c *Club) offerPage(title, explanation, url string) {
	f := c.newTextForm(title, explanation, url)
	f.main = widget.Button{Label: "Open", Click: func() { c.OpenPage(url) }}
	var copyAddress widget.Button
	c.makeCopyButton(&copyAddress, "Copy the address", url)
	buildText := f.body
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		buildText(gui, body)
		widget.DrawButton(gui, cutControl(gui, body), copyAddress)
	}
	c.Open(f)
}

// makeCopyButton makes a button copy a text, and then change its own label.
func (c *Club) makeCopyButton(button *widget.Button, label, text string) {
	*button = widget.Button{ID: widget.ID{Name: "copy"}, Label: label}
	button.Click = func() { c.Copy(text, func() { button.Label = "Copied" }) }
}

// openCopyable opens a dialog that explains a text, shows it, and offers to copy it.
func (c *Club) openCopyable(title, explanation, text string) {
	f := c.newTextForm(title, explanation, text)
	c.makeCopyButton(&f.main, "Copy", text)
	c.Open(f)
}

// newTextForm returns a dialog that explains a text and shows it.
func (c *Club) newTextForm(title, explanation, text string) *form {
	const padding, fontSize = 10, 16
	f := c.newForm(title, "Close")
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		drawText(gui, body, explanation)
		build := func(r *scene.Rect) { drawParagraph(gui, r, text, fontSize, gui.Colours.Accent) }
		well := body.CutTop(measure(gui, body.W-2*padding, build) + 2*padding - gap)
		body.CutTop(gap)
		widget.DrawWell(gui, well, gui.Colours.Field)
		inside := well.Inset(padding, padding)
		build(&inside)
	}
	return f
}
