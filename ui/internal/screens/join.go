package screens

import (
	"errors"
	"fmt"
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/safetext"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// maxAddressLength allows for the longest host name, with a port.
const maxAddressLength = 260

// Join is the dialog that asks for a server's address, the player's name and a password.
type Join struct {
	// Connect joins or watches a table at a server.
	Connect func(addr string, options netclient.Options)
	// Browse opens a server's lobby.
	Browse func(addr string, options netclient.Options)
	Back   func()
	// Recent holds the addresses that the player has joined before.
	Recent []string

	// options are those that the dialog was opened with. The form replaces the name, the password and Watch.
	options                 netclient.Options
	address, name, password widget.TextField
	// err is why the last attempt failed, or nil.
	err error
}

// NewJoin returns the dialog, filled in with an address and options. Unless err is nil, the dialog shows it as the
// reason why an attempt with those values failed.
func NewJoin(addr string, options netclient.Options, err error) *Join {
	d := &Join{
		options:  options,
		address:  widget.NewTextField("address", addr, "host, or host:port", maxAddressLength),
		name:     newNameField("name", options.Name),
		password: newPasswordField(options.Password, "Only if you were given one"),
		err:      err,
	}
	// Typing replaces the address, except after a failure, when the player may want to correct it.
	d.address.Selected = err == nil
	d.password.Selected = true
	return d
}

// submit passes the contents of the form to next, which is d.Connect or d.Browse, or else shows what is wrong.
func (d *Join) submit(next func(string, netclient.Options), watch bool) {
	addr := strings.TrimSpace(d.address.Text())
	if _, err := netaddr.Parse(addr); err != nil {
		d.err = err
		return
	}
	name, err := safetext.Name(d.name.Text())
	if err != nil {
		d.err = err
		return
	}
	d.err = nil
	options := d.options
	options.Name = name
	options.Password = d.password.Text()
	options.Watch = watch
	next(addr, options)
}

// Build implements [widget.Screen].
func (d *Join) Build(gui *widget.GUI) {
	title := "Join a duel"
	if d.options.Table != 0 {
		title = fmt.Sprint("Join table ", d.options.Table)
	}
	body := widget.DrawDialog(gui, title, 760, 396)
	drawFooter(gui, &body,
		widget.Button{Label: "Join", Primary: !d.options.Watch, Click: func() { d.submit(d.Connect, false) }},
		widget.Button{Label: "Watch", Primary: d.options.Watch, Click: func() { d.submit(d.Connect, true) }},
		widget.Button{Label: "See the tables", Click: func() { d.submit(d.Browse, false) }},
		widget.Button{Label: "Back to the menu", Click: d.Back})
	gui.FocusFirst(d.initialFocus())

	d.buildAddress(gui, drawFormRow(gui, &body, "Address", "Type it, or paste it with "+input.PasteKeys+"."))
	widget.DrawTextField(gui, drawFormRow(gui, &body, "Your name", ""), &d.name)
	widget.DrawTextField(gui, drawFormRow(gui, &body, "Password", ""), &d.password)
	body.CutTop(8)
	drawError(gui, body, d.err)
}

// initialFocus returns the field that the server found fault with, or else the address.
func (d *Join) initialFocus() widget.ID {
	switch {
	case errors.Is(d.err, netclient.ErrNameInUse):
		return d.name.ID
	case errors.Is(d.err, netclient.ErrPassword):
		return d.password.ID
	default:
		return d.address.ID
	}
}

// buildAddress builds the address field, and beside it a menu of the recent addresses if there are any.
func (d *Join) buildAddress(gui *widget.GUI, r scene.Rect) {
	if len(d.Recent) == 0 {
		widget.DrawTextField(gui, r, &d.address)
		return
	}
	buttonRect := r.CutRight(96)
	r.CutRight(8)
	widget.DrawTextField(gui, r, &d.address)
	widget.DrawButton(gui, buttonRect, widget.Button{Label: "Recent", Menu: func() *widget.Menu {
		choose := func(i int) { d.address.SetText(d.Recent[i]) }
		return widget.NewListMenu(gui, "Recent addresses", 320, d.Recent, -1, choose)
	}})
}

// Key implements [widget.Screen].
func (d *Join) Key(_ *widget.GUI, event input.Event) bool {
	return handleDialogKey(event, func() { d.submit(d.Connect, d.options.Watch) }, d.Back)
}
