package replay

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
)

// A Summary describes a duel for the list of past duels.
type Summary struct {
	// Wizards lists the wizards' names.
	Wizards narrate.Phrase
	// Result says who won, or that the duel is unfinished.
	Result narrate.Phrase
	// Facts holds short phrases: the date, or the file's name if there is no date, then the number of turns, and then
	// anything unusual.
	Facts []string
	// Rules describes the duel's rules, and is empty for the classic rules with no house rules.
	Rules string
	// Player is the player's wizard, or Nobody.
	Player duel.ID
	// Portrait is the wizard whose picture stands for the duel.
	Portrait duel.ID
}

// Summary returns the summary of the duel for the player with that name.
func (d *Duel) Summary(playerName string) Summary {
	view := d.viewAtEnd(d.PlayerWizard(playerName))
	result := narrate.Text("Unfinished.")
	if view.Over {
		result = narrate.Narrator{View: view}.Result(view.Winners)
	}
	var rules string
	if view.Rules != "" {
		rules = narrate.RulesSummary(rulesets.Of(view).Options())
	}
	return Summary{
		Rules:    rules,
		Wizards:  listWizards(view),
		Result:   result,
		Facts:    d.facts(view),
		Player:   view.You,
		Portrait: portraitWizard(view),
	}
}

// listWizards names all the wizards, without calling any of them "you".
func listWizards(view *duel.View) narrate.Phrase {
	var ids []duel.ID
	for _, wizard := range view.Wizards() {
		ids = append(ids, wizard.ID)
	}
	narrator := narrate.Narrator{View: view, Label: func(id duel.ID) string { return view.Being(id).Name }}
	return narrator.NameList(ids)
}

// portraitWizard returns the first winner, or else the viewer's wizard, or else the first wizard.
func portraitWizard(view *duel.View) duel.ID {
	switch {
	case len(view.Winners) > 0:
		return view.Winners[0]
	case view.You != duel.Nobody:
		return view.You
	default:
		return 1
	}
}

// facts returns [Summary.Facts], given the view at the end of the duel's last frame.
func (d *Duel) facts(view *duel.View) []string {
	title := d.name
	if !d.Header.Began.IsZero() {
		title = d.Header.Began.Local().Format("2 Jan 2006, 15:04")
	}
	finishedTurns := view.Now().Turn
	if !view.Over {
		finishedTurns = max(0, finishedTurns-1)
	}
	facts := []string{title, narrate.Count(finishedTurns, "turn")}
	if d.Header.Witnessed {
		facts = append(facts, "as you saw it")
	}
	if inherited := d.Header.Inherited; inherited > 0 && inherited < len(view.Turns) {
		facts = append(facts, "taken up at "+strings.ToLower(narrate.TurnName(view.Turns[inherited])))
	}
	return facts
}
