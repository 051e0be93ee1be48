package screens

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"spellcast/internal/bot"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/puzzle"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Puzzles is the page with the daily puzzle, the player's progress, and every puzzle to choose from.
type Puzzles struct {
	Profile *profile.Profile
	// Filter is the theme and the difficulty that the player has chosen.
	Filter puzzle.Filter
	// EnemyOf returns the opponent who appears in a puzzle.
	EnemyOf func(*puzzle.Puzzle) bot.Spec

	Start            func(*puzzle.Puzzle)
	StartDaily, Back func()

	pager pager
	// tab and sheet are used in a portrait window.
	tab   puzzlesTab
	sheet widget.Sheet
	// daily is the puzzle that the card shows, and dailyEnemy is the opponent in it.
	daily      *puzzle.Puzzle
	dailyEnemy bot.Spec
	// listCache and cardCache hold all that does not move, for one date.
	listCache, cardCache widget.Cache[profile.Date]
}

// A puzzlesLayout says where the parts of the page lie.
type puzzlesLayout struct {
	// scale is 1 in a window of 1280×800 points or more.
	scale               float64
	heading, list, card scene.Rect
}

func layOutPuzzles(window scene.Rect) puzzlesLayout {
	const fullWidth, fullHeight, maxWidth, maxHeight = 1280, 800, 1500, 900
	l := puzzlesLayout{scale: max(0.66, min(1, window.H/fullHeight, window.W/fullWidth))}
	margin := l.size(16)
	area := window.Centre().Around(min(window.W, maxWidth), min(window.H, maxHeight)).Inset(margin, margin)
	l.card = area.CutRight(l.size(372))
	area.CutRight(margin)
	l.heading = area.CutTop(l.size(60))
	area.CutTop(l.size(12))
	l.list = area
	return l
}

// size returns a length that is given for a scale of 1.
func (l puzzlesLayout) size(points float64) float64 { return math.Round(points * l.scale) }

// fontSize is like size, but never gives a font that is too small to read.
func (l puzzlesLayout) fontSize(points float64) float64 {
	return max(min(points, minTextSize), math.Round(points*(0.4+0.6*l.scale)))
}

// PuzzleNumber returns the number by which the player knows a puzzle.
func PuzzleNumber(p *puzzle.Puzzle) string { return cmp.Or(strings.TrimLeft(p.ID, "0"), p.ID) }

// CountSolved returns how many of some puzzles the player has solved.
func CountSolved(puzzles []*puzzle.Puzzle, progress *profile.Puzzles) int {
	count := 0
	for _, p := range puzzles {
		if progress.IsSolved(p.ID) {
			count++
		}
	}
	return count
}

// Build implements [widget.Screen].
func (s *Puzzles) Build(gui *widget.GUI) {
	layout, today := layOutPuzzles(gui.Bounds), profile.DateOf(gui.Now)
	if daily := puzzle.Daily(gui.Now); daily != s.daily {
		s.daily = daily
		s.dailyEnemy = s.EnemyOf(daily)
	}
	if gui.IsPortrait() {
		s.buildSheet(gui, today)
		return
	}
	s.listCache.Build(gui, today, func() {
		gui.Fill(gui.Bounds, 0, gui.Colours.Background)
		gui.Backdrop(gui.Theme.Art().Stage("library"), gui.Bounds)
		s.buildHeading(gui, layout)
		s.buildList(gui, layout)
		widget.FillPanel(gui, layout.card)
	})
	card := s.newDailyCard(gui, layout, today)
	card.drawPicture()
	s.cardCache.Build(gui, today, card.buildText)
}

// buildHeading builds the Menu button, and beside it the page's name and the player's total.
func (s *Puzzles) buildHeading(gui *widget.GUI, layout puzzlesLayout) {
	widget.DrawPanel(gui, layout.heading)
	area := layout.heading.Inset(layout.size(18), 0)
	menu := area.CutLeft(layout.size(112))
	back := widget.Button{Label: "Menu", Ornate: true, Click: s.Back, TabOrder: pagerTabOrder}
	widget.DrawButton(gui, menu.Centre().Around(menu.W, max(28, layout.size(36))), back)
	area.CutLeft(layout.size(20))

	font := scene.Caps.At(layout.size(40))
	font.IsHeavy = true
	area.CutLeft(gui.Text(area, "Puzzles", font, gui.Colours.Accent, widget.Left) + layout.size(28))
	s.drawTotal(gui, layout, area)
}

// drawTotal says how many of all the puzzles are solved, at the right of a bar.
func (s *Puzzles) drawTotal(gui *widget.GUI, layout puzzlesLayout, area scene.Rect) {
	all := puzzle.All()
	solved := CountSolved(all, &s.Profile.Puzzles)
	text, small := fmt.Sprintf("%d of %d solved", solved, len(all)), scene.Regular.At(layout.fontSize(16))
	area.CutRight(gui.Text(area, text, small, gui.Colours.Text, widget.Right) + layout.size(16))
	widget.DrawProgressBar(gui, area.Centre().Around(area.W, 8), float64(solved)/float64(len(all)))
}

// nextButton returns the button that starts the first unsolved puzzle of those that are listed.
func (s *Puzzles) nextButton() widget.Button {
	button := widget.Button{Label: "Next unsolved", Ornate: true, TabOrder: footerTabOrder}
	if next := s.Filter.Next(nil, s.Profile.Puzzles.IsSolved); next != nil {
		button.Click = func() { s.Start(next) }
	} else if len(s.Filter.Puzzles()) > 0 {
		button.Label = "All solved"
	}
	return button
}

// Key implements [widget.Screen]. Enter starts the daily puzzle or, once that is solved, the next unsolved puzzle.
func (s *Puzzles) Key(gui *widget.GUI, event input.Event) bool {
	onEnter := s.StartDaily
	if s.Profile.Puzzles.IsDailySolved(profile.DateOf(gui.Now)) {
		onEnter = s.nextButton().Click
	}
	return s.pager.handleKey(event) || HandleDialogKey(event, onEnter, s.Back)
}
