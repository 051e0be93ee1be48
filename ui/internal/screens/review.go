package screens

import (
	"fmt"
	"math"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Review shows what the archmage makes of one wizard's duel, while it is still at work too.
type Review struct {
	replay.Review
	Name string
	// Progress is how much of the duel it has been through, and Sets how many sets of gestures that has.
	Progress float64
	Sets     int
	Err      error
	// Watch is given a number of sets. Retry is nil if the duel cannot be played on.
	Watch func(set int)
	Retry func(replay.Mistake)
	Back  func()
}

// Build implements [widget.Screen].
func (d *Review) Build(s *widget.GUI) {
	r := widget.DrawDialog(s, "Review of "+d.Name+"'s duel", 1040, 640)
	line := footer(s, &r, widget.Button{Label: "Done", Primary: true, Click: d.Back}, widget.Button{Label: "Replay", Click: func() { d.Watch(0) }})
	s.Text(line, "A move is judged by all that the opponent might have done, and not by luck.", scene.Regular.At(13), s.Colours.Quiet, widget.Left)
	height := min(84, math.Floor(r.H*0.215))
	slips := r.CutBottom(3 * height)
	d.buildGraph(s, r)

	switch {
	case d.Err != nil:
		complain(s, slips, d.Err)
	case d.Progress < 1:
		box := slips.Centre().Around(360, 40)
		s.Text(box.CutTop(30), fmt.Sprintf("The archmage is going through the duel: %.0f%%", 100*d.Progress), scene.Regular.At(15), s.Colours.Text, widget.Centre)
		widget.DrawProgressBar(s, box.Inset(0, 2), d.Progress)
	case len(d.Mistakes) == 0:
		s.Text(slips, "The archmage finds no turn that was worth playing otherwise.", scene.Regular.At(16), s.Colours.Good, widget.Centre)
	}
	for i, slip := range d.Mistakes {
		d.buildSlip(s, card(s, slips.CutTop(height).Inset(0, 3)).Inset(12, 4), i, slip)
	}
}

func numbered(s *widget.GUI, at scene.Point, i int) {
	s.Shape(scene.Disc, at.Square(20), s.Colours.Danger)
	s.Text(at.Square(20), strconv.Itoa(i+1), scene.Bold.At(12), s.Colours.OnAccent, widget.Centre)
}

func (d *Review) buildSlip(s *widget.GUI, r scene.Rect, i int, slip replay.Mistake) {
	numbered(s, r.CutLeft(30).Centre().Add(-5, 0), i)
	when := r.CutLeft(86).Centre().Around(86, 40)
	turn := narrate.TurnName(slip.Turn)
	s.Text(when.CutTop(22), turn, widget.ShrinkToFit(s, turn, scene.Bold.At(16), when.W-4, 10), s.Colours.Text, widget.Left)
	s.Text(when, fmt.Sprintf("cost %.0f%%", 100*slip.Cost), scene.Regular.At(13), s.Colours.Danger, widget.Left)

	side := min(40, r.H-20)
	for n, move := range []replay.Move{slip.Made, slip.Better} {
		pair := r.CutLeft(2*side+22).Centre().Around(2*side+4, side+17).Add(-6, 0)
		gameui.AddPhraseTooltip(s, pair, move.Reason)
		colour := s.Colours.Quiet
		if n == 1 {
			colour = s.Colours.Good
		}
		s.Text(pair.CutTop(17).Add(0, -2), []string{"Played", "Better"}[n], scene.Regular.At(11), colour, widget.Centre)
		for hand := duel.Left; hand <= duel.Right; hand++ {
			tile := pair.Column(int(hand-duel.Left), 2, 4)
			gameui.DrawTile(s, tile, move.Gestures.Of(hand), hand)
			s.Outline(tile, gameui.TileRadius(side), 1, s.Colours.Edge)
		}
	}

	buttons := r.CutRight(194).Centre().Around(194, 38)
	retry := widget.Button{ID: widget.ID{Name: "retry", N: i}, Label: "Try it again", Chosen: true}
	if d.Retry != nil {
		retry.Click = func() { d.Retry(slip) }
	} else {
		gameui.AddPhraseTooltip(s, buttons, narrate.Text("The server has sent no record of this duel, so it cannot be played on."))
	}
	widget.DrawButton(s, buttons.CutLeft(72), widget.Button{ID: widget.ID{Name: "watch", N: i}, Label: "Watch", Click: func() { d.Watch(slip.Set) }})
	widget.DrawButton(s, buttons.CutRight(116), retry)

	r.W -= 10
	buildReasons(s, r, slip)
}

// buildReasons says what the better move does, and what the other did if that fits.
func buildReasons(s *widget.GUI, r scene.Rect, slip replay.Mistake) {
	size, made := 14.0, gameui.WrapPhrase(s, narrate.Text("Played: "+slip.Made.Reason.String()), 12, r.W)
	better := gameui.WrapPhrase(s, slip.Better.Reason, size, r.W)
	if len(better) > 1 {
		size = 12
		better = gameui.WrapPhrase(s, slip.Better.Reason, size, r.W)
		better = better[:min(3, len(better))]
	}
	if len(better)+len(made) > 3 {
		made = nil
	}
	r = r.Centre().Around(r.W, (float64(len(better))*size+float64(len(made))*12)*widget.LineHeight)
	widget.DrawLines(s, &r, better, size, s.Colours.Text, widget.Left)
	widget.DrawLines(s, &r, made, 12, s.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen].
func (d *Review) Key(_ *widget.GUI, e input.Event) bool { return enterOrEscape(e, d.Back, d.Back) }

// ReviewButton opens the review of one of those viewers of a duel, and asks whose if there are several. It is dim if there is none.
func ReviewButton(s *widget.GUI, d *replay.Duel, viewers []duel.ID, open func(wizard duel.ID)) widget.Button {
	var wizards []widget.Button
	for _, viewer := range viewers {
		if viewer.IsWizard() && d.Reviewable() {
			wizards = append(wizards, widget.Button{Label: d.Header.Seats[viewer-1].Name, Click: func() { open(viewer) }})
		}
	}
	button := widget.Button{Label: "Review"}
	if len(wizards) == 1 {
		button.Click = wizards[0].Click
	} else if len(wizards) > 1 {
		button.Menu = func() *widget.Menu { return widget.NewButtonMenu(s, "Whose moves?", 260, wizards) }
	}
	return button
}
