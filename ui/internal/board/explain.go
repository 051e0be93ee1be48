package board

// This file works out what the popup over a gesture in a lane says.

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
)

// An explanation says where one of a hand's gestures leads, or where it led.
type explanation struct {
	popup spellPopup
	// first and last are the indexes of the first and the last move to highlight.
	first, last int
}

// explainMove highlights the gestures that count together with the hand's move at that index,
// and draws a popup of every spell that the move leads to or led to.
func explainMove(row *handRow, index int) {
	latest := len(row.wizard.Moves) - 1
	var prospects []hands.Prospect
	for _, prospect := range row.prospects {
		if includesMove := prospect.Made > latest-index; includesMove {
			prospects = append(prospects, prospect)
		}
	}
	var e explanation
	if len(prospects) > 0 || index == latest {
		e = explainLiveMove(row, index, prospects)
	} else {
		e = explainSpentMove(row, index)
	}
	if remarks := moveRemarks(row, row.wizard.Moves[index]); remarks != "" {
		e.popup.footer = remarks // Help on a spell that the hand can finish would read as the cause of the gesture.
	}
	if len(e.popup.rows) == 0 {
		e.popup.title = handName(row)
		e.popup.footer += "This leads to no spell."
	}

	highlight := row.extent(max(0, e.first), e.last).Inset(-3, -3)
	row.gui.Outline(highlight, gameui.TileRadius(highlight.H)+1, 2, row.gui.Colours.Text)
	e.popup.draw(row.gui, highlight)
}

// explainLiveMove explains the latest move, or an earlier one that still counts towards the prospects.
// It lists the prospects, and then the spells that the move has already helped to cast.
func explainLiveMove(row *handRow, index int, prospects []hands.Prospect) explanation {
	latest := len(row.wizard.Moves) - 1
	e := explanation{first: min(index, latest-longestProgress(prospects)+1), last: latest}
	e.popup.title = handName(row) + " can finish"

	isGesturing := views.AwaitsGestures(row.model.shownView(), row.wizard.ID)
	for _, prospect := range prospects {
		note := howSoon(prospect, isGesturing)
		if prospect.Uncertain {
			note = "maybe " + note
		}
		e.popup.addProspect(prospect, note, urgencyColour(row.gui, prospect, row.isOwn()))
	}
	for _, cast := range castsUsingMove(row, index) {
		e.popup.rows = append(e.popup.rows, castRow(row, cast))
	}
	if urgent := hands.MostUrgent(prospects, 1); len(urgent) > 0 {
		spell := urgent[0].Spell
		help := narrate.HelpFor(row.rules(), spell)
		e.popup.footer = fmt.Sprintf("%s: %s Stopped by: %s", spells.Name(spell), help.Effect, help.StoppedBy)
	}
	return e
}

// explainSpentMove explains a move that no longer counts towards any spell.
// It lists the spells that the move helped to cast, and then the prospects that the hand had just after it.
func explainSpentMove(row *handRow, index int) explanation {
	history := hands.HistoryOf(row.wizard.Moves[:index+1])
	prospects := hands.State{Matcher: row.rules().Matcher(), History: history}.Prospects(row.hand)
	e := explanation{first: min(index, index-longestProgress(prospects)+1), last: index}
	e.popup.title = fmt.Sprintf("After turn %d, this led to", turnOfMove(row, index))

	for _, cast := range castsUsingMove(row, index) {
		e.popup.rows = append(e.popup.rows, castRow(row, cast))
		e.first = min(e.first, cast.first)
		e.last = cast.last
	}
	for _, prospect := range prospects {
		e.popup.addProspect(prospect, fmt.Sprint(len(prospect.Needs()), " short"), row.gui.Colours.Quiet)
	}
	return e
}

// castsUsingMove returns the spells that the hand cast with the help of its move at that index, the earliest first.
func castsUsingMove(row *handRow, index int) []castSpell {
	var casts []castSpell
	for last := index; last < len(row.wizard.Moves); last++ {
		if cast, ok := row.castAt(last); ok && cast.first <= index {
			casts = append(casts, cast)
		}
	}
	return casts
}

// castRow returns the popup's row for a spell that was cast.
func castRow(row *handRow, cast castSpell) spellPopupRow {
	return spellPopupRow{
		spell:      cast.spell,
		steps:      cast.steps,
		note:       fmt.Sprint("cast in turn ", turnOfMove(row, cast.last)),
		noteColour: row.gui.Colours.Good,
	}
}

// moveRemarks returns sentences about anything unusual in a hand's move, each followed by a space.
func moveRemarks(row *handRow, move duel.Move) string {
	var remarks string
	if move.Broken {
		remarks += "The history is broken here, so no gesture up to this one counts. "
	}
	if !move.Forced.Includes(row.hand) {
		return remarks
	}
	spell := row.model.forcedBy[moveKey{wizard: row.wizard.ID, set: move.Set}]
	if spell == duel.NoSpell {
		return remarks + "A mind spell forced this gesture. "
	}
	rule := narrate.HelpFor(row.rules(), spell).Effect
	return remarks + spells.Name(spell) + " forced this gesture. Its rule: " + rule + " "
}

// handName returns a name such as "Your left hand".
func handName(row *handRow) string {
	return row.model.narrator().Possessive(row.wizard.ID).Capitalised().String() + " " + row.hand.String() + " hand"
}

// turnOfMove returns the number of the turn in which the wizard made the move at that index.
func turnOfMove(row *handRow, index int) int {
	return row.model.view.Turns[row.wizard.Moves[index].Set].Turn
}
