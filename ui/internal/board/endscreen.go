package board

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// ending reports whether the end screen is up. It lets the last turn play out first.
func (b *Board) ending() bool {
	return b.view.Over && b.Overlay == nil && !b.show.Playing() && !b.lingering && b.company.table.Stage != duel.Filling
}

func (b *Board) buildEnd(s *widget.GUI) {
	widget.DimBackground(s)
	box := s.Bounds.Centre().Around(640, 420)
	widget.DrawPopup(s, box)
	r := box.Inset(28, 22)

	title, colour, shown := "Defeat", s.Colours.Danger, b.view.Winners
	if len(b.view.Winners) == 0 {
		title, colour = "A draw", s.Colours.Text
		for _, w := range b.view.Wizards() {
			shown = append(shown, w.ID)
		}
	} else if b.view.You == duel.Nobody || slices.Contains(b.view.Winners, b.view.You) {
		title, colour = "Victory", s.Colours.Accent
	}
	s.Text(r.CutTop(56), title, scene.Caps.At(46), colour, widget.Centre)

	stand := r.CutTop(140)
	s.Shape(scene.Glow, stand.Centre().Around(480, 230), scene.Fade(colour, 0.22))
	side := min(128, float64(int(stand.W)/len(shown)))
	stand = stand.Centre().Around(side*float64(len(shown)), side)
	for _, id := range shown {
		s.Picture(narrate.BeingPicture(id, duel.Wizard), stand.CutLeft(side), scene.White)
	}

	buttons := r.CutBottom(48)
	r.CutTop(10)
	result := narrate.Narrator{View: &b.view}.Result(b.view.Winners)
	size := 17.0
	if gameui.PhraseWidth(s, result, size) > r.W {
		size = 12
	}
	widget.DrawLines(s, &r, gameui.WrapPhrase(s, result, size, r.W), size, s.Colours.Text, widget.Centre)
	s.Text(r.CutTop(28), b.tally(), scene.Regular.At(14), s.Colours.Quiet, widget.Centre)
	s.Text(r.CutTop(24), b.rematchNews(), scene.Regular.At(14), s.Colours.Good, widget.Centre)

	switch line := r.CutBottom(24).Centre().Around(380, 24).Add(0, -6); {
	case b.Review == nil, b.Review.Open == nil, b.view.You == duel.Nobody:
	case b.Review.Progress == 1:
		s.Text(line, "Review shows where the duel turned.", scene.Regular.At(13), s.Colours.Quiet, widget.Centre)
	default:
		s.Text(line.CutLeft(260), "The archmage is going through the duel", scene.Regular.At(13), s.Colours.Quiet, widget.Left)
		widget.DrawProgressBar(s, line.Inset(0, 10), b.Review.Progress)
	}

	widget.DrawButton(s, buttons.Column(0, 4, 10), widget.Button{Label: "Main menu", Click: b.actions.Leave, TabOrder: 4})
	widget.DrawButton(s, buttons.Column(1, 4, 10), widget.Button{Label: "See the board", Click: func() { b.lingering = true }, TabOrder: 3})
	widget.DrawButton(s, buttons.Column(2, 4, 10), b.ReviewButton(2))
	widget.DrawButton(s, buttons.Column(3, 4, 10), b.rematchButton(widget.ID{Name: "Rematch"}, 1))
}

// A ReviewLink is the way to look back on a duel that is over.
type ReviewLink struct {
	// Progress is how much of it the archmage has been through, from 0 to 1.
	Progress float64
	Open     func()
}

// ReviewButton is dim until there is something to open. A spectator has no moves to review, and gets a replay.
func (b *Board) ReviewButton(tab int) widget.Button {
	button := widget.Button{ID: widget.ID{Name: "Review", N: tab}, Label: "Review", TabOrder: tab}
	if b.view.You == duel.Nobody {
		button.Label = "Replay"
	}
	if b.Review != nil {
		button.Click = b.Review.Open
	}
	return button
}

// tally sums up the player's own duel.
func (b *Board) tally() string {
	text, me := narrate.Count(b.view.Now().Turn, "turn"), b.view.Being(b.view.You)
	if me == nil {
		return text
	}
	chosen := 0
	for _, move := range me.Moves {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if spells.CastingHands(move.Spells, hand) != duel.NoHand && move.Spells.Of(hand) != duel.Stab {
				chosen++
			}
		}
	}
	return fmt.Sprintf("%s  ·  you cast %s, and have %s left", text, narrate.Count(chosen, "spell"), narrate.Count(me.HP, "hit point"))
}
