package board

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A handRow is one hand's row in one lane. It lasts for one build.
type handRow struct {
	model *model
	gui   *widget.GUI
	lane  *Lane
	// wizard is as the stage has shown him. He lacks the latest move if hidesLatestMove is true.
	wizard          *duel.Being
	hidesLatestMove bool
	hand            duel.Hand
	// prospects are the spells that the hand can finish from the gestures that it has made, without a surrender.
	prospects []hands.Prospect
}

// A castSpell is a spell that a hand has cast.
type castSpell struct {
	spell duel.Spell
	// first and last are the indexes of the moves that began and finished the spell.
	first, last int
	// steps is the sequence of gestures that made the spell.
	steps []hands.Step
}

func (r *handRow) rules() *rulesets.Ruleset { return rulesets.Of(&r.model.view) }

// isOwn reports whether the hand is the viewer's.
func (r *handRow) isOwn() bool { return r.wizard.ID == r.model.view.You }

// listsSpells reports whether the row says what the hand can finish.
func (r *handRow) listsSpells() bool {
	return r.wizard.State == duel.Alive && !r.model.shownView().Over && !r.hidesLatestMove
}

// columnOf returns the column of the wizard's move at that index. The column may be out of sight on either side.
// A portrait layout has so few columns that it leaves none blank for the sets in which the wizard made no move.
func (r *handRow) columnOf(move int) int {
	moves := r.model.view.Being(r.wizard.ID).Moves
	if !r.lane.isPortrait {
		return rightmostSet(r.model) - moves[move].Set
	}
	column := len(moves) - 1 - move - r.model.scrollback
	if r.lane.slotSize > 0 && !r.hasMovedInLatestSet() {
		column++
	}
	return column
}

// hasMovedInLatestSet reports whether the wizard has made a move in the latest set of gestures that the lanes have.
func (r *handRow) hasMovedInLatestSet() bool {
	moves := r.model.view.Being(r.wizard.ID).Moves
	return len(moves) > 0 && moves[len(moves)-1].Set >= rightmostSet(r.model)+r.model.scrollback
}

// hasSlot reports whether the row has a column for a gesture that is still to be made. To save room, a portrait layout
// gives only the player's rows one.
func (r *handRow) hasSlot() bool { return !r.lane.isPortrait || r.lane.slotSize > 0 }

// extent returns the visible part of the row that the moves from first to last cover.
func (r *handRow) extent(first, last int) scene.Rect {
	firstTile := r.lane.Tile(r.hand, r.columnOf(first))
	lastTile := r.lane.Tile(r.hand, r.columnOf(last))
	return firstTile.Union(lastTile).Intersect(r.lane.Row(r.hand))
}

// castAt returns the spell that the hand finished with the move at that index, and reports whether there was one.
func (r *handRow) castAt(move int) (castSpell, bool) {
	spell := r.wizard.Moves[move].Spells.Of(r.hand)
	if spell == duel.NoSpell {
		return castSpell{}, false
	}
	steps := r.sequenceMade(move, spell)
	return castSpell{spell: spell, first: max(0, move-len(steps)+1), last: move, steps: steps}, true
}

// sequenceMade returns the sequence of gestures with which the move at that index finished a spell. The other hand may
// have led a two-handed spell. If the gestures do not tell, as on a hackfest server, it returns the first sequence.
func (r *handRow) sequenceMade(move int, spell duel.Spell) []hands.Step {
	matcher := r.rules().Matcher()
	sequences := matcher.Sequences(spell)
	if len(sequences) == 0 {
		return nil
	}
	// An Anti-spell that broke the history at this move came after the spell.
	history := hands.HistoryOf(r.wizard.Moves[:move]).After(r.wizard.Moves[move].Gestures)
	for _, hand := range []duel.Hand{r.hand, duel.BothHands &^ r.hand} {
		if steps := matcher.SequenceMade(history, hand, spell); steps != nil {
			return steps
		}
	}
	return sequences[0]
}
