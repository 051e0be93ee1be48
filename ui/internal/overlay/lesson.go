package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/solo/lesson"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// doublePressTime is how long Enter is ignored after the outcome appears,
// since it is probably a second press of the Enter that ended the turn.
const doublePressTime = 400 * time.Millisecond

// LessonActions are what a lesson's caller supplies: the ways to leave it, and the words for them. The words default
// to those of the tutorial.
type LessonActions struct {
	// Retry starts the same lesson again.
	Retry func()
	// Next starts the next lesson. It is nil for the last lesson.
	Next func()
	// Back goes back to where the lesson was chosen.
	Back func()
	// OnPassed, unless it is nil, is called once, as soon as the player has met the goal.
	OnPassed func()
	// NextLabel and BackLabel are the labels of the buttons for Next and Back, such as "To the duel".
	NextLabel, BackLabel string
	// Position is the small heading above the lesson's title, such as "New spell 2 of 3".
	Position string
	// Figure names the figure that the player has in an example, or is empty for the usual one.
	Figure string
}

// A Lesson is a board with a coach. It implements [widget.Screen].
//
// Most lessons are scripted, and the Lesson runs their duel itself. The others are free duels against a bot,
// which a table runs, and which the Lesson only watches.
type Lesson struct {
	// ShowAnswers has the coach point out the solution even at a step that the player is meant to work out
	// for himself. It is set after a failure.
	ShowAnswers bool

	lesson  *lesson.Lesson
	actions LessonActions
	prefs   *settings.Settings
	board   *board.Board
	// attempt runs a scripted lesson. It is nil in a free duel.
	attempt *lesson.Attempt
	// revealedStep is the index of the step whose solution the player has asked for, or -1.
	revealedStep int
	// isPassRecorded is true once recordPass has run.
	isPassRecorded bool

	// outcome stays InProgress until the lesson is over and its last turn has played out.
	outcome board.Outcome
	// explanation says why the lesson had that outcome.
	explanation narrate.Phrase
	// outcomeShown is when the outcome appeared.
	outcomeShown time.Time
	// lastCoach is what the coach said when no turn was playing out, or nil.
	lastCoach *board.Coach
}

// NewLesson starts a scripted lesson on a new board. The lesson takes the player's answers itself,
// so boardActions.Answer is not used.
func NewLesson(l *lesson.Lesson, actions LessonActions, boardActions board.Actions, prefs *settings.Settings) *Lesson {
	attempt := l.Start(prefs.Name)
	boardActions.Reply = func(reply netclient.Reply) { attempt.Answer(reply.ID, reply.Answer) }
	b := board.New(boardActions, prefs)
	b.IsSolo = true
	if l.Opponent != nil {
		b.Lineup = gameui.Lineup{Figures: []string{actions.Figure, l.Opponent.Figure}, Stage: l.Opponent.Stage}
	}
	scripted := NewLessonOnBoard(b, l, actions, prefs)
	scripted.attempt = attempt
	return scripted
}

// NewLessonOnBoard adds a lesson's coach to a free duel. The caller goes on updating and ticking the board.
func NewLessonOnBoard(b *board.Board, l *lesson.Lesson, actions LessonActions, prefs *settings.Settings) *Lesson {
	actions.NextLabel = cmp.Or(actions.NextLabel, "Next lesson")
	actions.BackLabel = cmp.Or(actions.BackLabel, "All lessons")
	actions.Position = cmp.Or(actions.Position, usualPosition(l))
	return &Lesson{lesson: l, actions: actions, prefs: prefs, board: b, revealedStep: -1}
}

// usualPosition returns the heading above a lesson's title, for a caller that gives none.
func usualPosition(l *lesson.Lesson) string {
	if l.IsExample() {
		return "New spell"
	}
	all := lesson.All()
	return fmt.Sprintf("Lesson %d of %d", slices.Index(all, l)+1, len(all))
}

// Board returns the board that the lesson is played on.
func (l *Lesson) Board() *board.Board { return l.board }

// HasFailed reports whether the player has been told that the lesson is failed.
func (l *Lesson) HasFailed() bool { return l.outcome == board.Failed }

func (l *Lesson) isScripted() bool { return l.attempt != nil }

// Tick lets time pass, and reports whether the screen has changed.
// A pass is recorded at once, but the outcome is shown only when the last turn has played out.
func (l *Lesson) Tick(now time.Time) bool {
	changed := false
	if l.isScripted() {
		changed = l.tickScript(now)
	}
	explanation, passed := l.result()
	if passed {
		l.recordPass()
	}
	if l.outcome != board.InProgress || explanation == nil || l.board.IsAnimating() {
		return changed
	}
	l.outcome = board.Failed
	if passed {
		l.outcome = board.Passed
	}
	l.explanation = explanation
	l.outcomeShown = now
	return true
}

// recordPass tells the caller that the lesson is passed, unless it has been told already. The settings record only the
// lessons of the tutorial.
func (l *Lesson) recordPass() {
	if l.isPassRecorded {
		return
	}
	l.isPassRecorded = true
	if !l.lesson.IsExample() {
		l.prefs.MarkPassed(l.lesson.ID)
	}
	if l.actions.OnPassed != nil {
		l.actions.OnPassed()
	}
}

// tickScript passes the attempt's updates to the board and ticks it, and reports whether the screen has changed.
func (l *Lesson) tickScript(now time.Time) bool {
	updated := false
	// The board's plan may answer a question at once, which makes more updates.
	for {
		updates := l.attempt.TakeUpdates()
		if len(updates) == 0 {
			break
		}
		for _, update := range updates {
			l.board.Apply(update, now)
		}
		updated = true
	}
	ticked := l.board.Tick(now)
	return updated || ticked
}

// result explains how the lesson has ended, and reports whether it is passed. The explanation is nil until it ends.
func (l *Lesson) result() (explanation narrate.Phrase, passed bool) {
	switch {
	case l.isScripted():
		return l.attempt.Explanation, l.attempt.Passed
	case l.board.View().Over:
		return l.lesson.Verdict(l.board.View())
	default:
		return nil, false
	}
}

// hasAttemptEnded reports whether a scripted lesson is over, though its last turn may still be playing out.
func (l *Lesson) hasAttemptEnded() bool { return l.isScripted() && l.attempt.Explanation != nil }

// Build implements [widget.Screen].
func (l *Lesson) Build(gui *widget.GUI) {
	overlay := &board.Overlay{
		Coach: l.shownCoach(),
		Menu: []widget.Button{
			{Label: "Start the lesson again", Click: l.actions.Retry},
			{Label: l.actions.BackLabel, Click: l.actions.Back},
		},
	}
	switch {
	case l.outcome != board.InProgress:
		overlay.Status = overlay.Coach.Verdict
		overlay.Bar = l.buildBar
	case l.isPassRecorded && l.lesson.HasClosingSets():
		overlay.Bar = buildClosingBar
	case l.board.IsAnimating() && !l.board.IsPlanning():
	case l.board.View().Over || l.hasAttemptEnded():
		// The outcome is about to be shown, and the bar stays empty until it is.
		overlay.Status = "Watch"
		overlay.Bar = func(*widget.GUI, scene.Rect) {}
	}
	l.board.Overlay = overlay
	l.board.Build(gui)
}

// buildClosingBar fills the plan bar while the turns that close a lesson play out.
func buildClosingBar(gui *widget.GUI, bar scene.Rect) {
	text := "Watch the turns go by. " + gameui.ByDevice(gui, "Space skips ahead.", "Tap the stage to skip ahead.")
	if gui.IsPortrait() {
		gameui.DrawFittedParagraph(gui, bar.Inset(8, 0), narrate.Text(text), 16, gui.Colours.Quiet)
		return
	}
	gui.Text(bar.Inset(8, 0), text, scene.Regular.At(16), gui.Colours.Quiet, widget.Left)
}

// shownCoach returns what the coach is to be seen to say. While a turn plays out he keeps his words, since the next
// ones would give away how it ends, and points at nothing.
func (l *Lesson) shownCoach() *board.Coach {
	if !l.board.IsAnimating() || l.lastCoach == nil {
		l.lastCoach = l.coach()
		return l.lastCoach
	}
	coach := *l.lastCoach
	coach.Solution = nil
	coach.ShowSolution = nil
	coach.PointAtHint = false
	return &coach
}

// coach returns what the coach has to say at the moment.
func (l *Lesson) coach() *board.Coach {
	step := 0 // A free duel has only one step.
	if l.isScripted() {
		step = l.attempt.Step()
	}
	coach := &board.Coach{
		Position: l.actions.Position,
		Title:    l.lesson.Title,
		Goal:     l.lesson.Goal,
		Turns:    l.lesson.Turns,
		Message:  l.lesson.Steps[step].Instruction,
		Spells:   l.lesson.Spells(step),
		Outcome:  l.outcome,
	}
	switch {
	case l.outcome == board.Failed:
		coach.Verdict = "Not this time"
		coach.Message = l.explanation
	case l.outcome == board.Passed:
		coach.Verdict = "Well done!"
		coach.Message = l.explanation
	case !l.isScripted():
		coach.PointAtHint = len(l.board.View().Turns) == 1
	case !l.hasAttemptEnded():
		l.guideStep(coach, step)
	}
	return coach
}

// guideStep has the coach point out a step's solution, or only offer to if the player is meant to
// work the step out.
func (l *Lesson) guideStep(coach *board.Coach, index int) {
	step := l.lesson.Steps[index]
	isSolutionSecret := step.HidesSolution && !l.ShowAnswers && l.revealedStep != index
	if isSolutionSecret && l.board.IsPlanning() {
		coach.ShowSolution = func() { l.revealedStep = index }
	} else {
		coach.Solution = l.attempt.Solution()
	}
	coach.Message = l.attempt.Instruction(coach.ShowSolution == nil)
	coach.Spells = append(lesson.SpellsIn(coach.Message), coach.Spells...)
}

// continueButton returns the main button of a lesson that is over.
func (l *Lesson) continueButton() widget.Button {
	switch {
	case l.outcome == board.Failed:
		return widget.Button{Label: "Try again", Primary: true, Click: l.actions.Retry}
	case l.actions.Next == nil:
		return widget.Button{Label: "Finish", Primary: true, Click: l.actions.Back}
	default:
		return widget.Button{Label: l.actions.NextLabel, Primary: true, Click: l.actions.Next}
	}
}

// buildBar fills the plan bar once the lesson is over.
func (l *Lesson) buildBar(gui *widget.GUI, bar scene.Rect) {
	second := widget.Button{Label: l.actions.BackLabel, Click: l.actions.Back}
	if !l.isScripted() {
		second = l.board.ReviewButton(1)
	}
	text, colour := "That missed the goal.", gui.Colours.Danger
	if l.outcome == board.Passed {
		text, colour = l.passedText(), gui.Colours.Good
	}
	buildOutcomeBar(gui, bar, []widget.Button{l.continueButton(), second}, text, colour)
}

// passedText returns what the bar says once the lesson is passed.
func (l *Lesson) passedText() string {
	if l.lesson.IsExample() {
		return "You know " + l.lesson.Title + "."
	}
	return "You have passed this lesson."
}

// Key implements [widget.Screen]. Once the lesson is over, Enter presses its main button.
func (l *Lesson) Key(gui *widget.GUI, event input.Event) bool {
	if event.Kind != input.Enter || l.outcome == board.InProgress {
		return l.board.Key(gui, event)
	}
	if gui.Now.Sub(l.outcomeShown) >= doublePressTime {
		l.continueButton().Click()
	}
	return true
}
