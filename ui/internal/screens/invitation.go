package screens

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/netaddr"
	"spellcast/netclient"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// invitedSeatHeight is the height of a row of seats, including the gap beneath it.
const invitedSeatHeight = 48

// Invitation is the dialog that a table's link opens. It shows the table, asks for a name, and offers to take a seat
// or to watch.
type Invitation struct {
	// Table is zero until the server has described the table.
	Table duel.Table
	// ListErr is why the latest request for the table failed, or nil.
	ListErr error
	// Enter takes a seat or watches. The options hold a name, any password and Watch.
	Enter func(netclient.Options)
	Back  func()

	link           netaddr.Link
	name, password widget.TextField
	// asksForPassword stays true once the link has turned out not to be enough.
	asksForPassword bool
	// refusal is why the last attempt to enter failed, or nil.
	refusal error
	// isNameFocusDue is true from when the form's name is found wanting until its field has been given the keyboard.
	isNameFocusDue bool
	// showsDetails is true once the player has asked why the server cannot be reached.
	showsDetails bool
	sheet        widget.Sheet
}

// NewInvitation returns the dialog for a link, with a name for the player to accept or replace. The name is
// empty if he has yet to choose one.
func NewInvitation(link netaddr.Link, name string) *Invitation {
	d := &Invitation{link: link, name: newNameField("name", name), password: newPasswordField("", "Ask the host")}
	d.name.Selected = true
	return d
}

// Refuse shows why the player could not enter.
func (d *Invitation) Refuse(err error) {
	d.refusal = err
	d.name.Selected = errors.Is(err, netclient.ErrNameInUse)
	d.password.Selected = true
}

// IsClosed reports whether the link is known to lead to no table.
func (d *Invitation) IsClosed() bool {
	return errors.Is(d.ListErr, netclient.ErrTableClosed) || errors.Is(d.refusal, netclient.ErrTableClosed)
}

// IsUnreachable reports whether the server has failed to say anything about the table.
func (d *Invitation) IsUnreachable() bool {
	return d.ListErr != nil && !d.IsClosed() && !errors.Is(d.ListErr, netclient.ErrPassword)
}

func (d *Invitation) canEnter() bool { return !d.IsClosed() && !d.IsUnreachable() }

func (d *Invitation) isTableKnown() bool { return d.Table.ID != 0 && d.ListErr == nil }

// isFull reports whether the table is known to have no seat for a newcomer.
func (d *Invitation) isFull() bool {
	return d.isTableKnown() && (d.Table.Stage != duel.Filling || narrate.OpenSeats(d.Table) == 0)
}

func (d *Invitation) needsPassword() bool {
	hasNoSecret := d.link.Key == "" && d.link.Password == ""
	return d.Table.Locked && hasNoSecret ||
		errors.Is(d.ListErr, netclient.ErrPassword) ||
		errors.Is(d.refusal, netclient.ErrPassword)
}

// submit enters the table under the name in the form, or else shows what is wrong with that name.
func (d *Invitation) submit(watch bool) {
	name, err := readOwnName(&d.name)
	d.refusal = err
	d.isNameFocusDue = err != nil
	if err == nil {
		d.Enter(netclient.Options{Name: name, Password: d.password.Text(), Watch: watch})
	}
}

// buttons returns the dialog's buttons. The first is the one that Enter presses.
func (d *Invitation) buttons() []widget.Button {
	back := widget.Button{Label: "Go to the menu", Click: d.Back}
	sit := widget.Button{Label: "Take a seat", Click: func() { d.submit(false) }}
	watch := widget.Button{Label: "Watch", Click: func() { d.submit(true) }}
	buttons := []widget.Button{sit, watch, back}
	switch {
	case d.IsUnreachable() && !d.showsDetails:
		buttons = []widget.Button{back, {Label: "Details", Click: func() { d.showsDetails = true }}}
	case !d.canEnter():
		buttons = []widget.Button{back}
	case d.isFull():
		buttons = []widget.Button{watch, back}
	case d.link.Watch:
		buttons = []widget.Button{watch, sit, back}
	}
	buttons[0].Primary = true
	return buttons
}

func (d *Invitation) title() string {
	if d.IsClosed() {
		return "This table has closed"
	}
	if d.IsUnreachable() {
		return "No answer"
	}
	return cmp.Or(nameAfterHost(d.Table), "You are invited")
}

// nameAfterHost returns a title such as "Ann's table", or "" if the table has no host.
func nameAfterHost(table duel.Table) string {
	for _, sitter := range table.Seats {
		if sitter.Host && sitter.Name != "" {
			return sitter.Name + "'s table"
		}
	}
	return ""
}

// statusText says what the player can do at the table, or why it is not on show.
func (d *Invitation) statusText() string {
	switch {
	case d.IsClosed():
		return "The link leads to no table any more, or it was mistyped. Ask for a new link."
	case errors.Is(d.ListErr, netclient.ErrPassword):
		return "This server needs a password."
	case d.IsUnreachable() && d.showsDetails:
		return ErrorText(d.ListErr)
	case d.IsUnreachable():
		return "The table may have closed, or the host's machine cannot be reached. Ask the host for a new link."
	case !d.isTableKnown():
		return "Calling the server…"
	case d.Table.Stage == duel.Finished:
		return "The duel is over, but you can watch any rematch."
	case d.Table.Stage != duel.Filling:
		return fmt.Sprintf("The duel is in turn %d, and you can watch it.", d.Table.Turn)
	case d.isFull():
		return "Every seat is taken, but you can watch."
	case narrate.OpenSeats(d.Table) == 1:
		return "1 seat is open."
	default:
		return fmt.Sprint(narrate.OpenSeats(d.Table), " seats are open.")
	}
}

// problem returns what has gone wrong, or nil if nothing has or the status says it all.
func (d *Invitation) problem() error {
	switch {
	case !d.canEnter():
		return nil
	case errors.Is(d.refusal, netclient.ErrNameInUse):
		return errors.New("somebody at this table has that name, so choose another")
	case errors.Is(d.refusal, netclient.ErrTableFull) && d.isTableKnown() && !d.isFull():
		return nil // A seat has opened since.
	case errors.Is(d.refusal, netclient.ErrTableFull):
		return errors.New("somebody else has taken the last seat")
	default:
		return d.refusal
	}
}

// Build implements [widget.Screen].
func (d *Invitation) Build(gui *widget.GUI) {
	d.asksForPassword = d.asksForPassword || d.needsPassword()
	if d.isNameFocusDue {
		d.isNameFocusDue = false
		gui.Focus(d.name.ID)
	}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:   d.title(),
			Place:   widget.SheetAtTop,
			Body:    func(body *scene.Rect) { d.buildBody(gui, body, 1, invitedSeatHeight) },
			Error:   errorTextOrEmpty(d.problem()),
			Buttons: d.buttons(),
		})
	} else {
		d.buildDialog(gui)
	}
	if errors.Is(d.refusal, netclient.ErrPassword) {
		gui.FocusFirst(d.password.ID)
	}
	gui.FocusFirst(d.name.ID)
}

// buildDialog builds the layout for a landscape window.
func (d *Invitation) buildDialog(gui *widget.GUI) {
	const width, frameHeight, errorHeight, tableTextHeight = 720, 138, 40, 58
	if !d.canEnter() {
		buttons := d.buttons()
		notice := Notice{Title: d.title(), Text: d.statusText(), Main: buttons[0]}
		if len(buttons) > 1 {
			notice.Other = buttons[1]
		}
		notice.Build(gui)
		return
	}
	columns := 2
	if len(d.Table.Seats) > 4 {
		columns = 3
	}
	rows := max(1, math.Ceil(float64(len(d.Table.Seats))/float64(columns)))
	textHeight := float64(formRowHeight + tableTextHeight)
	if d.asksForPassword {
		textHeight += formRowHeight
	}
	body := widget.DrawDialog(gui, d.title(), width, frameHeight+textHeight+rows*invitedSeatHeight+errorHeight)
	DrawFooter(gui, &body, d.buttons()...)
	// The seats close up, and then the error loses its second line, if the window is too low for the dialog.
	seatHeight := max(40, min(invitedSeatHeight, math.Floor((body.H-textHeight-errorHeight)/rows)))
	d.buildBody(gui, &body, columns, seatHeight)
	drawError(gui, body, d.problem())
}

// buildBody cuts the form and then the table off the top of the body, with the seats in so many columns.
func (d *Invitation) buildBody(gui *widget.GUI, body *scene.Rect, columns int, seatHeight float64) {
	if d.canEnter() {
		widget.DrawTextField(gui, drawFormRow(gui, body, "Your name", ""), &d.name)
		if d.asksForPassword {
			widget.DrawTextField(gui, drawFormRow(gui, body, "Password", ""), &d.password)
		}
	}
	body.CutTop(6)
	widget.DrawParagraph(gui, body, d.statusText(), 15, gui.Colours.Text, widget.Left)
	if d.ListErr != nil || d.IsClosed() {
		return
	}
	terms := body.CutTop(22)
	body.CutTop(math.Ceil(body.Y) - body.Y + 4)
	if !d.isTableKnown() {
		// Most tables have two seats. With room kept for them, a sheet's buttons stay put when the table arrives.
		body.CutTop(math.Ceil(2/float64(columns)) * seatHeight)
		return
	}
	d.drawTerms(gui, terms)

	figures := lineup.OfTable(d.Table)
	var row scene.Rect
	for i, sitter := range d.Table.Seats {
		if i%columns == 0 {
			row = body.CutTop(seatHeight).Inset(0, 3)
		}
		drawSitter(gui, row.Column(i%columns, columns, 8), figures, duel.ID(i+1), sitter)
	}
}

// drawTerms draws one line with the table's rules, and with its clock and its spectators if it has any.
func (d *Invitation) drawTerms(gui *widget.GUI, r scene.Rect) {
	font := scene.Regular.At(13)
	var facts []string
	if d.Table.TurnSeconds > 0 {
		facts = append(facts, narrate.FormatTimeLeft(d.Table.TurnSeconds)+" a turn")
	}
	if d.Table.Spectators > 0 {
		facts = append(facts, fmt.Sprint(d.Table.Spectators, " watching"))
	}
	r.CutRight(gui.Text(r, strings.Join(facts, factSeparator), font, gui.Colours.Quiet, widget.Right) + 8)
	if d.Table.Rules == "" {
		gui.Text(r, "Classic rules", font, gui.Colours.Accent, widget.Left)
	} else {
		drawRules(gui, r, d.Table.Rules, font, gui.Colours.Accent, widget.Left)
	}
}

// Key implements [widget.Screen].
func (d *Invitation) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.buttons()[0].Click, d.Back)
}

// drawSitter draws one seat with its wizard's portrait, name and team. The seat is faint if it is open, or its player
// is away.
func drawSitter(gui *widget.GUI, r scene.Rect, figures gameui.Lineup, wizard duel.ID, sitter duel.Sitter) {
	isOpen := sitter.Name == ""
	textColour := gameui.SideColour(gui, wizard)
	portrait := scene.Point{X: r.X + 24, Y: r.Centre().Y}.Square(32)
	if isOpen || sitter.Away {
		textColour = gui.Colours.Quiet
		gui.OutlineBox(r, widget.ControlShape, 1, gui.Colours.Outline)
		figures.DrawFallenPortrait(gui, portrait, wizard)
	} else {
		drawWizardCard(gui, r, wizard)
		figures.DrawPortrait(gui, portrait, wizard)
	}
	r.CutLeft(48)

	r.CutRight(12)
	if sitter.Team != 0 {
		teamWidth := gui.Text(r, teamName(sitter.Team), scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
		r.CutRight(teamWidth + 6)
	}
	name, font := sitter.Name, scene.Bold.At(14)
	if isOpen {
		name = "Open seat"
		font.Face = scene.Regular
	}
	gui.Text(r, name, widget.ShrinkToFit(gui, name, font, r.W, minTextSize), textColour, widget.Left)
}
