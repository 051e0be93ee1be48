package app

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
)

// tutorial offers, lists and starts the lessons.
type tutorial struct {
	*services
	activity  *activity
	connector *connector
	campaign  *campaignFlow
	// hasBegun is true once the player has started a lesson in this window.
	hasBegun bool
}

// offer opens the welcome dialog for a player who has not yet answered it. It holds back if another notice is
// open.
func (t *tutorial) offer() {
	if !t.prefs.Welcome || t.nav.startNotice != nil {
		return
	}
	dialog := screens.NewWelcome(t.prefs.Name)
	dialog.Learn = func(name string) {
		t.prefs.Name = name
		t.startLesson(0, false)
	}
	dialog.Decline = func(name string) {
		t.prefs.Name = name
		t.prefs.Welcome = false
		t.nav.closeTop()
	}
	t.nav.open(dialog)
}

func (t *tutorial) openLessonList() {
	t.activity.leave()
	start := func(index int) { t.startLesson(index, false) }
	t.nav.open(&screens.Lessons{Prefs: t.prefs.Settings, Start: start, Back: t.nav.closeTop})
}

// lessonUnderWay returns the index of the next lesson for a player who has begun the tutorial, and has yet to pass
// some scripted lesson before its real duel.
func (t *tutorial) lessonUnderWay() (index int, isUnderWay bool) {
	if len(t.prefs.Lessons) == 0 && !t.hasBegun {
		return 0, false
	}
	lessons := lesson.All()
	realDuel := slices.IndexFunc(lessons, func(l *lesson.Lesson) bool { return l.BotLevel != "" })
	index = slices.IndexFunc(lessons[:realDuel], func(l *lesson.Lesson) bool { return !t.prefs.HasPassed(l.ID) })
	return index, index >= 0 && !t.prefs.HasPassed(lessons[realDuel].ID)
}

// startLesson starts the lesson with that index. With showAnswers, the coach points even at the answers to
// riddles, as it does once the player has failed the lesson.
func (t *tutorial) startLesson(index int, showAnswers bool) {
	if level := lesson.All()[index].BotLevel; level != "" {
		t.connector.play(t.prefs.Name, duel.Terms{Seats: []duel.Place{{}, {Bot: level}}})
	}
	t.showLesson(index, showAnswers)
}

// showLesson is like startLesson, but a lesson against a bot takes the duel of the current session for its own.
func (t *tutorial) showLesson(index int, showAnswers bool) {
	lessons := lesson.All()
	current := lessons[index]

	var screen *overlay.Lesson
	actions := overlay.LessonActions{
		Retry:  func() { t.startLesson(index, showAnswers || screen.HasFailed()) },
		Back:   t.openLessonList,
		Figure: t.profile.Figure,
	}
	if index+1 < len(lessons) {
		actions.Next = func() { t.startLesson(index+1, false) }
	}
	if current.BotLevel != "" && !t.campaign.progress().HasBegun() {
		// A newcomer who has won his first real duel is ready for the campaign, rather than for other rules.
		actions.NextLabel = "To the campaign"
		actions.Next = t.campaign.openMap
	}
	if current.BotLevel == "" {
		t.activity.leave()
		screen = overlay.NewLesson(current, actions, t.activity.commonBoardActions(), t.prefs.Settings)
	} else {
		screen = overlay.NewLessonOnBoard(t.activity.session.board, current, actions, t.prefs.Settings)
	}
	screen.ShowAnswers = showAnswers
	t.activity.overlay = screen
	t.activity.bookmark = backend.Bookmark{Lesson: current.ID}
	t.prefs.Welcome = false
	t.hasBegun = true
	screen.Tick(t.nav.gui.Now)
}

// markLessonPassed passes a lesson whose goal is to beat a bot, if the player has just won a whole classic duel
// against that bot alone. The coach does the same, but a duel that Continue has resumed has no coach.
func (t *tutorial) markLessonPassed(d *replay.Duel, finalView *duel.View) {
	isWholeClassicDuel := d.Header.Inherited == 0 && d.Header.Ruleset == ""
	if !isWholeClassicDuel || !slices.Contains(finalView.Winners, d.Owner) {
		return
	}
	opponent := d.Header.LoneOpponent(d.Owner)
	for _, l := range lesson.All() {
		if l.BotLevel != "" && l.BotLevel == opponent.Bot {
			t.prefs.MarkPassed(l.ID)
		}
	}
}
