package screens

// This file holds the built-in opponents that dialogs offer, and the menu that chooses one of them.

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"spellcast/internal/bot"
	"spellcast/internal/settings"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// roster returns the bots that are meant for people to play against, the weakest first. Do not change the result.
var roster = sync.OnceValue(func() []bot.Spec {
	isBaseline := func(spec bot.Spec) bool { return spec.Stop == 0 && spec.Level != bot.Adept.Level }
	return slices.DeleteFunc(bot.All(), isBaseline)
})

// rosterIndex returns the index in the roster of the opponent with an id in any letter case, or -1.
func rosterIndex(level string) int {
	level = strings.TrimSpace(level)
	return slices.IndexFunc(roster(), func(spec bot.Spec) bool { return strings.EqualFold(spec.Level, level) })
}

// ChosenLevel returns the bot that the player last chose as his first opponent. If the settings name no known
// opponent, it returns the weakest.
func ChosenLevel(prefs *settings.Settings) bot.Spec {
	return roster()[max(0, rosterIndex(prefs.Level))]
}

// opponentMenuWidth is the width of a menu that has rows from opponentRow.
const opponentMenuWidth = 580

// newOpponentMenu returns a menu of the whole roster, in which the opponent with the id current is marked.
func newOpponentMenu(gui *widget.GUI, title, current string, choose func(bot.Spec)) *widget.Menu {
	menu := &widget.Menu{Title: title, Width: opponentMenuWidth}
	for _, spec := range roster() {
		menu.Rows = append(menu.Rows, opponentRow(gui, spec, spec.Level == current, choose))
	}
	return menu
}

// opponentRow returns the row of a menu that shows an opponent's portrait, name, rating and description.
func opponentRow(gui *widget.GUI, spec bot.Spec, isCurrent bool, choose func(bot.Spec)) widget.MenuRow {
	draw := func(r scene.Rect) {
		gameui.DrawFigurePortrait(gui, r.CutLeft(36).Centre().Square(28).Add(-3, 0), spec.Figure)
		if gui.IsPortrait() {
			drawOpponentInTwoLines(gui, r, spec)
			return
		}
		gui.Text(r.CutLeft(116), spec.Name, scene.Bold.At(14), gui.Colours.Text, widget.Left)
		gui.Text(r.CutLeft(46), strconv.Itoa(spec.Rating), scene.Regular.At(13), gui.Colours.Accent, widget.Left)
		font := widget.ShrinkToFit(gui, spec.Description, scene.Regular.At(13), r.W, minTextSize)
		gui.Text(r, spec.Description, font, gui.Colours.Quiet, widget.Left)
	}
	return widget.MenuRow{Current: isCurrent, Draw: draw, Choose: func() { choose(spec) }}
}

// drawOpponentInTwoLines draws an opponent's name and rating over its description, for a row of a narrow menu.
func drawOpponentInTwoLines(gui *widget.GUI, r scene.Rect, spec bot.Spec) {
	r = r.Centre().Around(r.W, 36)
	title := r.CutTop(20)
	gui.Text(title, spec.Name, scene.Bold.At(14), gui.Colours.Text, widget.Left)
	gui.Text(title, strconv.Itoa(spec.Rating), scene.Regular.At(13), gui.Colours.Accent, widget.Right)
	font := widget.ShrinkToFit(gui, spec.Description, scene.Regular.At(12), r.W, minTextSize-1)
	gui.Text(r, spec.Description, font, gui.Colours.Quiet, widget.Left)
}

// ratingText returns an opponent's rating with its label.
func ratingText(spec bot.Spec) string { return "Rating " + strconv.Itoa(spec.Rating) }
