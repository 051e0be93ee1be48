// Package overlay leads the viewer through a duel on the real board: as a lesson's coach, or with a replay's controls.
package overlay

import (
	"fmt"
	"slices"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/solo/lesson"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A LessonActions is the ways on from a lesson. Next is nil for the last.
type LessonActions struct{ Retry, Next, List func() }

// A Lesson is the board with a coach.
type Lesson struct {
	// ShowAnswers has even the answers to riddles pointed at, as after a failure.
	ShowAnswers bool

	lesson *lesson.Lesson
	course LessonActions
	prefs  *settings.Settings
	board  *board.Board
	// try is nil in a free duel, which has a table.
	try *lesson.Attempt
	// shown is the step whose answer has been asked for, counted from 1.
	shown int
	// why is nil until the lesson is over and its last turn has played out.
	why    narrate.Phrase
	passed bool
	// told is when that was first said.
	told time.Time
}

// hasteTime is how long an Enter is taken for a second press of the one that ended the turn.
const hasteTime = 400 * time.Millisecond

// NewLesson begins a scripted lesson.
func NewLesson(l *lesson.Lesson, course LessonActions, actions board.Actions, prefs *settings.Settings) *Lesson {
	try := l.Start(prefs.Name)
	actions.Answer = try.Answer
	g := NewLessonOnBoard(board.New(actions, prefs), l, course, prefs)
	g.try, g.board.Alone = try, true
	return g
}

// NewLessonOnBoard makes a lesson of the duel on a board.
func NewLessonOnBoard(b *board.Board, l *lesson.Lesson, course LessonActions, prefs *settings.Settings) *Lesson {
	return &Lesson{lesson: l, course: course, prefs: prefs, board: b}
}

// Board returns the lesson's.
func (g *Lesson) Board() *board.Board { return g.board }

// Failed reports whether the lesson has been.
func (g *Lesson) Failed() bool { return g.why != nil && !g.passed }

// Tick lets time pass, and reports whether that changed anything.
func (g *Lesson) Tick(now time.Time) (changed bool) {
	var why narrate.Phrase
	if g.try != nil {
		for news := g.try.TakeUpdates(); len(news) > 0; news = g.try.TakeUpdates() { // the plan may answer at once
			for _, update := range news {
				g.board.Apply(update, now)
			}
			changed = true
		}
		changed = g.board.Tick(now) || changed
		why, g.passed = g.try.Explanation, g.try.Passed
	} else if g.board.View().Over {
		why, g.passed = g.lesson.Verdict(g.board.View())
	}
	if g.passed {
		g.prefs.MarkPassed(g.lesson.ID)
	}
	if g.why == nil && why != nil && !g.board.Animating() {
		g.why, g.told, changed = why, now, true
	}
	return changed
}

// Build implements [widget.Screen].
func (g *Lesson) Build(s *widget.GUI) {
	guide := &board.Overlay{Coach: g.coach(), Menu: []widget.Button{{Label: "Start the lesson again", Click: g.course.Retry}, {Label: "All lessons", Click: g.course.List}}}
	switch {
	case g.why != nil:
		guide.Status, guide.Bar = guide.Coach.Verdict, g.buildBar
	case g.board.View().Over || g.try != nil && g.try.Explanation != nil:
		guide.Status, guide.Bar = "Watch", func(*widget.GUI, scene.Rect) {}
	}
	g.board.Overlay = guide
	g.board.Build(s)
}

func (g *Lesson) coach() *board.Coach {
	all, step := lesson.All(), 0
	if g.try != nil {
		step = g.try.Step()
	}
	c := &board.Coach{
		Place: fmt.Sprint("Lesson ", slices.Index(all, g.lesson)+1, " of ", len(all)),
		Title: g.lesson.Title, Goal: g.lesson.Goal, Words: g.lesson.Steps[step].Say, Spells: g.lesson.Spells(step), Passed: g.passed,
	}
	switch riddle := g.lesson.Steps[step].Riddle && !g.ShowAnswers && g.shown != step+1; {
	case g.Failed():
		c.Words, c.Verdict = g.why, "Not this time"
	case g.why != nil:
		c.Words, c.Verdict = g.why, "Well done!"
	case g.try == nil:
		c.Hint = len(g.board.View().Turns) == 1
	case g.try.Explanation != nil:
	case riddle && g.board.Planning():
		c.ShowMe = func() { g.shown = step + 1 }
	default:
		c.Solution = g.try.Solution()
		if then := g.lesson.Steps[step].Then; then != nil && !g.board.Planning() {
			c.Words = then
		}
	}
	return c
}

// onward returns the way on from a lesson that is over.
func (g *Lesson) onward() widget.Button {
	switch {
	case !g.passed:
		return widget.Button{Label: "Try again", Click: g.course.Retry}
	case g.course.Next == nil:
		return widget.Button{Label: "Finish", Click: g.course.List}
	default:
		return widget.Button{Label: "Next lesson", Click: g.course.Next}
	}
}

// buildBar keeps its buttons from where End turn was, so that a second click in haste skips no explanation.
func (g *Lesson) buildBar(s *widget.GUI, r scene.Rect) {
	buttons := []widget.Button{g.onward(), {Label: "All lessons", Click: g.course.List}}
	if buttons[0].Primary = true; g.try == nil {
		buttons[1] = g.board.ReviewButton(1)
	}
	for _, button := range buttons {
		widget.DrawButton(s, r.CutLeft(170), button)
		r.CutLeft(10)
	}
	text, colour := "That missed the goal.", s.Colours.Danger
	if g.passed {
		text, colour = "You have passed this lesson.", s.Colours.Good
	}
	s.Text(r.Inset(8, 0), text, scene.Bold.At(16), colour, widget.Left)
}

// Key implements [widget.Screen].
func (g *Lesson) Key(s *widget.GUI, e input.Event) bool {
	if e.Kind == input.Enter && g.why != nil {
		if s.Now.Sub(g.told) >= hasteTime {
			g.onward().Click()
		}
		return true
	}
	return g.board.Key(s, e)
}
