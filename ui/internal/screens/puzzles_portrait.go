package screens

// This file lays out the puzzles' page for a portrait window, with a tab for each of its three parts.

import (
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/puzzle"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A puzzlesTab is one part of the page. It is an index in puzzlesTabLabels.
type puzzlesTab int

const (
	dailyTab puzzlesTab = iota
	filtersTab
	listTab
)

var puzzlesTabLabels = []string{dailyTab: "Daily", filtersTab: "Themes", listTab: "List"}

func (s *Puzzles) showTab(tab puzzlesTab) {
	s.tab = tab
	s.sheet.ScrollTo(0)
}

// buildSheet builds the page as a sheet, with the tabs and the player's total above the chosen tab.
func (s *Puzzles) buildSheet(gui *widget.GUI, today profile.Date) {
	const totalHeight = 26
	layout := puzzlesLayout{scale: 1}
	next := s.nextButton()
	next.Primary = s.tab != dailyTab || s.Profile.Puzzles.IsDailySolved(today)
	s.sheet.Build(gui, widget.SheetContent{
		Title: "Puzzles",
		Place: widget.SheetFull,
		Header: func(r scene.Rect) {
			tabs := r.CutBottom(widget.TouchTarget)
			s.drawTotal(gui, puzzlesLayout{scale: 0.8}, r.Inset(4, 0).Add(0, -5))
			widget.DrawChoices(gui, tabs, "tab", puzzlesTabLabels, int(s.tab), func(i int) { s.showTab(puzzlesTab(i)) })
		},
		HeaderHeight: totalHeight + widget.TouchTarget,
		Body: func(body *scene.Rect) {
			switch s.tab {
			case dailyTab:
				s.buildDailyTab(gui, body, today)
			case filtersTab:
				s.buildFiltersTab(gui, layout, body)
			case listTab:
				s.buildListTab(gui, layout, body)
			}
		},
		Buttons: []widget.Button{next, {Label: "Menu", Click: s.Back}},
	})
}

// buildDailyTab fills the body with the daily puzzle's card.
func (s *Puzzles) buildDailyTab(gui *widget.GUI, body *scene.Rect, today profile.Date) {
	const minScale, fullHeight = 0.7, 640
	layout := puzzlesLayout{scale: max(minScale, min(1, body.H/fullHeight))}
	layout.card = body.CutTop(body.H)
	widget.FillPanel(gui, layout.card)
	card := s.newDailyCard(gui, layout, today)
	card.drawPicture()
	card.buildText()
}

// buildFiltersTab cuts a grid of the themes and a grid of the difficulties off the top of the body.
func (s *Puzzles) buildFiltersTab(gui *widget.GUI, layout puzzlesLayout, body *scene.Rect) {
	const columns, height, gap = 2, 54, 6
	themes, difficulties := puzzle.Themes(), puzzle.Difficulties()
	for i, r := range CutGrid(body, len(themes), columns, height, gap) {
		s.buildTheme(gui, layout, r, themes[i])
	}
	DrawSectionHeading(gui, body, "Difficulty")
	for i, r := range CutGrid(body, len(difficulties), columns, height, gap) {
		s.buildDifficulty(gui, layout, r, difficulties[i])
	}
}

// buildListTab cuts the list's heading and a tile for each listed puzzle off the top of the body.
func (s *Puzzles) buildListTab(gui *widget.GUI, layout puzzlesLayout, body *scene.Rect) {
	const minWidth, height, gap = 104, 56, 6
	if s.Filter == (puzzle.Filter{}) {
		DrawSectionHeading(gui, body, s.listTitle())
	} else {
		heading := cutControl(body)
		widget.DrawButton(gui, heading.CutRight(110), s.showAllButton())
		heading.CutRight(controlGap)
		widget.DrawHeading(gui, heading, s.listTitle(), 16)
	}
	puzzles := s.Filter.Puzzles()
	if len(puzzles) == 0 {
		DrawPlaceholder(gui, *body, noPuzzlesMessage)
	}
	columns := int((body.W + gap) / (minWidth + gap))
	for i, tile := range CutGrid(body, len(puzzles), columns, height, gap) {
		if IsInSight(gui, tile) {
			s.buildTile(gui, layout, tile, puzzles[i])
		}
	}
}
