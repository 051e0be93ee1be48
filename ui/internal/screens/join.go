package screens

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// maxAddressLength is just over the length of the longest link, so that a longer one is refused and not cut short.
const maxAddressLength = 2001

// Join is the dialog that asks for a server's address or a link, the player's name and a password. It also lists the
// tables nearby.
type Join struct {
	// Connect joins or watches a table at a server.
	Connect func(addr string, options netclient.Options)
	// Browse opens a server's lobby.
	Browse func(addr string, options netclient.Options)
	Back   func()
	// Recent holds the addresses that the player has joined before.
	Recent []string
	// Nearby is the list of the tables nearby. It is nil if the app does not look for any.
	Nearby *NearbyList
	// LinksOnly is true in a browser, which cannot reach a plain address.
	LinksOnly bool

	// options are those that the dialog was opened with. The form replaces the name, the password and Watch.
	options                 netclient.Options
	address, name, password widget.TextField
	// err is why the last attempt failed, or nil.
	err   error
	sheet widget.Sheet
}

// NewJoin returns the dialog, filled in with an address and options. Unless err is nil, the dialog shows it as the
// reason why an attempt with those values failed.
func NewJoin(addr string, options netclient.Options, err error) *Join {
	d := &Join{
		options:  options,
		address:  widget.NewTextField("address", addr, "A link, host, or host:port", maxAddressLength),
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
	parsed, err := netaddr.Parse(addr)
	if err != nil {
		d.err = err
		return
	}
	options := d.options
	options.Password = d.password.Text()
	options.Watch = watch
	if link := parsed.Link(); link.URL != "" {
		options.Password = cmp.Or(options.Password, link.Password)
		options.Table = cmp.Or(link.Table, options.Table)
		link.Watch = false // The button that was pressed decides.
		addr = link.String()
	}
	d.submitName(next, addr, options)
}

// submitName adds the player's name to the options and calls next, or else shows what is wrong with the name.
func (d *Join) submitName(next func(string, netclient.Options), addr string, options netclient.Options) {
	options.Name, d.err = readOwnName(&d.name)
	if d.err == nil {
		next(addr, options)
	}
}

// chooseNearby is like submit, for a table from the list. If the table needs a password and none has been typed, it
// puts the table's address in the form and asks for the password. A table that needs none is sent none.
func (d *Join) chooseNearby(gui *widget.GUI, table backend.NearbyTable, choice nearbyChoice) {
	options := netclient.Options{Watch: choice == watchNearby}
	if table.Locked {
		options.Password = d.password.Text()
	}
	switch {
	case table.Locked && options.Password == "":
		d.address.SetText(table.Address)
		d.options.Table = 0
		d.options.Watch = options.Watch
		d.err = errors.New("type the password first")
		d.sheet.ScrollTo(0)
		gui.Focus(d.password.ID)
	case choice == browseNearby:
		d.submitName(d.Browse, table.Address, options)
	default:
		d.submitName(d.Connect, table.Address, options)
	}
}

// prefersWatching reports whether Enter watches, as it does for a spectator's link.
func (d *Join) prefersWatching() bool {
	link, _ := netaddr.ParseLink(d.address.Text())
	return d.options.Watch || link.Watch
}

func (d *Join) title() string {
	if d.options.Table != 0 {
		return fmt.Sprint("Join table ", d.options.Table)
	}
	return "Join a duel"
}

func (d *Join) buttons() []widget.Button {
	watch := d.prefersWatching()
	return []widget.Button{
		{Label: "Join", Primary: !watch, Click: func() { d.submit(d.Connect, false) }},
		{Label: "Watch", Primary: watch, Click: func() { d.submit(d.Connect, true) }},
		{Label: "See the tables", Click: func() { d.submit(d.Browse, false) }},
		{Label: "Back to the menu", Click: d.Back},
	}
}

// Build implements [widget.Screen].
func (d *Join) Build(gui *widget.GUI) {
	choose := func(table backend.NearbyTable, choice nearbyChoice) { d.chooseNearby(gui, table, choice) }
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title: d.title(),
			Place: widget.SheetAtTop,
			Body: func(body *scene.Rect) {
				d.buildForm(gui, body)
				if d.Nearby != nil {
					DrawSectionHeading(gui, body, nearbyHeading)
					d.Nearby.buildRows(gui, body, choose)
				}
			},
			Error:   errorTextOrEmpty(d.err),
			Buttons: d.buttons(),
		})
		return
	}
	height := 396.0
	if d.Nearby != nil {
		height = 580
	}
	body := widget.DrawDialog(gui, d.title(), 760, height)
	DrawFooter(gui, &body, d.buttons()...)
	d.buildForm(gui, &body)
	if d.Nearby == nil {
		body.CutTop(8)
		drawError(gui, body, d.err)
		return
	}
	if d.err != nil {
		drawError(gui, body.CutBottom(42).Add(0, 4), d.err)
	}
	d.Nearby.build(gui, body, choose)
}

// buildForm cuts the rows of the three fields off the top of the body.
func (d *Join) buildForm(gui *widget.GUI, body *scene.Rect) {
	gui.FocusFirst(d.initialFocus())
	label, note := "Address or link", "Type it, or paste it with "+input.PasteKeys+"."
	if d.LinksOnly {
		label = "Link"
		d.address.Placeholder = "The link that the host gave you"
	}
	if gui.IsTouch() || gui.IsPortrait() {
		note = ""
	}
	d.buildAddress(gui, drawFormRow(gui, body, label, note))
	widget.DrawTextField(gui, drawFormRow(gui, body, "Your name", ""), &d.name)
	widget.DrawTextField(gui, drawFormRow(gui, body, "Password", ""), &d.password)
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
	if d.Nearby != nil && d.Nearby.handleKey(event) {
		return true
	}
	return HandleDialogKey(event, func() { d.submit(d.Connect, d.prefersWatching()) }, d.Back)
}
