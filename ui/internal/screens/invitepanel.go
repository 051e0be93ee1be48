package screens

import (
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// The measures of an [InvitePanel].
const (
	// inviteCodeSide gives three points to each module of a usual link's QR code.
	inviteCodeSide   = 136
	inviteLinkHeight = 48
	inviteNoteHeight = 44
	inviteGap        = 8
	inviteCopyWidth  = 124
	// minWideInviteWidth is the least width at which the link has room beside its QR code.
	minWideInviteWidth = 560
	// loneAddressHeight is the height of a panel that has addresses and no link.
	loneAddressHeight = 84
)

// An InvitePanel shows how others can come to a table: its link with a QR code, and its plain addresses.
type InvitePanel struct {
	// Link opens the table in a browser. It is empty if the table's server has no web side.
	Link string
	// Addresses holds the addresses of a table that is hosted on this machine, the best first. It is nil for any
	// other table.
	Addresses []string
	// Copy puts text on the clipboard, and calls done if that succeeded.
	Copy func(text string, done func())
	// Enlarge, unless it is nil, is called for a click on the QR code.
	Enlarge func()

	code qrCode
	// copied is the text that was last put on the clipboard.
	copied string
}

// IsEmpty reports whether the table has neither a link nor an address to show.
func (p *InvitePanel) IsEmpty() bool { return p.Link == "" && len(p.Addresses) == 0 }

// isLinkLocal reports whether the link works only on this machine.
func (p *InvitePanel) isLinkLocal() bool {
	link, err := netaddr.ParseLink(p.Link)
	return err == nil && link.IsLoopback()
}

// hasCode reports whether the panel shows a QR code. It has none for a link that a phone could not open.
func (p *InvitePanel) hasCode() bool {
	return p.Link != "" && !p.isLinkLocal() && p.code.encode(p.Link)
}

// Height returns the height that the panel needs at a width.
func (p *InvitePanel) Height(_ *widget.GUI, width float64) float64 {
	isWide := width >= minWideInviteWidth
	switch {
	case p.IsEmpty():
		return 0
	case p.Link == "" && isWide:
		return loneAddressHeight
	case p.Link == "":
		return loneAddressHeight + inviteGap*2
	case !p.hasCode():
		return p.textHeight()
	case isWide:
		return inviteCodeSide + inviteGap
	default:
		return inviteLinkHeight + inviteCodeSide + 2*inviteGap + p.addressRowHeight()
	}
}

// Build draws the panel in a rectangle of the height that [InvitePanel.Height] gives.
func (p *InvitePanel) Build(gui *widget.GUI, r scene.Rect) {
	switch {
	case p.IsEmpty():
	case !p.hasCode():
		p.buildText(gui, r)
	case r.W >= minWideInviteWidth:
		r.H = inviteCodeSide
		p.buildCode(gui, r.CutLeft(inviteCodeSide))
		r.CutLeft(2 * inviteGap)
		p.buildText(gui, r)
	default:
		p.drawLink(gui, r.CutTop(inviteLinkHeight))
		r.CutTop(inviteGap)
		beside := r.CutTop(inviteCodeSide)
		p.buildCode(gui, beside.CutLeft(inviteCodeSide))
		beside.CutLeft(12)
		p.buildCopyLink(gui, beside.CutTop(widget.TouchTarget))
		beside.CutTop(inviteGap)
		widget.DrawParagraph(gui, &beside, p.linkNote(), 13, gui.Colours.Quiet, widget.Left)
		r.CutTop(inviteGap)
		p.buildAddressRow(gui, r)
	}
}

func (p *InvitePanel) buildCode(gui *widget.GUI, square scene.Rect) {
	p.code.draw(gui, square)
	if p.Enlarge != nil {
		id := widget.ID{Name: "enlarge code"}
		gui.AddZone(widget.Zone{ID: id, Rect: square, Click: p.Enlarge, TabOrder: contentTabOrder})
	}
}

// textHeight returns the height that buildText needs for a table that has a link.
func (p *InvitePanel) textHeight() float64 {
	return inviteLinkHeight + inviteGap + inviteNoteHeight + inviteGap + p.addressRowHeight()
}

// buildText builds all of the panel but the QR code.
func (p *InvitePanel) buildText(gui *widget.GUI, r scene.Rect) {
	if p.Link == "" {
		p.buildLoneAddress(gui, r)
		return
	}
	gap := float64(inviteGap)
	if r.H < p.textHeight() { // The rows close up to fit beside the QR code.
		gap = 4
	}
	p.drawLink(gui, r.CutTop(inviteLinkHeight))
	r.CutTop(gap)
	row := r.CutTop(inviteNoteHeight)
	p.buildCopyLink(gui, row.CutRight(inviteCopyWidth))
	row.CutRight(inviteGap)
	drawMiddleParagraph(gui, row, p.linkNote())
	r.CutTop(gap)
	p.buildAddressRow(gui, r)
}

// drawMiddleParagraph draws a quiet note, wrapped, halfway down r.
func drawMiddleParagraph(gui *widget.GUI, r scene.Rect, text string) {
	const fontSize = 13
	lines := widget.Wrap(gui, widget.Plain(text), fontSize, r.W)
	r.CutTop((r.H - float64(len(lines))*fontSize*widget.LineHeight) / 2)
	widget.DrawLines(gui, &r, lines, fontSize, gui.Colours.Quiet, widget.Left)
}

// drawLink draws the link in two lines: the page's address, and beneath it the fragment that holds the key.
func (p *InvitePanel) drawLink(gui *widget.GUI, r scene.Rect) {
	widget.DrawWell(gui, r, gui.Colours.Field)
	r = r.Inset(8, 4)
	page, fragment, _ := strings.Cut(p.Link, "#")
	fragment = "#" + fragment
	pageFont := widget.ShrinkToFit(gui, page, scene.Bold.At(17), r.W, minTextSize)
	gui.Text(r.CutTop(23), page, pageFont, gui.Colours.Accent, widget.Centre)
	fragmentFont := widget.ShrinkToFit(gui, fragment, scene.Regular.At(13), r.W, 10)
	gui.Text(r, fragment, fragmentFont, gui.Colours.Text, widget.Centre)
}

func (p *InvitePanel) linkNote() string {
	if p.isLinkLocal() {
		return "This link works only on this machine."
	}
	return "Anyone with this link can join or watch in a browser."
}

func (p *InvitePanel) buildCopyLink(gui *widget.GUI, r scene.Rect) {
	p.buildCopyButton(gui, r, "copy link", "Copy link", p.Link)
}

// buildCopyButton builds a button that puts a text on the clipboard, and then says that it has.
func (p *InvitePanel) buildCopyButton(gui *widget.GUI, r scene.Rect, name, label, text string) {
	if p.copied == text {
		label = "Copied"
	}
	click := func() { p.Copy(text, func() { p.copied = text }) }
	widget.DrawButton(gui, r, widget.Button{ID: widget.ID{Name: name}, Label: label, Click: click})
}

func (p *InvitePanel) addressRowHeight() float64 {
	if len(p.Addresses) == 0 {
		return 0
	}
	return widget.TouchTarget + inviteGap
}

// buildAddressRow builds the row beneath a link that gives the table's first plain address, if it has any. A tooltip
// gives the alternatives.
func (p *InvitePanel) buildAddressRow(gui *widget.GUI, r scene.Rect) {
	if len(p.Addresses) == 0 {
		return
	}
	address := p.Addresses[0]
	r.H = min(r.H, widget.TouchTarget)
	p.buildCopyButton(gui, r.CutRight(inviteCopyWidth), "copy", "Copy address", address)
	r.CutRight(inviteGap)
	widget.AddTooltip(gui, r, widget.Plain(describeAddresses(p.Addresses)))
	gui.Text(r.CutTop(r.H/2), "Or, in Join a duel:", scene.Regular.At(12), gui.Colours.Quiet, widget.Left)
	font := widget.ShrinkToFit(gui, address, scene.Bold.At(15), r.W, minTextSize)
	gui.Text(r, address, font, gui.Colours.Text, widget.Left)
}

// buildLoneAddress builds the panel of a table that has no link: its first address, a button that copies the address,
// and a note on how to use it.
func (p *InvitePanel) buildLoneAddress(gui *widget.GUI, r scene.Rect) {
	address := p.Addresses[0]
	row := r.CutTop(50)
	p.buildCopyButton(gui, row.CutRight(min(120, row.W/4)), "copy", "Copy", address)
	row.CutRight(inviteGap)
	widget.DrawWell(gui, row, gui.Colours.Field)
	font := widget.ShrinkToFit(gui, address, scene.Bold.At(24), row.W-24, 13)
	gui.Text(row.Inset(12, 0), address, font, gui.Colours.Accent, widget.Centre)
	note := describeAddresses(p.Addresses)
	if r.W >= minWideInviteWidth {
		gui.Text(r.CutTop(28), note, scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		return
	}
	r.CutTop(6)
	widget.DrawParagraph(gui, &r, note, 13, gui.Colours.Quiet, widget.Left)
}

// describeAddresses tells the host what to do with the first of a table's addresses, and gives up to two alternatives.
func describeAddresses(addresses []string) string {
	const maxAlternatives = 2
	first, others := addresses[0], addresses[1:]
	switch {
	case strings.HasPrefix(first, "127.") || strings.HasPrefix(first, "[::1]"):
		return "This address works only on this machine, or through a tunnel to it."
	case len(others) > 0:
		others = others[:min(maxAlternatives, len(others))]
		return "Give this address to the others, or else " + strings.Join(others, " or ")
	default:
		return "Give this address to the others. They choose Join a duel."
	}
}
