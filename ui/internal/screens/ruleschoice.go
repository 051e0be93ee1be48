package screens

import (
	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A RulesChoice is the part of a dialog that chooses a rule set. It begins with the rules that the player last chose,
// and stores each change in the settings.
type RulesChoice struct {
	prefs *settings.Settings
	// options may ban spells that the chosen variant lacks, so that those bans outlast a change of variant.
	options rulesets.Options
	// openDialog puts a dialog on top of the others, and closeDialog closes it.
	openDialog  func(widget.Screen)
	closeDialog func()
}

// NewRulesChoice returns the choice, which is the classic rules if the settings name no known rule set. The functions
// open and close the dialog for the options and the house rules.
func NewRulesChoice(prefs *settings.Settings, openDialog func(widget.Screen), closeDialog func()) *RulesChoice {
	c := &RulesChoice{prefs: prefs, openDialog: openDialog, closeDialog: closeDialog}
	if ruleset, err := rulesets.Parse(prefs.Rules); err == nil {
		c.options = ruleset.Options()
	}
	return c
}

// Name returns the name of the chosen rule set.
func (c *RulesChoice) Name() duel.Rules { return c.options.Name() }

// set stores the options. If a change of variant has left them with no spell, it allows every spell again.
func (c *RulesChoice) set(options rulesets.Options) {
	if allowedSpells(options) == 0 {
		options.Banned = 0
	}
	c.options = options
	c.prefs.Rules = options.Name()
}

// BuildRows cuts rows off the top of a sheet's body for the variant, the summary and the button for the options.
func (c *RulesChoice) BuildRows(gui *widget.GUI, body *scene.Rect) {
	c.buildVariants(gui, cutControl(body))
	row := cutControl(body)
	c.buildOptionsButton(gui, row.CutRight(110))
	c.drawSummary(gui, row.Inset(4, 0))
}

// buildVariants builds the buttons that choose between the classic rules and the Warlocks rules.
func (c *RulesChoice) buildVariants(gui *widget.GUI, r scene.Rect) {
	drawVariantSwitch(gui, r, c.options, c.set)
}

// buildOptionsButton builds the button that opens the dialog for the options and the house rules.
func (c *RulesChoice) buildOptionsButton(gui *widget.GUI, r scene.Rect) {
	accept := func(options rulesets.Options) {
		c.set(options)
		c.closeDialog()
	}
	open := func() { c.openDialog(&rulesDialog{options: c.options, accept: accept, cancel: c.closeDialog}) }
	widget.DrawButton(gui, r, widget.Button{Label: "Customise", Click: open})
}

// drawSummary draws one line that says what is chosen.
func (c *RulesChoice) drawSummary(gui *widget.GUI, r scene.Rect) {
	font := scene.Regular.At(12)
	if c.Name() == "" {
		gui.Text(r, "The original game.", font, gui.Colours.Quiet, widget.Left)
		return
	}
	drawRules(gui, r, c.Name(), font, gui.Colours.Quiet, widget.Left)
}

// drawVariantSwitch draws a button for each variant. Choosing the other variant calls set with the same house rules,
// and for the Warlocks rules with the options that most of their players use.
func drawVariantSwitch(gui *widget.GUI, r scene.Rect, options rulesets.Options, set func(rulesets.Options)) {
	DrawSwitch(gui, r, "variant", "Classic", "Warlocks", options.Warlocks, func(isWarlocks bool) {
		if isWarlocks == options.Warlocks {
			return
		}
		options.Warlocks = isWarlocks
		options.WarlocksOptions = spells.WarlocksOptions{ParaFC: isWarlocks, Maladroit: isWarlocks}
		set(options)
	})
}

func allowedSpells(options rulesets.Options) spells.Set {
	return options.Spells().Set() &^ options.Banned
}
