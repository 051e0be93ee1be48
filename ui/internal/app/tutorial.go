package app

import (
	"spellcast/duel"
	"spellcast/internal/lesson"
	"spellcast/ui/internal/guide"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/screens"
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
			"Eight short lessons teach you all that you need, and the menu has them whenever you like.",
		Main:   kit.Button{Label: "Learn to play", Click: func() { a.teach(0, false) }},
		Other:  kit.Button{Label: "Not now", Click: decline},
		Escape: decline,
	})
}

func (a *App) listLessons() {
	a.leave()
	a.open(&screens.Lessons{Prefs: &a.Prefs, Start: func(i int) { a.teach(i, false) }, Back: a.close})
}

// teach begins the lesson with that index.
func (a *App) teach(i int, prompted bool) {
	var g *guide.Lesson
	l, course := lesson.All()[i], guide.Course{Again: func() { a.teach(i, prompted || g.Failed()) }, List: a.listLessons}
	if i+1 < len(lesson.All()) {
		course.Next = func() { a.teach(i+1, false) }
	}
	if l.Against == "" {
		a.leave()
		g = guide.NewLesson(l, course, a.actions(), &a.Prefs)
	} else {
		a.Play(a.Prefs.Name, []duel.Place{{}, {Bot: l.Against}})
		g = guide.Coaching(a.session.board, l, course, &a.Prefs)
	}
	g.Prompted, a.guided, a.Prefs.Welcome = prompted, g, false
	g.Tick(a.Stage.Now)
}
