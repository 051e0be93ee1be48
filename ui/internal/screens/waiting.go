package screens

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Waiting is shown from asking for a seat until the duel begins.
type Waiting struct {
	// Status says what is awaited, unless the Table does.
	Status string
	Table  duel.Table
	// Addresses is the addresses of a table that is hosted here. Copy puts one on the clipboard, and Copied says that it has.
	Addresses []string
	Copy      func(text string)
	Copied    bool
	Cancel    func()
}

// Build implements [widget.Screen].
func (d *Waiting) Build(s *widget.GUI) {
	open := narrate.OpenSeats(d.Table)
	title, status, height := "Joining a duel", d.Status, 186+48*float64((len(d.Table.Seats)+1)/2)
	switch {
	case d.Table.ID == 0:
	case open > 0:
		status = fmt.Sprintf("The duel begins when all %d seats are taken.", len(d.Table.Seats))
	default:
		status = "The duel begins when everyone is here."
	}
	sharing := d.Addresses != nil && open > 0
	if sharing {
		title, height = "Your table is open", height+84
	} else if d.Table.ID != 0 && d.Addresses == nil {
		title = fmt.Sprint("Table ", d.Table.ID)
	}
	r := widget.DrawDialog(s, title, 640, height)
	footer(s, &r, widget.Button{Label: "Cancel", Click: d.Cancel})
	if sharing {
		d.buildAddress(s, r.CutTop(84))
	}
	s.Text(r.CutTop(30), status, scene.Regular.At(15), s.Colours.Text, widget.Left)
	r.CutTop(6)
	var row scene.Rect
	for i, sitter := range d.Table.Seats {
		if i%2 == 0 {
			row = r.CutTop(48).Inset(0, 4)
		}
		buildSitter(s, row.Column(i%2, 2, 8), duel.ID(i+1), sitter)
	}
}

func (d *Waiting) buildAddress(s *widget.GUI, r scene.Rect) {
	row, label := r.CutTop(50), "Copy"
	if d.Copied {
		label = "Copied"
	}
	widget.DrawButton(s, row.CutRight(120), widget.Button{ID: widget.ID{Name: "copy"}, Label: label, Click: func() { d.Copy(d.Addresses[0]) }})
	row.CutRight(8)
	s.Fill(row, 9, s.Colours.Background)
	s.Text(row.Inset(12, 0), d.Addresses[0], widget.ShrinkToFit(s, d.Addresses[0], scene.Bold.At(24), row.W-24, 13), s.Colours.Accent, widget.Centre)
	remark := "Give this address to the others. They choose Join a duel."
	if strings.HasPrefix(d.Addresses[0], "127.") || strings.HasPrefix(d.Addresses[0], "[::1]") {
		remark = "This address works only on this machine, or through a tunnel to it."
	} else if len(d.Addresses) > 1 {
		remark = "Give this address to the others, or else " + strings.Join(d.Addresses[1:min(3, len(d.Addresses))], " or ")
	}
	s.Text(r.CutTop(28), remark, scene.Regular.At(13), s.Colours.Quiet, widget.Left)
}

func buildSitter(s *widget.GUI, r scene.Rect, id duel.ID, sitter duel.Sitter) {
	name, font, ink, tint := sitter.Name, scene.Bold.At(14), s.Colours.Text, scene.White
	if name == "" || sitter.Away {
		ink, tint = s.Colours.Quiet, scene.Fade(tint, 0.3)
		s.Outline(r, 9, 1, s.Colours.Outline)
	} else {
		s.Fill(r, 9, s.Colours.Panel)
	}
	if name == "" {
		name, font.Face = "Open seat", scene.Regular
	}
	s.Picture(narrate.BeingPicture(id, duel.Wizard), r.CutLeft(48).Centre().Square(32), tint)
	if r.CutRight(12); sitter.Team != 0 {
		r.CutRight(s.Text(r, teamName(sitter.Team), scene.Regular.At(12), s.Colours.Quiet, widget.Right) + 6)
	}
	s.Text(r, name, widget.ShrinkToFit(s, name, font, r.W, 11), ink, widget.Left)
}

// Key implements [widget.Screen].
func (d *Waiting) Key(_ *widget.GUI, e input.Event) bool { return enterOrEscape(e, nil, d.Cancel) }
