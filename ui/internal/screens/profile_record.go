package screens

// This file draws the profile's two grids: the record against each opponent, and the achievements.

import (
	"fmt"
	"math"
	"slices"

	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// placeCards returns the places of count cards. They fill the body of a dialog in three columns, or lie one above
// another in the body of a sheet.
func placeCards(gui *widget.GUI, body *scene.Rect, count int, gap float64) []scene.Rect {
	const columns, portraitCardHeight = 3, 70
	if gui.IsPortrait() {
		return CutGrid(body, count, 1, portraitCardHeight, gap)
	}
	return fillGrid(*body, count, columns, gap)
}

// drawOpponents draws a card for each opponent of the campaign, and for any other bot that the player has duelled.
func (d *Profile) drawOpponents(gui *widget.GUI, body *scene.Rect) {
	opponents := slices.DeleteFunc(slices.Clone(bot.All()), func(spec bot.Spec) bool {
		isInCampaign := slices.ContainsFunc(bot.Opponents(), func(o bot.Spec) bool { return o.Level == spec.Level })
		return !isInCampaign && d.profile.Opponents[spec.Level].Duels() == 0
	})
	for i, card := range placeCards(gui, body, len(opponents), 6) {
		drawOpponentRecord(gui, card, opponents[i], d.profile.Opponents[opponents[i].Level])
	}
}

func drawOpponentRecord(gui *widget.GUI, card scene.Rect, opponent bot.Spec, record profile.Record) {
	drawCard(gui, card)
	inside := card.Inset(10, 4)
	side := min(inside.H-6, math.Round(inside.W*0.22))
	gameui.DrawFigurePortrait(gui, inside.CutLeft(side).Centre().Square(side), opponent.Figure)
	inside.CutLeft(10)
	inside = inside.Centre().Around(inside.W, min(inside.H, 72))

	title := inside.CutTop(math.Round(inside.H * 0.4))
	gui.Text(title.CutRight(38), fmt.Sprint(opponent.Rating), scene.Regular.At(13), gui.Colours.Quiet, widget.Right)
	font := widget.ShrinkToFit(gui, opponent.Name, scene.Caps.At(19), title.W, minTextSize)
	gui.Text(title, opponent.Name, font, gui.Colours.Text, widget.Left)
	if record.Duels() == 0 {
		gui.Text(inside, "No duel yet", scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		return
	}
	drawRecordBar(gui, inside.CutBottom(12).Inset(0, 3), record)
	text := describeRecord(record)
	font = widget.ShrinkToFit(gui, text, scene.Regular.At(13), inside.W, 10)
	gui.Text(inside, text, font, gui.Colours.Text, widget.Left)
}

// describeRecord returns a text such as "3 won (1 hinted), 2 lost".
func describeRecord(record profile.Record) string {
	text := fmt.Sprintf("%d won", record.Wins)
	if record.HintedWins > 0 {
		text += fmt.Sprintf(" (%d hinted)", record.HintedWins)
	}
	if record.Draws > 0 {
		text += fmt.Sprintf(", %d drawn", record.Draws)
	}
	return text + fmt.Sprintf(", %d lost", record.Losses)
}

// drawRecordBar divides a bar among the wins, the draws and the losses, from the left.
func drawRecordBar(gui *widget.GUI, bar scene.Rect, record profile.Record) {
	perDuel := bar.W / float64(record.Duels())
	gui.Fill(bar.CutLeft(math.Round(perDuel*float64(record.Wins))), 0, gui.Colours.Good)
	gui.Fill(bar.CutLeft(math.Round(perDuel*float64(record.Draws))), 0, gui.Colours.Quiet)
	if record.Losses > 0 {
		gui.Fill(bar, 0, gui.Colours.Danger)
	}
}

func (d *Profile) drawAchievements(gui *widget.GUI, body *scene.Rect) {
	for i, card := range placeCards(gui, body, len(achievement.All), 4) {
		d.drawAchievement(gui, card, achievement.All[i])
	}
}

// drawAchievement draws an achievement's card. At the right of its title is the date on which it was earned, or else
// how far the player has come.
func (d *Profile) drawAchievement(gui *widget.GUI, card scene.Rect, a *achievement.Achievement) {
	date, isEarned := d.profile.Achievements[a.ID]
	done, needed := a.Progress(achievement.Player{Profile: d.profile, Settings: d.prefs})
	drawCard(gui, card)
	status, titleColour := "", gui.Colours.Text
	switch {
	case isEarned:
		status, titleColour = formatDate(date), gui.Colours.Accent
		gui.OutlineBox(card, widget.ControlShape, 1, gui.Shades.Brass)
	case needed > 0:
		status = fmt.Sprintf("%d of %d", done, needed)
	default:
		widget.AddTooltip(gui, card, widget.Plain("The duel must have no hints, and start with the usual hit points."))
	}

	inside := card.Inset(7, 2)
	side := min(inside.H-6, math.Round(inside.W*0.14))
	gameui.DrawMedal(gui, inside.CutLeft(side).Centre().Square(side), narrate.SpellPicture(a.Icon), isEarned)
	inside.CutLeft(7)
	textHeight := min(inside.H, 44)
	titleHeight := math.Round(textHeight * 0.54)
	if gui.IsPortrait() {
		textHeight = titleHeight + gameui.WrapParagraph(gui, 13, inside.W, narrate.Text(a.Description)).Height() + 2
	}
	inside = inside.Centre().Around(inside.W, textHeight)
	title, small := inside.CutTop(titleHeight), scene.Regular.At(11)
	gui.Text(title.CutRight(gui.Width(status, small)+2), status, small, gui.Colours.Quiet, widget.Right)
	font := widget.ShrinkToFit(gui, a.Title, scene.Bold.At(15), title.W, minTextSize)
	gui.Text(title, a.Title, font, titleColour, widget.Left)
	drawCaption(gui, inside, a.Description, 13, 10, gui.Colours.Quiet)
}
