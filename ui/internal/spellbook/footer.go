package spellbook

// This file builds the line along the bottom of the book, which has the keys and the rules.

import (
	"math"
	"slices"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildFooter builds the choice of rules or, in a duel, the name of any rules but the plain classic ones. It then
// writes as much help as fits beside that.
func (b *Book) buildFooter(gui *widget.GUI, r scene.Rect) {
	font, rules := scene.Regular.At(12), b.catalogue.rules
	switch {
	case b.chosenRules != nil:
		b.buildRulesChoice(gui, r.CutRight(420).Inset(0, -1))
	case rules.Name() != "":
		bold := scene.Bold.At(12)
		fits := func(text string) bool { return gui.Width(text, bold) <= r.W*0.4 }
		summary := narrate.RulesSummaryThatFits(rules.Options(), fits)
		label := r.CutRight(math.Ceil(gui.Width(summary, bold)))
		gui.Text(label, summary, bold, gui.Colours.Accent, widget.Right)
		gameui.AddPhraseTooltip(gui, label, narrate.RulesInFull(rules.Options())...)
		r.CutRight(12)
	}
	keys := "  ↑ ↓ move  ·  Enter plays  ·  Esc closes"
	if b.pins != nil {
		keys = "  ↑ ↓ move  ·  ← → pin  ·  Enter plays  ·  Esc closes"
	}
	if gui.IsTouch() {
		keys = ""
	}
	text := tileHelp + " " + pinHelp + keys
	if b.pins == nil || gui.Width(text, font) > r.W {
		text = tileHelp + keys
	}
	gui.Text(r, text, font, gui.Colours.Quiet, widget.Left)
}

// These sentences explain the book.
const (
	tileHelp = "A doubled tile needs both hands."
	pinHelp  = "A pinned spell shows its next gesture on that hand's slot."
)

// variantNames has the classic rules, and then the Warlocks rules.
var variantNames = []string{"Classic", "Warlocks"}

// chosenVariant returns the index in variantNames of the rules that the reader has picked.
func (b *Book) chosenVariant() int {
	if b.chosenRules.Warlocks {
		return 1
	}
	return 0
}

func (b *Book) chooseVariant(index int) {
	b.chosenRules.Warlocks = index == 1
	b.showChosenRules()
}

// toggleOption switches an option of the Warlocks rules.
func (b *Book) toggleOption(isOn *bool) {
	*isOn = !*isOn
	b.showChosenRules()
}

// buildRulesChoice builds a button for each variant, and then one for each option of the Warlocks rules.
func (b *Book) buildRulesChoice(gui *widget.GUI, r scene.Rect) {
	chosen := b.chosenRules
	widget.DrawChoices(gui, r.CutLeft(166), "rules", variantNames, b.chosenVariant(), b.chooseVariant)
	r.CutLeft(14)
	options := narrate.OptionsOf(chosen)
	for i, option := range options {
		button, place := widget.Button{Label: option.Name, Chosen: *option.IsOn}, r.Column(i, len(options), 4)
		if chosen.Warlocks {
			button.Click = func() { b.toggleOption(option.IsOn) }
		}
		widget.DrawButton(gui, place, button)
		widget.AddTooltip(gui, place, widget.Plain("With this option of the Warlocks rules, "+option.Effect))
	}
}

// showChosenRules lists the spells of the chosen rules, and keeps the selected spell selected if they have it.
func (b *Book) showChosenRules() {
	before := b.listedSpells()
	b.catalogue = newCatalogue(rulesetOf(*b.chosenRules))
	if len(before) > 0 {
		if index := slices.Index(b.listedSpells(), before[b.selected]); index >= 0 {
			b.selectRow(index)
		}
	}
	b.page.playAgain()
}
