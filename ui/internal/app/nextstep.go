package app

import (
	"cmp"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/screens"
)

// minStreakToProtect is the length at which a streak makes the daily puzzle more pressing than the campaign.
const minStreakToProtect = 2

// nextStep returns the sensible next thing to do for a player who has no duel to continue.
func (a *App) nextStep() screens.NextStep {
	progress, today := a.campaign.progress(), profile.DateOf(a.GUI.Now)
	isDailyOpen, streak := !a.profile.Puzzles.IsDailySolved(today), a.profile.Puzzles.Streak(today)
	if isDailyOpen && streak >= minStreakToProtect {
		return a.dailyPuzzleStep(streak)
	}
	if index, isUnderWay := a.tutorial.lessonUnderWay(); isUnderWay && !progress.HasBegun() {
		return screens.NextStep{
			Label:   "Next lesson",
			Caption: fmt.Sprintf("Lesson %d: %s", index+1, lesson.All()[index].Title),
			Start:   func() { a.tutorial.startLesson(index, false) },
		}
	}
	if !progress.HasBegun() {
		caption := "Twelve opponents, and a tower to climb"
		return screens.NextStep{Label: "Begin the campaign", Caption: caption, Start: a.campaign.openMap}
	}
	if stop := progress.NextStop(); stop != nil {
		caption := fmt.Sprintf("The campaign, %d of %d", stop.Index+1, len(campaign.Stops()))
		return screens.NextStep{Label: "Face the " + stop.Opponent.Name, Caption: caption, Start: a.campaign.openMap}
	}
	if isDailyOpen {
		return a.dailyPuzzleStep(streak)
	}
	if stop := progress.FirstUnfinished(); stop != nil {
		caption := fmt.Sprintf("There is more to win from the %s", stop.Opponent.Name)
		return screens.NextStep{Label: "Back to the tower", Caption: caption, Start: a.campaign.openMap}
	}
	return a.evenDuelStep()
}

func (a *App) dailyPuzzleStep(streak int) screens.NextStep {
	caption := "There is a new one every day"
	if streak > 0 {
		caption = "Keep up your streak of " + narrate.Count(streak, "day")
	}
	return screens.NextStep{Label: "Today's puzzle", Caption: caption, Start: a.puzzles.startDaily}
}

// evenDuelStep returns a classic duel against the opponent whose rating is nearest to the player's.
func (a *App) evenDuelStep() screens.NextStep {
	distance := func(opponent bot.Spec) int {
		difference := opponent.Rating - a.profile.Rating.Value()
		return max(difference, -difference)
	}
	nearest := slices.MinFunc(bot.Opponents(), func(a, b bot.Spec) int { return cmp.Compare(distance(a), distance(b)) })
	return screens.NextStep{
		Label:   "Duel the " + nearest.Name,
		Caption: "The nearest match for your rating",
		Start:   func() { a.connector.play(a.Prefs.Name, duel.Terms{Seats: []duel.Place{{}, {Bot: nearest.Level}}}) },
	}
}
