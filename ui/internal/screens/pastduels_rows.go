package screens

// This file draws the rows of the list of past duels.

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildList builds the rows that are in sight and the scrollbar, after bringing the scroll position into range.
func (d *PastDuels) buildList(gui *widget.GUI, r scene.Rect) {
	const minRowHeight, rowsPerNotch = 54, 3
	d.visibleRows = max(1, int(r.H/minRowHeight))
	d.scroll = max(0, min(d.scroll, float64(len(d.matches)-d.visibleRows)))
	first := int(math.Round(d.scroll))

	gui.AddZone(widget.Zone{Rect: r, Wheel: func(delta float64) { d.scroll -= delta * rowsPerNotch }})
	if len(d.matches) == 0 && d.unread == 0 {
		DrawPlaceholder(gui, r, noMatchesMessage)
	}
	if len(d.matches) > d.visibleRows {
		track := r.CutRight(10).Inset(0, 2)
		r.CutRight(6)
		d.scrollbar.Build(gui, track, first, d.visibleRows, len(d.matches), func(row int) { d.scroll = float64(row) })
	}
	rowHeight := math.Floor(r.H / float64(d.visibleRows))
	for row := first; row < min(len(d.matches), first+d.visibleRows); row++ {
		d.buildRow(gui, r.CutTop(rowHeight).Inset(0, 2), row)
	}
}

// buildRow builds the row at an index in the matches.
func (d *PastDuels) buildRow(gui *widget.GUI, r scene.Rect, row int) {
	summary, id := &d.duels[d.matches[row]], widget.ID{Name: "duel", N: row}
	gui.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { d.clickRow(gui, row) }})
	if row == d.selected {
		gui.GradientBox(r, widget.ControlShape, scene.Rightwards, gui.Colours.Highlight, gui.Colours.Panel)
		gui.OutlineBox(r, widget.ControlShape, 1.4, gui.Colours.Accent)
	} else {
		widget.DrawWell(gui, r, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
	}

	inside := r.Inset(10, 5)
	var portrait, heading scene.Rect
	if gui.IsPortrait() {
		// The heading takes the whole width, and the result lies beside two lines of facts.
		portrait = inside.CutLeft(44).Centre().Square(44)
		inside.CutLeft(8)
		heading = inside.CutTop(24)
		drawResult(gui, inside.CutRight(88), summary)
		inside.CutRight(4)
	} else {
		portrait = inside.CutLeft(inside.H)
		inside.CutLeft(12)
		drawResult(gui, inside.CutRight(104), summary)
		inside.CutRight(10)
		heading = inside.CutTop(math.Round(inside.H * 0.55))
	}
	if summary.Err != nil {
		gui.Shape(scene.Disc, portrait, gui.Colours.Field)
		gui.Outline(portrait, portrait.H/2, 1, gui.Colours.Outline)
		gui.Text(portrait, "?", scene.Bold.At(20), gui.Colours.Quiet, widget.Centre)
		gui.Text(heading, safetext.Line(summary.FileName()), scene.Regular.At(14), gui.Colours.Text, widget.Left)
		gui.Text(inside, unreadableReason(summary), scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		return
	}
	lineup.Of(summary.Header.Seats).DrawPortrait(gui, portrait, mainOpponent(summary))
	gameui.DrawPhrase(gui, heading, matchUp(summary), 15, gui.Colours.Quiet, widget.Left)
	facts := []string{safetext.Line(summary.When()), narrate.Count(summary.Turns, "turn")}
	if summary.Rules != "" {
		facts = append(facts, summary.Rules)
	}
	facts = append(facts, summary.Notes()...)
	if gui.IsPortrait() {
		gui.Text(inside.CutTop(inside.H/2), facts[0], scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		facts = facts[1:]
	}
	gui.Text(inside, strings.Join(facts, factSeparator), scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
}

// clickRow selects a row, and replays its duel if this is the second click of a double click. In a portrait
// window, it opens the duel's card instead.
func (d *PastDuels) clickRow(gui *widget.GUI, row int) {
	const doubleClickTime = 400 * time.Millisecond
	if gui.IsPortrait() {
		d.isCardOpen = true
		d.cardSheet.ScrollTo(0)
	} else if row == d.selected && gui.Now.Sub(d.lastClick) < doubleClickTime {
		d.replaySelection()
	}
	d.lastClick = gui.Now
	d.selectRow(row)
}

// drawResult draws a plate with the result of a duel, and under it a note if the player won with hints.
func drawResult(gui *widget.GUI, r scene.Rect, summary *replay.Summary) {
	if summary.HadHints {
		gui.Text(r.CutBottom(14), "with hints", scene.Regular.At(12), gui.Colours.Quiet, widget.Centre)
	}
	plate, colour := r.Centre().Around(r.W, 24), resultColour(gui, summary.Result)
	widget.DrawPlate(gui, plate, gui.Colours.Background, scene.Mix(gui.Colours.Background, colour, 0.6))
	gui.Text(plate, summary.Result.String(), scene.Bold.At(13), colour, widget.Centre)
}

func resultColour(gui *widget.GUI, result replay.Result) color.NRGBA {
	switch result {
	case replay.Won:
		return gui.Colours.Good
	case replay.Lost, replay.Unreadable:
		return gui.Colours.Danger
	case replay.Drawn:
		return gui.Colours.Accent
	default:
		return gui.Colours.Quiet
	}
}

// matchUp names the wizards of a duel, as in "Ann against Druid".
func matchUp(summary *replay.Summary) narrate.Phrase {
	own, opponents := summary.Sides()
	if len(opponents) == 0 {
		return summary.Names(own)
	}
	return narrate.Format("{} against {}", summary.Names(own), summary.Names(opponents))
}

// mainOpponent returns the wizard whose picture stands for a duel: an opponent who won, or else the first opponent.
func mainOpponent(summary *replay.Summary) duel.ID {
	own, opponents := summary.Sides()
	if i := slices.IndexFunc(opponents, func(id duel.ID) bool { return slices.Contains(summary.Winners, id) }); i >= 0 {
		return opponents[i]
	}
	return append(opponents, own...)[0]
}

// unreadableReason says why a file cannot be read, without repeating its path.
func unreadableReason(summary *replay.Summary) string {
	return strings.Replace(ErrorText(summary.Err), safetext.Line(summary.Path), "It", 1)
}
