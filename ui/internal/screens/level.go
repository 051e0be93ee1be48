package screens

import (
	"strings"

	"spellcast/internal/bot"
	"spellcast/internal/settings"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// ChosenLevel returns the level of bot that the player last chose to play against. If the settings name no known
// level, it returns the first.
func ChosenLevel(prefs *settings.Settings) bot.Spec { return bot.Levels[chosenLevelIndex(prefs)] }

// chosenLevelIndex returns the index of [ChosenLevel] in [bot.Levels].
func chosenLevelIndex(prefs *settings.Settings) int {
	for i, level := range bot.Levels {
		if strings.EqualFold(level.Level, strings.TrimSpace(prefs.Level)) {
			return i
		}
	}
	return 0
}

// buildLevelRow cuts a row off the top of a form for choosing the level of bot. The choice is stored in prefs.
func buildLevelRow(gui *widget.GUI, form *scene.Rect, label string, prefs *settings.Settings) {
	var names []string
	for _, level := range bot.Levels {
		names = append(names, level.Name)
	}
	chosen := chosenLevelIndex(prefs)
	r := drawFormRow(gui, form, label, bot.Levels[chosen].Description)
	widget.DrawChoices(gui, r, "level", names, chosen, func(i int) { prefs.Level = bot.Levels[i].Level })
}
