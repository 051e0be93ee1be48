package screens

import (
	"errors"
	"fmt"
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/safetext"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// Join asks for a server's address, and a name to sit down under.
type Join struct {
	// Connect joins or watches, and Browse opens the lobby.
	Connect, Browse func(addr string, options netclient.Options)
	Back            func()
	Recent          []string

	options                 netclient.Options
	address, name, password widget.TextField
	trouble                 error
}

// NewJoin returns the dialog. Trouble, unless it is nil, is why a try with those options failed.
func NewJoin(addr string, options netclient.Options, trouble error) *Join {
	d := &Join{options: options, name: nameEntry("name", options.Name), password: passwordEntry(options.Password, "Only if you were given one"), trouble: trouble}
	d.address = widget.NewTextField("address", addr, "host, or host:port", 260)
	d.address.Selected, d.password.Selected = trouble == nil, true
	return d
}

func nameEntry(id, name string) widget.TextField {
	return widget.NewTextField(id, name, "A name", safetext.MaxNameLength)
}

func passwordEntry(text, placeholder string) widget.TextField {
	e := widget.NewTextField("password", text, placeholder, 200)
	e.Secret = true
	return e
}

// try checks what has been typed, and then goes on.
func (d *Join) try(then func(string, netclient.Options), watch bool) {
	o, addr := d.options, strings.TrimSpace(d.address.Text())
	if _, d.trouble = netaddr.Parse(addr); d.trouble == nil {
		o.Name, d.trouble = safetext.Name(d.name.Text())
	}
	if o.Password, o.Watch = d.password.Text(), watch; d.trouble == nil {
		then(addr, o)
	}
}

// Build implements [widget.Screen].
func (d *Join) Build(s *widget.GUI) {
	title := "Join a duel"
	if d.options.Table != 0 {
		title = fmt.Sprint("Join table ", d.options.Table)
	}
	r := widget.DrawDialog(s, title, 720, 396)
	footer(s, &r,
		widget.Button{Label: "Join", Primary: !d.options.Watch, Click: func() { d.try(d.Connect, false) }},
		widget.Button{Label: "Watch", Primary: d.options.Watch, Click: func() { d.try(d.Connect, true) }},
		widget.Button{Label: "See the tables", Click: func() { d.try(d.Browse, false) }},
		widget.Button{Label: "Back to the menu", Click: d.Back})
	if errors.Is(d.trouble, netclient.ErrNameInUse) {
		s.FocusFirst(d.name.ID)
	} else if errors.Is(d.trouble, netclient.ErrPassword) {
		s.FocusFirst(d.password.ID)
	}
	s.FocusFirst(d.address.ID)

	row := setting(s, &r, "Address", "Type it, or paste it with Ctrl+V.")
	recent := row
	if len(d.Recent) > 0 {
		recent = row.CutRight(96)
		row.CutRight(8)
	}
	if widget.DrawTextField(s, row, &d.address); len(d.Recent) > 0 {
		widget.DrawButton(s, recent, widget.Button{Label: "Recent", Menu: func() *widget.Menu {
			return widget.NewListMenu(s, "Recent addresses", 320, d.Recent, -1, func(i int) { d.address.SetText(d.Recent[i]) })
		}})
	}
	widget.DrawTextField(s, setting(s, &r, "Your name", ""), &d.name)
	widget.DrawTextField(s, setting(s, &r, "Password", ""), &d.password)
	r.CutTop(8)
	complain(s, r, d.trouble)
}

// Key implements [widget.Screen].
func (d *Join) Key(_ *widget.GUI, e input.Event) bool {
	return enterOrEscape(e, func() { d.try(d.Connect, d.options.Watch) }, d.Back)
}
