package screens

// This file draws the panel of the puzzles' page that has the filters and a tile for each puzzle.

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/puzzle"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// filterColumns is the number of themes, or of difficulties, in a row.
const filterColumns = 5

// noPuzzlesMessage stands in for an empty list.
const noPuzzlesMessage = "No puzzle has both this theme and this difficulty."

func (s *Puzzles) buildList(gui *widget.GUI, layout puzzlesLayout) {
	widget.DrawPanel(gui, layout.list)
	area := layout.list.Inset(layout.size(18), layout.size(12))
	gap, rowHeight := layout.size(6), max(36, layout.size(52))
	drawHeading := func(text string) {
		widget.DrawHeading(gui, area.CutTop(layout.size(30)), text, layout.fontSize(16))
	}

	drawHeading("Themes")
	for themes := range slices.Chunk(puzzle.Themes(), filterColumns) {
		row := area.CutTop(rowHeight)
		area.CutTop(gap)
		for i, theme := range themes {
			s.buildTheme(gui, layout, row.Column(i, filterColumns, gap), theme)
		}
	}
	drawHeading("Difficulty")
	row := area.CutTop(rowHeight)
	area.CutTop(gap)
	for i, difficulty := range puzzle.Difficulties() {
		s.buildDifficulty(gui, layout, row.Column(i, filterColumns, gap), difficulty)
	}

	drawHeading(s.listTitle())
	footer := area.CutBottom(max(30, layout.size(42)))
	area.CutBottom(layout.size(10))
	s.buildTiles(gui, layout, area, footer)
	next := s.nextButton()
	next.Primary = s.Profile.Puzzles.IsDailySolved(profile.DateOf(gui.Now))
	widget.DrawButton(gui, footer.CutRight(max(150, layout.size(220))), next)
	if s.Filter != (puzzle.Filter{}) {
		footer.CutRight(8)
		widget.DrawButton(gui, footer.CutRight(max(100, layout.size(140))), s.showAllButton())
	}
}

func (s *Puzzles) showAllButton() widget.Button {
	showAll := func() { s.setFilter(puzzle.Filter{}) }
	return widget.Button{Label: "Show all", Ornate: true, Click: showAll, TabOrder: footerTabOrder}
}

// listTitle says which puzzles are listed.
func (s *Puzzles) listTitle() string {
	switch theme, difficulty := s.Filter.Theme, s.Filter.Difficulty; {
	case theme != "" && difficulty != 0:
		return theme.Title() + factSeparator + difficulty.Title()
	case theme != "":
		return theme.Title()
	case difficulty != 0:
		return difficulty.Title() + " puzzles"
	default:
		return "All puzzles"
	}
}

// setFilter sets the filter, and shows the start of the list.
func (s *Puzzles) setFilter(filter puzzle.Filter) {
	s.Filter = filter
	s.pager = pager{}
	s.showTab(listTab)
}

// buildTheme builds the control that lists one theme, or all themes if that one is listed already.
func (s *Puzzles) buildTheme(gui *widget.GUI, layout puzzlesLayout, r scene.Rect, theme puzzle.Theme) {
	toggled, isChosen := puzzle.Filter{Theme: theme, Difficulty: s.Filter.Difficulty}, s.Filter.Theme == theme
	if isChosen {
		toggled.Theme = ""
	}
	widget.AddTooltip(gui, r, widget.Plain(theme.Description()))
	inside := s.buildFilter(gui, layout, r, widget.ID{Name: string(theme)}, isChosen, toggled)
	side := layout.size(34)
	gui.Picture(theme.Picture(), inside.CutLeft(side).Centre().Square(side), scene.White)
	inside.CutLeft(layout.size(6))
	name := inside.CutTop(math.Round(inside.H * 0.55))
	font := widget.ShrinkToFit(gui, theme.Title(), scene.Bold.At(layout.fontSize(14)), name.W, 10)
	gui.Text(name, theme.Title(), font, gui.Colours.Text, widget.Left)
	s.drawProgress(gui, layout, inside, puzzle.Filter{Theme: theme})
}

// buildDifficulty is like buildTheme, for a difficulty.
func (s *Puzzles) buildDifficulty(gui *widget.GUI, layout puzzlesLayout, r scene.Rect, difficulty puzzle.Difficulty) {
	toggled, isChosen := puzzle.Filter{Theme: s.Filter.Theme, Difficulty: difficulty}, s.Filter.Difficulty == difficulty
	if isChosen {
		toggled.Difficulty = 0
	}
	inside := s.buildFilter(gui, layout, r, widget.ID{Name: "difficulty", N: int(difficulty)}, isChosen, toggled)
	name := inside.CutTop(math.Round(inside.H * 0.55))
	side := max(9, layout.size(14))
	drawDifficultyStars(gui, name.CutRight(side*float64(difficulty)), side, difficulty)
	font := widget.ShrinkToFit(gui, difficulty.Title(), scene.Bold.At(layout.fontSize(14)), name.W, 10)
	gui.Text(name, difficulty.Title(), font, gui.Colours.Text, widget.Left)
	s.drawProgress(gui, layout, inside, puzzle.Filter{Difficulty: difficulty})
}

// buildFilter builds the background of a control that sets the filter, and returns the room for its contents.
func (s *Puzzles) buildFilter(
	gui *widget.GUI, layout puzzlesLayout, r scene.Rect, id widget.ID, isChosen bool, onClick puzzle.Filter,
) scene.Rect {
	gui.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { s.setFilter(onClick) }, TabOrder: contentTabOrder})
	DrawMarkedCard(gui, r, id, isChosen, gui.Colours.Accent)
	return r.Inset(layout.size(8), layout.size(5))
}

// DrawMarkedCard draws the background of a control. One that is marked is lit, and has a border in some colour.
func DrawMarkedCard(gui *widget.GUI, r scene.Rect, id widget.ID, isMarked bool, border color.NRGBA) {
	if !isMarked {
		widget.DrawWell(gui, r, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
		return
	}
	gui.FillBox(r, widget.ControlShape, widget.HoverColour(gui, id, scene.Mix(gui.Shades.PanelFoot, border, 0.12)))
	gui.OutlineBox(r, widget.ControlShape, 1.5, border)
}

// drawProgress draws a bar and a count of how many of a filter's puzzles are solved.
func (s *Puzzles) drawProgress(gui *widget.GUI, layout puzzlesLayout, r scene.Rect, filter puzzle.Filter) {
	puzzles := filter.Puzzles()
	solved := CountSolved(puzzles, &s.Profile.Puzzles)
	text, font := fmt.Sprintf("%d/%d", solved, len(puzzles)), scene.Regular.At(layout.fontSize(12))
	r.CutRight(gui.Text(r, text, font, gui.Colours.Quiet, widget.Right) + 5)
	widget.DrawProgressBar(gui, r.Centre().Around(r.W, 5), float64(solved)/float64(max(1, len(puzzles))))
}

// drawDifficultyStars draws a star for each grade of a difficulty, from the left of r.
func drawDifficultyStars(gui *widget.GUI, r scene.Rect, side float64, difficulty puzzle.Difficulty) {
	for range difficulty {
		gameui.DrawStar(gui, r.CutLeft(side).Centre().Square(side), true)
	}
}

// buildTiles builds one page of the listed puzzles, and the buttons in the footer that turn the pages.
func (s *Puzzles) buildTiles(gui *widget.GUI, layout puzzlesLayout, area, footer scene.Rect) {
	const minWidth = 96
	puzzles := s.Filter.Puzzles()
	if len(puzzles) == 0 {
		DrawPlaceholder(gui, area, noPuzzlesMessage)
		return
	}
	gap := layout.size(6)
	columns := int((area.W + gap) / (max(minWidth, layout.size(108)) + gap))
	rows := max(1, int((area.H+gap)/(max(38, layout.size(54))+gap)))
	height := math.Floor((area.H+gap)/float64(rows)) - gap
	// The pager counts rows of its own height, so it is told of as many rows as there are pages.
	pages := slices.Collect(slices.Chunk(puzzles, columns*rows))
	page, _ := s.pager.build(gui, scene.Rect{}, footer, len(pages))
	gui.AddZone(widget.Zone{Rect: area, WheelNotches: func(notches int) { s.pager.page -= notches }})
	for i, p := range pages[page] {
		tile := area.Column(i%columns, columns, gap)
		tile.Y += float64(i/columns) * (height + gap)
		tile.H = height
		s.buildTile(gui, layout, tile, p)
	}
}

// buildTile builds the control that starts one puzzle.
func (s *Puzzles) buildTile(gui *widget.GUI, layout puzzlesLayout, r scene.Rect, p *puzzle.Puzzle) {
	id, isSolved := widget.ID{Name: "puzzle " + p.ID}, s.Profile.Puzzles.IsSolved(p.ID)
	gui.AddZone(widget.Zone{ID: id, Rect: r, Click: func() { s.Start(p) }, TabOrder: pagerTabOrder + 1})
	DrawMarkedCard(gui, r, id, isSolved, gui.Colours.Good)
	inside := r.Inset(layout.size(9), 0)
	inside = inside.Centre().Around(inside.W, max(32, layout.size(42)))
	top := inside.CutTop(math.Round(inside.H * 0.54))
	side := max(9, layout.size(11))
	drawDifficultyStars(gui, top.CutRight(side*float64(p.Difficulty)), side, p.Difficulty)
	gui.Text(top, PuzzleNumber(p), scene.Bold.At(layout.fontSize(17)), gui.Colours.Text, widget.Left)
	badge := inside.CutRight(inside.H).Centre().Square(inside.H + 2)
	if isSolved {
		widget.DrawCheckMark(gui, badge)
	} else {
		gui.Picture(p.Theme.Picture(), badge, scene.White)
	}
	goal := fmt.Sprintf("Win in %d", p.Goal.Turns)
	if p.Goal.Survive {
		goal = fmt.Sprintf("Survive %d", p.Goal.Turns)
	}
	gui.Text(inside, goal, scene.Regular.At(layout.fontSize(13)), gui.Colours.Quiet, widget.Left)
}
