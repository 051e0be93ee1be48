package app

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// Welcome offers the tutorial to a player who has never been offered it, unless he has a duel to get back to.
// It reads the disk, and so is for before the first frame.
func (a *App) Welcome() {
	if !a.Prefs.Welcome || a.greeting != nil || len(a.desktop.Unfinished()) > 0 {
		return
	}
	decline := func() {
		a.Prefs.Welcome = false
		a.close()
	}
	a.open(&screens.Notice{
		Title: "Welcome",
		Text: "Wizards duel by making one gesture with each hand each turn, and runs of gestures are spells. " +
			"Eight lessons teach you all that you need, and the menu has them whenever you like.",
		Main:   widget.Button{Label: "Learn to play", Click: func() { a.teach(0, false) }},
		Other:  widget.Button{Label: "Not now", Click: decline},
		Escape: decline,
	})
}

func (a *App) listLessons() {
	a.leave()
	a.open(&screens.Lessons{Prefs: &a.Prefs, Start: func(i int) { a.teach(i, false) }, Back: a.close})
}

// teach begins the lesson with that index.
func (a *App) teach(i int, prompted bool) {
	var g *overlay.Lesson
	l, course := lesson.All()[i], overlay.LessonActions{Retry: func() { a.teach(i, prompted || g.Failed()) }, List: a.listLessons}
	if i+1 < len(lesson.All()) {
		course.Next = func() { a.teach(i+1, false) }
	}
	if l.BotLevel == "" {
		a.leave()
		g = overlay.NewLesson(l, course, a.actions(), &a.Prefs)
	} else {
		a.Play(a.Prefs.Name, []duel.Place{{}, {Bot: l.BotLevel}})
		g = overlay.NewLessonOnBoard(a.session.board, l, course, &a.Prefs)
	}
	g.ShowAnswers, a.guided, a.Prefs.Welcome = prompted, g, false
	g.Tick(a.Stage.Now)
}

// credit passes the lesson that a duel has met the goal of, though it had no coach, as it has not once it is continued.
func (a *App) credit(d *replay.Duel, end *duel.View) {
	for _, l := range lesson.All() {
		if seats := d.Header.Seats; l.BotLevel != "" && len(seats) == 2 && seats[2-d.Owner].Bot == l.BotLevel && d.Header.Inherited == 0 {
			if slices.Contains(end.Winners, d.Owner) {
				a.Prefs.MarkPassed(l.ID)
			}
		}
	}
}
