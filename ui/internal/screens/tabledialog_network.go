package screens

import (
	"image/color"
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildNetwork cuts rows off the top of a column for who can reach the table, whether browsers can play at it, and the
// address that follows.
func (d *TableDialog) buildNetwork(gui *widget.GUI, column *scene.Rect) {
	drawToggle(gui, drawTermRow(gui, column, "Open to"), "network", "This machine", "The network", &d.openToNetwork)
	drawToggle(gui, drawTermRow(gui, column, "Browsers"), "web", "No", "By a link", &d.openToBrowsers)

	address := "localhost"
	if d.openToNetwork {
		address = strings.TrimSuffix(d.NetworkAddress, ":"+netaddr.DefaultPort)
	}
	addressRect := drawTermRow(gui, column, "Address")
	font := widget.ShrinkToFit(gui, address, scene.Bold.At(20), addressRect.W, minTextSize)
	gui.Text(addressRect, address, font, gui.Colours.Accent, widget.Left)
}

// drawNetworkNote says who will be able to come to the table, and cuts its lines off the top of r.
func (d *TableDialog) drawNetworkNote(gui *widget.GUI, r *scene.Rect) {
	note, colour := d.networkNote(gui)
	widget.DrawParagraph(gui, r, note, 13, colour, widget.Left)
}

func (d *TableDialog) networkNote(gui *widget.GUI) (string, color.NRGBA) {
	switch {
	case d.openToBrowsers && d.WebBuildCommand != "":
		return "The browser build is missing, so the link will not open the game. " +
			"In a clone of the source, run: " + d.WebBuildCommand, gui.Colours.Danger
	case d.openToBrowsers && d.openToNetwork:
		return "Anyone on your network who has the link can play in a browser, even without the password. " +
			"Nothing is encrypted.", gui.Colours.Quiet
	case d.openToBrowsers:
		return "The link will open only on this machine. " +
			"For a phone, or a friend's machine, choose “The network”.", gui.Colours.Text
	case d.openToNetwork:
		return "Anyone on your network can reach this table. " +
			"Nothing is encrypted, so use no password that matters.", gui.Colours.Quiet
	case d.hasOpenSeat():
		return "For friends on other machines, choose “The network”.", gui.Colours.Text
	default:
		return "Nobody can join or watch from another machine.", gui.Colours.Quiet
	}
}
