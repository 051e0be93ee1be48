package screens

// This file draws the card on the puzzles' page that presents the daily puzzle and the player's streak.

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// daysShown is how many days the card's calendar has, ending with today.
const daysShown = 7

// A dailyCard is the card of the daily puzzle, for one build.
type dailyCard struct {
	page   *Puzzles
	gui    *widget.GUI
	layout puzzlesLayout
	today  profile.Date
	// These are the parts of the card, from the top.
	picture, title, date, goal, streak, button scene.Rect
}

// newDailyCard lays out the card. The picture gets whatever height the text leaves.
func (s *Puzzles) newDailyCard(gui *widget.GUI, layout puzzlesLayout, today profile.Date) *dailyCard {
	card := &dailyCard{page: s, gui: gui, layout: layout, today: today}
	area := layout.card.Inset(layout.size(22), layout.size(18))
	minButtonHeight := 38.0
	if gui.IsPortrait() {
		minButtonHeight = widget.TouchTarget
	}
	card.button = area.CutBottom(max(minButtonHeight, layout.size(54)))
	area.CutBottom(layout.size(16))
	card.streak = area.CutBottom(max(104, layout.size(142)))
	area.CutBottom(layout.size(8))
	card.goal = area.CutBottom(max(44, layout.size(62)))
	area.CutBottom(layout.size(10))
	card.date = area.CutBottom(layout.size(24))
	card.title = area.CutBottom(layout.size(40))
	card.picture = layout.card.Inset(2, 2)
	card.picture.H = card.title.Y + layout.size(8) - card.picture.Y
	return card
}

// drawPicture draws the puzzle's enemy on his stage.
func (card *dailyCard) drawPicture() {
	gui, enemy, picture := card.gui, card.page.dailyEnemy, card.picture
	gui.Backdrop(gui.Theme.Art().Stage(enemy.Stage), picture)
	gui.Clipped(picture, func() {
		feet := scene.Point{X: picture.Centre().X + picture.W*0.04, Y: picture.Bottom() - picture.H*0.08}
		scale := 0.8 * min(picture.H, picture.W) / art.WizardHeight
		placement := puppet.Placement{Feet: feet, Scale: scale, Facing: -1}
		hands := duel.Gestures{Left: duel.Digit, Right: duel.Wave}
		wizard := tableau.NewWizard(gui, gameui.NamedFigure(gui, enemy.Figure), 2, art.PoseShow, &hands, placement)
		wizard.DrawShadow(gui, 480)
		wizard.DrawFigure(gui, scene.Shading{})
	})
}

// buildText builds all of the card that lies over the picture or under it.
func (card *dailyCard) buildText() {
	gui, layout, foot := card.gui, card.layout, card.picture
	opaque := scene.Mix(gui.Colours.Panel, gui.Shades.PanelFoot, card.picture.H/layout.card.H)
	gui.GradientBox(foot.CutBottom(layout.size(30)), scene.Rounded(0), scene.Downwards, scene.Fade(opaque, 0), opaque)
	gui.OutlineBox(layout.card, widget.PanelShape, 2, gui.Shades.Brass)
	gui.Frame("frame-stage", layout.card)

	font := scene.Caps.At(layout.size(31))
	font.IsHeavy = true
	gui.Text(card.title, "Daily puzzle", font, gui.Colours.Accent, widget.Left)
	date := card.today.Time().Format("Monday, 2 January")
	gui.Text(card.date, date, scene.Regular.At(layout.fontSize(15)), gui.Colours.Text, widget.Left)
	card.drawGoal()
	card.drawStreak()

	button := widget.Button{ID: widget.ID{Name: "daily"}, Label: "Solve it", Primary: true, Click: card.page.StartDaily}
	button.TabOrder = footerTabOrder
	if card.isSolved() {
		button.Label = "Play it again"
		button.Primary = false
		button.Ornate = true
	}
	widget.DrawButton(gui, card.button, button)
}

func (card *dailyCard) isSolved() bool { return card.page.Profile.Puzzles.IsDailySolved(card.today) }

// drawGoal draws the puzzle's goal and difficulty, with a tick once it is solved.
func (card *dailyCard) drawGoal() {
	gui, layout, daily := card.gui, card.layout, card.page.daily
	DrawMarkedCard(gui, card.goal, widget.ID{Name: "daily-goal"}, card.isSolved(), gui.Colours.Good)
	inside := card.goal.Inset(layout.size(14), layout.size(7))
	if side := layout.size(30); card.isSolved() {
		widget.DrawCheckMark(gui, inside.CutRight(side).Centre().Square(side))
	}
	below := inside.CutBottom(inside.H * 0.44)
	gui.Text(inside, daily.Goal.Title(), scene.Bold.At(layout.fontSize(19)), gui.Colours.Text, widget.Left)
	side := max(11, layout.size(16))
	drawDifficultyStars(gui, below.CutLeft(side*float64(daily.Difficulty)+6), side, daily.Difficulty)
	gui.Text(below, daily.Difficulty.Title(), scene.Regular.At(layout.fontSize(14)), gui.Colours.Quiet, widget.Left)
}

// drawStreak draws the length of the streak, and a mark for each of the last days.
func (card *dailyCard) drawStreak() {
	gui, layout, area := card.gui, card.layout, card.streak
	progress := &card.page.Profile.Puzzles
	widget.DrawHeading(gui, area.CutTop(layout.size(32)), "Streak", layout.fontSize(16))
	line := area.CutTop(max(26, layout.size(38)))
	if longest := progress.LongestStreak(); longest > 0 {
		font := scene.Regular.At(layout.fontSize(14))
		line.CutRight(gui.Text(line, fmt.Sprintf("Best: %d", longest), font, gui.Colours.Quiet, widget.Right) + 8)
	}
	text := "Begin one today"
	if days := progress.Streak(card.today); days == 1 {
		text = "1 day"
	} else if days > 1 {
		text = fmt.Sprintf("%d days in a row", days)
	}
	font := widget.ShrinkToFit(gui, text, scene.Bold.At(layout.fontSize(20)), line.W, minTextSize)
	gui.Text(line, text, font, gui.Colours.Text, widget.Left)

	area.CutTop(layout.size(6))
	for i := range daysShown {
		card.drawDay(area.Column(i, daysShown, 2), card.today.AddDays(i+1-daysShown))
	}
}

// drawDay draws one day of the calendar: a star that is lit if its puzzle was solved, over the name of the day.
func (card *dailyCard) drawDay(r scene.Rect, date profile.Date) {
	gui := card.gui
	font, colour := scene.Regular.At(card.layout.fontSize(12)), gui.Colours.Quiet
	name := r.CutBottom(18)
	disc := r.Centre().Square(min(r.W, r.H) - 4)
	gui.Shape(scene.Disc, disc, gui.Colours.Field)
	ring := gui.Colours.Edge
	if date == card.today {
		font.Face, colour, ring = scene.Bold, gui.Colours.Accent, gui.Colours.Accent
	}
	gui.Outline(disc, disc.H/2, 1.5, ring)
	gameui.DrawStar(gui, disc.Inset(disc.W*0.14, disc.H*0.14), card.page.Profile.Puzzles.IsDailySolved(date))
	gui.Text(name, date.Time().Format("Mon"), font, colour, widget.Centre)
}
