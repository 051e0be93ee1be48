package tournament

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
)

// These limits keep a page small when bots stall. The record holds whatever the page leaves out.
const (
	// maxWholeSets is the most sets of gestures that a page tells in full.
	maxWholeSets = 100
	// setsAtEachEnd is how many sets a page tells from the beginning of a longer duel, and how many from its end.
	setsAtEachEnd = 20
	// maxHarmlessAttacks is how many of a set's attacks that do no damage get a sentence each.
	maxHarmlessAttacks = 3
)

// A duelPage is the data for pages/duel.html, which tells a duel with nothing hidden.
type duelPage struct {
	Duel
	// Result is the sentence that says who won.
	Result string
	Sets   []setRow
}

// A setRow is the table row for one set of gestures and what came of it.
type setRow struct {
	// Name says which turn it is.
	Name      string
	Wizards   [2]wizardCell
	Sentences [][]textSpan
	// SetsLeftOut counts the sets just before this one that the page does not tell.
	SetsLeftOut int
	// harmlessAttacks counts the attacks that did no damage.
	harmlessAttacks int
}

// UntoldAttacks says how many attacks have no sentence of their own. It is empty if there are none.
func (r setRow) UntoldAttacks() string {
	untold := r.harmlessAttacks - maxHarmlessAttacks
	if untold <= 0 {
		return ""
	}
	return "And " + narrate.Count(untold, "more harmless attack") + "."
}

// A wizardCell shows the gestures of one wizard in a set, and his hit points and monsters after it.
type wizardCell struct {
	Hands []gestureTile
	HP    int
	// Monsters holds the living monsters that he controls, with one group for each kind.
	Monsters []monsterGroup
}

// A monsterGroup counts a wizard's monsters of one kind, whose id is also the name of its icon.
type monsterGroup struct {
	Kind  duel.Kind
	Count int
}

// addMonster counts one more monster of a kind.
func (c *wizardCell) addMonster(kind duel.Kind) {
	i := slices.IndexFunc(c.Monsters, func(group monsterGroup) bool { return group.Kind == kind })
	if i < 0 {
		c.Monsters = append(c.Monsters, monsterGroup{Kind: kind, Count: 1})
		return
	}
	c.Monsters[i].Count++
}

// A gestureTile shows one hand's gesture.
type gestureTile struct {
	// Icon is the name of the gesture's picture for this hand.
	Icon string
	// Name is the same for both hands. It serves as the CSS class that colours the tile, and as the picture's text.
	Name string
	// Letter is the gesture's letter, or empty if the hand did nothing.
	Letter string
}

// A textSpan is a part of a sentence, with its CSS class if it has one.
type textSpan struct{ Text, Class string }

// newDuelPage narrates the entries of a finished duel.
func newDuelPage(d Duel, entries []rules.Entry) duelPage {
	page := duelPage{Duel: d}
	var view duel.View
	narrator := narrate.Narrator{View: &view}
	for _, entry := range entries {
		event := entry.Unredacted()
		if event == nil {
			continue
		}
		if isHarmlessAttack(event) {
			row := &page.Sets[len(page.Sets)-1]
			row.harmlessAttacks++
			if row.harmlessAttacks > maxHarmlessAttacks {
				_ = view.Apply(event)
				continue
			}
		}
		sentence := narrator.Describe(event)
		_ = view.Apply(event) // The referee's own events are always valid.
		switch event := event.(type) {
		case duel.TurnBegan:
			page.Sets = append(page.Sets, setRow{Name: narrate.TurnName(event)})
		case duel.Ended:
			page.Result = narrator.Result(view.Winners).String()
			continue
		}
		if len(page.Sets) > 0 {
			row := &page.Sets[len(page.Sets)-1]
			row.updateWizards(event, &view)
			row.addSentence(sentence)
		}
	}
	page.Sets = withoutMiddle(page.Sets)
	return page
}

func isHarmlessAttack(event duel.Event) bool {
	attack, ok := event.(duel.Attacked)
	return ok && attack.Damage == 0
}

// withoutMiddle returns the rows of a duel, less those in the middle if there are too many to show.
func withoutMiddle(rows []setRow) []setRow {
	if len(rows) <= maxWholeSets {
		return rows
	}
	rows[len(rows)-setsAtEachEnd].SetsLeftOut = len(rows) - 2*setsAtEachEnd
	return slices.Delete(rows, setsAtEachEnd, len(rows)-setsAtEachEnd)
}

// updateWizards fills in the wizards' cells from an event, which must have been applied to the view.
func (r *setRow) updateWizards(event duel.Event, view *duel.View) {
	switch event := event.(type) {
	case duel.Gestured:
		cell := &r.Wizards[event.Wizard-1]
		for hand := duel.Left; hand <= duel.Right; hand++ {
			cell.Hands = append(cell.Hands, newGestureTile(event.Gestures.Of(hand), hand))
		}
	case duel.TurnEnded:
		for _, being := range view.Beings {
			if being.Kind == duel.Wizard {
				r.Wizards[being.ID-1].HP = being.HP
			} else if being.State == duel.Alive && being.Master != duel.Nobody {
				r.Wizards[being.Master-1].addMonster(being.Kind)
			}
		}
	}
}

func newGestureTile(gesture duel.Gesture, hand duel.Hand) gestureTile {
	tile := gestureTile{Icon: narrate.GesturePicture(gesture, hand), Name: narrate.GesturePicture(gesture, duel.Right)}
	if gesture != duel.Nothing {
		tile.Letter = gesture.String()
	}
	return tile
}

// addSentence appends a sentence to the row, unless the sentence is empty.
func (r *setRow) addSentence(sentence narrate.Phrase) {
	var spans []textSpan
	for _, span := range sentence {
		spans = append(spans, textSpan{Text: span.Text, Class: cssClass(span)})
	}
	if len(spans) > 0 {
		r.Sentences = append(r.Sentences, spans)
	}
}

// cssClass returns the classes in style.css that give a span its style. It is empty for plain text.
func cssClass(span narrate.Span) string {
	switch span.Style {
	case narrate.BeingName:
		return fmt.Sprint("being ", span.Side)
	case narrate.SpellName:
		return "spell"
	case narrate.Harm:
		return "harm"
	case narrate.Cure:
		return "help"
	default:
		return ""
	}
}
