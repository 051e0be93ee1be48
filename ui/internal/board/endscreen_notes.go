package board

// This file draws the end screen's panel of notes: how the wizards fared, who wants a rematch, and how far the review
// has got.

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// drawEndNotes draws the panel. With any room that is left it says how each wizard fell, except for the one whose fall
// the card describes.
func drawEndNotes(gui *widget.GUI, layout *endLayout, m *model, described duel.ID) {
	size := layout.fontSize(14)
	lineHeight := size * widget.LineHeight
	area := drawEndPanel(gui, layout, layout.notes, "The duel")
	buildEndPeopleButton(gui, layout, m, &area)
	drawReviewProgress(gui, &area, m, size)
	if text := rematchText(m); text != "" && !layout.isPortrait {
		lines := widget.Wrap(gui, widget.Plain(text), size, area.W)
		foot := area.CutBottom(float64(len(lines)) * lineHeight)
		widget.DrawLines(gui, &foot, lines, size, rematchColour(gui, m), widget.Left)
	}
	for _, wizard := range summarisedWizards(&m.view) {
		if height := math.Ceil(2 * lineHeight); area.H >= height {
			drawWizardSummary(gui, area.CutTop(height), m, wizard, size)
			area.CutTop(layout.size(7))
		}
	}

	var falls []narrate.Phrase
	for _, fall := range slices.Backward(m.ledger.Falls()) {
		if fall.Wizard != described {
			falls = append(falls, m.narrator().Fall(fall))
		}
	}
	for _, fall := range falls {
		lines := gameui.WrapPhrase(gui, fall, size, area.W)
		if float64(len(lines))*lineHeight > area.H {
			gameui.AddPhraseTooltip(gui, layout.notes, falls...)
			return
		}
		widget.DrawLines(gui, &area, lines, size, gui.Colours.Text, widget.Left)
	}
}

// summarisedWizards returns both wizards of a duel of two. Otherwise it returns the player's or, for a spectator, the
// winners.
func summarisedWizards(view *duel.View) []*duel.Being {
	return slices.DeleteFunc(wizardsFromViewer(view), func(wizard *duel.Being) bool {
		isWatchedWinner := view.You == duel.Nobody && slices.Contains(view.Winners, wizard.ID)
		return wizard.ID != view.You && !isWatchedWinner && len(view.Wizards()) > 2
	})
}

// drawWizardSummary draws a wizard's face, how many spells he cast, and the hit points that he has left.
func drawWizardSummary(gui *widget.GUI, r scene.Rect, m *model, wizard *duel.Being, size float64) {
	narrator := m.narrator()
	if portrait := r.CutLeft(r.H).Inset(1, 1); wizard.State == duel.Dead {
		m.options.Lineup.DrawFallenPortrait(gui, portrait, wizard.ID)
	} else {
		m.options.Lineup.DrawPortrait(gui, portrait, wizard.ID)
	}
	r.CutLeft(size * 0.7)

	count := narrate.Count(countSpellsCast(wizard), "spell")
	if views.HasUnseenMove(wizard) {
		count = "at least " + count
	}
	sentence := narrate.Format("{} cast "+count, narrator.Name(wizard.ID)).Capitalised()
	if gameui.PhraseWidth(gui, sentence, size) > r.W { // The face says who it is, if the name is too long.
		sentence = narrate.Text("Cast " + count)
	}
	gameui.DrawPhrase(gui, r.CutTop(r.H/2), sentence, size, gui.Colours.Text, widget.Left)
	fullHP := rulesets.Of(narrator.View).StartingHP(duel.Wizard)
	health := gameui.HealthBar{HP: wizard.HP, FullHP: fullHP, Colour: gameui.SideColour(gui, wizard.ID)}
	gameui.DrawHealthBar(gui, r.CutLeft(r.W*0.52).Inset(0, r.H*0.25), health)
	left := narrate.Count(wizard.HP, "hit point") + " left"
	font := widget.ShrinkToFit(gui, left, scene.Regular.At(size), r.W, 11)
	gui.Text(r, left, font, gui.Colours.Quiet, widget.Right)
}

// countSpellsCast counts a wizard's spells. A two-handed spell counts once, and a stab does not count.
func countSpellsCast(wizard *duel.Being) int {
	count := 0
	for _, move := range wizard.Moves {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			castingHands := spells.CastingHandsAfter(move.Gestures, move.Spells, hand)
			if castingHands != duel.NoHand && move.Spells.Of(hand) != duel.Stab {
				count++
			}
		}
	}
	return count
}

// drawReviewProgress says how far the archmage has got with the player's review, if there is to be one. It cuts its
// lines from the bottom of the area.
func drawReviewProgress(gui *widget.GUI, area *scene.Rect, m *model, size float64) {
	review := m.options.Review
	if review == nil || review.Open == nil || m.view.You == duel.Nobody {
		return
	}
	text := "Review shows where the duel turned."
	if review.Progress < 1 {
		text = "The archmage is going through the duel"
		widget.DrawProgressBar(gui, area.CutBottom(6).Inset(0, 1), review.Progress)
	}
	font := widget.ShrinkToFit(gui, text, scene.Regular.At(size), area.W, 11)
	gui.Text(area.CutBottom(size*widget.LineHeight), text, font, gui.Colours.Quiet, widget.Left)
}
