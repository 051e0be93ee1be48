package screens

// This file holds the filters above the list of past duels, and the line of status beneath it.

import (
	"fmt"
	"slices"

	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// filteredResults holds the choices of the filter for the result, after the first, which is any result.
var filteredResults = []replay.Result{replay.Won, replay.Lost, replay.Drawn, replay.Unfinished, replay.Unreadable}

// rulesKindLabels holds the choices of the filter for the rules, by [replay.RulesKind].
var rulesKindLabels = []string{
	0:                             "Any rules",
	replay.Classic:                "Classic",
	replay.ClassicWithHouseRules:  "Classic, house rules",
	replay.Warlocks:               "Warlocks",
	replay.WarlocksWithHouseRules: "Warlocks, house rules",
}

// An opponentChoice is a value of [replay.Filter.Opponent], with its label.
type opponentChoice struct{ value, label string }

// opponentChoices returns the choices of the filter for the opponent. They include each built-in bot that has played in
// one of the duels or is the current choice, the weakest first.
func opponentChoices(duels []replay.Summary, current string) []opponentChoice {
	isOffered := map[string]bool{current: true}
	for i := range duels {
		for _, seat := range duels[i].Header.Seats {
			isOffered[replay.BotID(seat.Bot)] = true
		}
	}
	choices := []opponentChoice{
		{value: "", label: "Any opponent"},
		{value: replay.AnyPerson, label: "People"},
		{value: replay.AnyBot, label: "Bots"},
	}
	for _, spec := range bot.All() {
		if isOffered[spec.Level] {
			choices = append(choices, opponentChoice{value: spec.Level, label: spec.Name})
		}
	}
	return choices
}

// buildFilters builds a dropdown for the result, one for the opponent and one for the rules.
func (d *PastDuels) buildFilters(gui *widget.GUI, resultRect, opponentRect, rulesRect scene.Rect) {
	dropdown := func(rect scene.Rect, title string, labels []string, chosen int, change func(*replay.Filter, int)) {
		widget.DrawDropdown(gui, rect, widget.ID{Name: title}, title, labels, chosen, func(choice int) {
			filter := d.filter
			change(&filter, choice)
			d.setFilter(filter)
		})
		if chosen > 0 {
			gui.OutlineBox(rect, widget.ControlShape, 1, gui.Colours.Accent)
		}
	}

	results, chosenResult := []string{"Any result"}, 0
	for i, result := range filteredResults {
		results = append(results, result.String())
		if d.filter.HasResult && d.filter.Result == result {
			chosenResult = i + 1
		}
	}
	dropdown(resultRect, "Result", results, chosenResult, func(f *replay.Filter, choice int) {
		f.Result, f.HasResult = 0, choice > 0
		if f.HasResult {
			f.Result = filteredResults[choice-1]
		}
	})

	opponents := d.opponents // More may be found while the menu is open.
	var names []string
	for _, choice := range opponents {
		names = append(names, choice.label)
	}
	chosenOpponent := slices.IndexFunc(opponents, func(c opponentChoice) bool { return c.value == d.filter.Opponent })
	dropdown(opponentRect, "Opponent", names, chosenOpponent, func(f *replay.Filter, choice int) {
		f.Opponent = opponents[choice].value
	})

	dropdown(rulesRect, "Rules", rulesKindLabels, int(d.filter.Rules), func(f *replay.Filter, choice int) {
		f.Rules = replay.RulesKind(choice)
	})
}

// buildStatus says how many duels are listed, beside the buttons that act on a filtered list.
func (d *PastDuels) buildStatus(gui *widget.GUI, r scene.Rect) {
	widths := []float64{96, 116}
	for i, button := range d.filterButtons() {
		widget.DrawButton(gui, r.CutRight(widths[i]), button)
		r.CutRight(8)
	}
	d.drawStatus(gui, r)
}

func (d *PastDuels) drawStatus(gui *widget.GUI, r scene.Rect) {
	drawCaption(gui, r.Inset(4, 0), d.status(), 13, 13, gui.Colours.Quiet)
}

func (d *PastDuels) isFiltered() bool { return d.filter != replay.Filter{} }

// filterButtons returns, if some duels are filtered out, a button that shows them again and one that deletes the rest.
func (d *PastDuels) filterButtons() []widget.Button {
	if !d.isFiltered() {
		return nil
	}
	buttons := []widget.Button{{Label: "Show all", TabOrder: pagerTabOrder, Click: func() {
		d.search.SetText("")
		d.setFilter(replay.Filter{})
	}}}
	if d.unread == 0 && len(d.matches) > 1 {
		buttons = append(buttons, widget.Button{Label: "Delete these", TabOrder: pagerTabOrder, Click: d.deleteMatches})
	}
	return buttons
}

// status returns the number of the listed duels and the player's score in them, or says how many are still to be read.
func (d *PastDuels) status() string {
	count := narrate.Count(len(d.duels), "duel")
	if d.isFiltered() {
		count = fmt.Sprintf("%d of %s", len(d.matches), count)
	}
	switch {
	case d.unread < 0:
		return ""
	case d.unread > 0:
		return fmt.Sprintf("%s so far%sreading %d more", count, factSeparator, d.unread)
	}
	var tally [replay.Decided + 1]int
	for _, match := range d.matches {
		tally[d.duels[match].Result]++
	}
	if tally[replay.Won]+tally[replay.Lost]+tally[replay.Drawn] == 0 {
		return count
	}
	return fmt.Sprintf("%s%s%d won, %d lost, %d drawn",
		count, factSeparator, tally[replay.Won], tally[replay.Lost], tally[replay.Drawn])
}
