package screens

import (
	"path/filepath"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// PastDuels lists the duels that are kept on this machine.
type PastDuels struct {
	// Rows is nil until the folder has been read.
	Rows []PastDuelRow
	// Read asks for a row to be filled in, the first time that it is on show.
	Read           func(*PastDuelRow)
	Replay, Export func(*replay.Duel)
	Review         func(d *replay.Duel, wizard duel.ID)
	Back           func()

	pager pager
}

// A PastDuelRow is one file.
type PastDuelRow struct {
	Path string
	// Duel is nil while it is being read, and after Trouble.
	Duel    *replay.Duel
	Summary replay.Summary
	Err     error

	asked bool
}

// Build implements [widget.Screen].
func (d *PastDuels) Build(s *widget.GUI) {
	r := widget.DrawDialog(s, "Past duels", 880, min(650, 152+rowHeight*float64(max(3, len(d.Rows)))))
	line := footer(s, &r, widget.Button{Label: "Back", Click: d.Back})
	first, end := d.pager.build(s, r, line, len(d.Rows))
	if d.Rows != nil && len(d.Rows) == 0 {
		s.Text(r, "Every duel that you play is kept here, to watch and to learn from.", scene.Regular.At(16), s.Colours.Quiet, widget.Centre)
	}
	for i := first; i < end; i++ {
		row := &d.Rows[i]
		if !row.asked {
			row.asked = true
			d.Read(row)
		}
		d.buildRow(s, listRow(s, &r), i)
	}
}

func (d *PastDuels) buildRow(s *widget.GUI, r scene.Rect, i int) {
	row := &d.Rows[i]
	if row.Duel == nil {
		s.Text(r.CutTop(22), safetext.Line(filepath.Base(row.Path)), scene.Regular.At(14), s.Colours.Quiet, widget.Left)
		if row.Err != nil {
			s.Text(r, strings.Replace(ErrorText(row.Err), safetext.Line(row.Path), "It", 1), scene.Regular.At(13), s.Colours.Danger, widget.Left)
		}
		return
	}
	buttons, export, viewers := r.CutRight(264), widget.Button{Label: "Export"}, row.Duel.Viewers()
	if row.Duel.CheckPlayable() == nil {
		export.Click = func() { d.Export(row.Duel) }
	}
	if row.Summary.Player != duel.Nobody {
		viewers = []duel.ID{row.Summary.Player}
	}
	review := ReviewButton(s, row.Duel, viewers, func(wizard duel.ID) { d.Review(row.Duel, wizard) })
	for n, b := range []widget.Button{{Label: "Replay", Chosen: true, Click: func() { d.Replay(row.Duel) }}, review, export} {
		b.ID = widget.ID{Name: b.Label, N: i}
		widget.DrawButton(s, buttons.Column(n, 3, 6), b)
	}
	s.Picture(narrate.BeingPicture(row.Summary.Portrait, duel.Wizard), r.CutLeft(r.H), scene.White)
	r = r.Inset(12, 0)
	gameui.DrawPhrase(s, r.CutTop(22), row.Summary.Wizards, 15, s.Colours.Quiet, widget.Left)
	gameui.DrawPhrase(s, r, narrate.Format("{}  ·  {}", narrate.Text(safetext.Line(strings.Join(row.Summary.Facts, "  ·  "))), row.Summary.Result), 13, s.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen].
func (d *PastDuels) Key(_ *widget.GUI, e input.Event) bool {
	return d.pager.key(e) || enterOrEscape(e, nil, d.Back)
}
