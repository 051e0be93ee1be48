package screens

import (
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/address"
	"spellcast/internal/plain"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/scene"
)

// Join asks for a server's address and a name to sit down under.
type Join struct {
	join          func(addr, name string)
	back          func()
	address, name kit.Entry
	trouble       error
}

// NewJoin returns the dialog. Trouble, unless it is nil, is why the last try failed.
func NewJoin(addr, name string, trouble error, join func(addr, name string), back func()) *Join {
	d := &Join{join: join, back: back, name: nameEntry(name), trouble: trouble}
	d.address = kit.Entry{ID: kit.ID{Name: "address"}, Placeholder: "host, or host:port", Most: 260}
	d.address.SetText(addr)
	return d
}

func (d *Join) try() {
	var name string
	if _, d.trouble = address.Parse(d.address.Text()); d.trouble == nil {
		name, d.trouble = plain.Name(d.name.Text())
	}
	if d.trouble == nil {
		d.join(d.address.Text(), name)
	}
}

// Build implements [kit.Screen].
func (d *Join) Build(s *kit.Stage) {
	r := s.Dialog("Join a duel", 680, 340)
	footer(s, &r, kit.Button{Label: "Join", Primary: true, Click: d.try}, kit.Button{Label: "Back to the menu", Click: d.back})
	if errors.Is(d.trouble, netclient.ErrNameInUse) {
		s.FocusFirst(d.name.ID)
	}
	s.FocusFirst(d.address.ID)
	s.Entry(setting(s, &r, "Address", "Whoever runs the server has it."), &d.address)
	s.Entry(setting(s, &r, "Your name", ""), &d.name)
	if r.CutTop(8); d.trouble != nil {
		s.Paragraph(&r, plain.Clip(Sentence(d.trouble), 240), 14, s.Colours.Danger, kit.Left)
	}
}

// Key implements [kit.Screen].
func (d *Join) Key(_ *kit.Stage, e input.Event) bool { return enterOrEscape(e, d.try, d.back) }

// Waiting is shown from asking for a seat until the duel begins.
type Waiting struct {
	// Status says what is awaited, and Table who has come, if the server says.
	Status string
	Table  netclient.Waiting
	Cancel func()
}

// Build implements [kit.Screen].
func (d *Waiting) Build(s *kit.Stage) {
	rows := (d.Table.Seats + 1) / 2
	r := s.Dialog("Joining a duel", 600, 186+48*float64(rows))
	footer(s, &r, kit.Button{Label: "Cancel", Click: d.Cancel})
	status := d.Status
	if d.Table.Seats > 0 {
		status = fmt.Sprintf("The duel begins when all %d seats are taken.", d.Table.Seats)
	}
	s.Text(r.CutTop(30), status, scene.Regular.At(15), s.Colours.Text, kit.Left)
	r.CutTop(6)
	var row scene.Rect
	for i := range d.Table.Seats {
		if i%2 == 0 {
			row = r.CutTop(48).Inset(0, 4)
		}
		seat := row.Column(i%2, 2, 8)
		if i >= len(d.Table.Names) {
			s.Outline(seat, 9, 1, s.Colours.Edge)
			s.Text(seat.Inset(14, 0), "Empty seat", scene.Regular.At(14), s.Colours.Quiet, kit.Left)
			continue
		}
		s.Fill(seat, 9, s.Colours.Panel)
		s.Picture(kit.Portrait(duel.ID(i+1), duel.Wizard), seat.CutLeft(48).Centre().Square(32), scene.White)
		s.Text(seat.Inset(2, 0), d.Table.Names[i], scene.Bold.At(14), s.Colours.Text, kit.Left)
	}
}

// Key implements [kit.Screen].
func (d *Waiting) Key(_ *kit.Stage, e input.Event) bool { return enterOrEscape(e, nil, d.Cancel) }
