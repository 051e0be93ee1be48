package overlay

import (
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/solo/puzzle"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// PuzzleActions are what a puzzle's screen asks of the app.
type PuzzleActions struct {
	// Answer has the prover judge the player's answer. The app passes the result to [Puzzle.Add] in a later frame.
	Answer func(duel.Answer)
	// Retry starts the puzzle again, and Show starts it again with the prover in the player's place.
	Retry, Show func()
	// Next starts another puzzle. It is nil if there is none to go on to.
	Next func()
	// Back leaves the puzzle, and BackLabel names where that leads.
	Back      func()
	BackLabel string
}

// A Puzzle is a board on which the player tries a puzzle, with a card that gives the goal. It implements
// [widget.Screen].
type Puzzle struct {
	// Heading names the puzzle, as in "Puzzle 12 · Easy".
	Heading string
	// Praise is the line that the bar shows once the puzzle is solved.
	Praise string

	position puzzle.Position
	actions  PuzzleActions
	board    *board.Board
	prefs    *settings.Settings
	// boardPrefs is the copy of prefs that the board reads. It asks everything while a question needs the player.
	boardPrefs settings.Settings

	// latest is the latest step of the attempt, and pending holds those of its events that the board has yet to be
	// given.
	latest  puzzle.Step
	pending []duel.Event
	// isQuestionPending is true if the board has yet to be asked the latest step's question.
	isQuestionPending bool
	// isJudging is true while the prover is at work.
	isJudging bool
	// isPlayingOn is true while the prover is seen to make the player's moves.
	isPlayingOn bool
	// outcome stays InProgress until the attempt is over and its last turn has played out.
	outcome      puzzle.Outcome
	outcomeShown time.Time
	// turnsLeft is how many turns the player has, as far as the stage has played.
	turnsLeft int
}

// NewPuzzle returns a board at a puzzle's position, given the first step of an attempt. The puzzle takes the player's
// answers itself, so boardActions.Reply is not used.
func NewPuzzle(
	position puzzle.Position, first puzzle.Step, actions PuzzleActions, boardActions board.Actions,
	prefs *settings.Settings,
) *Puzzle {
	p := &Puzzle{
		position:          position,
		actions:           actions,
		prefs:             prefs,
		boardPrefs:        *prefs,
		latest:            first,
		isQuestionPending: true,
		turnsLeft:         first.TurnsLeft,
	}
	boardActions.Reply = func(reply netclient.Reply) {
		p.isJudging = true
		actions.Answer(reply.Answer)
	}
	p.board = board.New(boardActions, &p.boardPrefs)
	p.board.IsSolo = true
	p.board.Lineup = lineup.Of(position.History.Header.Seats)
	var now time.Time // The past is not animated, so its time does not matter.
	p.board.Apply(netclient.Seated{Wizard: position.Player}, now)
	for _, event := range first.Events {
		p.board.Apply(netclient.Happened{Event: event}, now)
	}
	p.board.Apply(netclient.CaughtUp{}, now)
	return p
}

// Board returns the board that the puzzle is played on.
func (p *Puzzle) Board() *board.Board { return p.board }

// AwaitSolution tells the screen that the player is to be asked nothing, since the prover will play for him.
func (p *Puzzle) AwaitSolution() {
	p.isQuestionPending = false
	p.isJudging = true
	p.isPlayingOn = true
}

// Add takes the next step of the attempt.
func (p *Puzzle) Add(step puzzle.Step) {
	p.latest = step
	p.pending = append(p.pending, step.Events...)
	p.isQuestionPending = step.Outcome == puzzle.InProgress
	p.isJudging = false
}

// Tick lets time pass, and reports whether the screen has changed.
func (p *Puzzle) Tick(now time.Time) bool {
	p.boardPrefs = *p.prefs
	p.boardPrefs.AskEverything = p.prefs.AskEverything || p.latest.NeedsPlayer
	changed := p.feedBoard(now)
	changed = p.board.Tick(now) || changed
	if len(p.pending) > 0 || p.board.IsAnimating() {
		return changed
	}
	p.turnsLeft = p.latest.TurnsLeft
	if p.outcome == p.latest.Outcome {
		return changed
	}
	p.outcome = p.latest.Outcome
	p.outcomeShown = now
	return true
}

// feedBoard gives the board the pending events and question, and reports whether there were any. Where the prover has
// played several turns, each waits until the stage has shown the one before.
func (p *Puzzle) feedBoard(now time.Time) bool {
	isOver := p.latest.Outcome != puzzle.InProgress
	changed := false
	for len(p.pending) > 0 {
		if _, beginsSet := p.pending[0].(duel.TurnBegan); beginsSet && isOver {
			if p.board.IsAnimating() {
				return changed
			}
			p.isPlayingOn = true
		}
		p.board.Apply(netclient.Happened{Event: p.pending[0]}, now)
		p.pending = p.pending[1:]
		changed = true
	}
	if p.isQuestionPending {
		p.isQuestionPending = false
		p.board.Apply(netclient.Asked{Question: p.latest.Question}, now)
		changed = true
	}
	return changed
}

// Build implements [widget.Screen].
func (p *Puzzle) Build(gui *widget.GUI) {
	overlay := &board.Overlay{
		Coach: p.coach(),
		Menu: []widget.Button{
			{Label: "Start the puzzle again", Click: p.actions.Retry},
			{Label: p.actions.BackLabel, Click: p.actions.Back},
		},
	}
	switch {
	case p.outcome != puzzle.InProgress:
		overlay.Status = overlay.Coach.Verdict
		overlay.Bar = p.buildBar
	case p.isPlayingOn:
		overlay.Status = "Watch"
		overlay.Bar = p.buildBar
	case p.isJudging:
		overlay.Status = "Your enemy is thinking"
	case p.latest.Outcome != puzzle.InProgress && !p.board.IsAnimating():
		// The outcome is about to be shown, and the bar stays empty until it is.
		overlay.Status = "Watch"
		overlay.Bar = func(*widget.GUI, scene.Rect) {}
	}
	p.board.Overlay = overlay
	p.board.Build(gui)
}

// coach returns what the card says at the moment.
func (p *Puzzle) coach() *board.Coach {
	coach := &board.Coach{Position: p.Heading, Title: p.position.Goal.Title(), Goal: p.goal(), HidesDefences: true}
	switch {
	case p.outcome == puzzle.Solved:
		coach.Outcome, coach.Verdict, coach.Message = board.Passed, "Solved!", p.latest.Explanation
	case p.outcome == puzzle.Shown:
		coach.Outcome, coach.Verdict, coach.Message = board.Passed, "The solution", p.latest.Explanation
	case p.outcome == puzzle.Refuted:
		coach.Outcome, coach.Verdict, coach.Message = board.Failed, "Not this time", p.latest.Explanation
	case p.isPlayingOn && p.latest.Outcome == puzzle.Refuted:
		coach.Message = narrate.Text("That move does not work. Watch what follows, with your hands played for you.")
	case p.isPlayingOn:
		coach.Message = narrate.Text("Watch the solution, with your hands played for you.")
	default:
		coach.Message = p.instruction()
		coach.ShowSolution = p.actions.Show
	}
	return coach
}

// enemyName returns the name of the player's enemy as a phrase.
func (p *Puzzle) enemyName() narrate.Phrase {
	return narrate.Narrator{View: p.board.View()}.Name(p.position.Enemy())
}

func (p *Puzzle) goal() narrate.Phrase {
	lastTurn := p.position.Turn + p.position.Goal.Turns - 1
	if p.position.Goal.Survive {
		return narrate.Text(fmt.Sprintf("Be alive after turn %d.", lastTurn))
	}
	return narrate.Text(fmt.Sprintf("Win by the end of turn %d.", lastTurn))
}

// instruction returns what the card says while the player chooses.
func (p *Puzzle) instruction() narrate.Phrase {
	switch {
	case p.latest.NeedsPlayer && !p.board.IsAnimating():
		return narrate.Text("You may still change the rest of your turn, now that you have seen this much.")
	case p.turnsLeft == p.position.Goal.Turns:
		return narrate.Format("Find a move that works whatever {} does. Any such move counts.", p.enemyName())
	case p.turnsLeft == 1:
		return narrate.Text("Good. This is the last turn.")
	default:
		return narrate.Text("Good. You have " + narrate.Count(p.turnsLeft, "turn") + " left.")
	}
}

// buttons returns the buttons of the bar once the player has no more moves to make, the main one first.
func (p *Puzzle) buttons() []widget.Button {
	retry := widget.Button{Label: "Try again", Click: p.actions.Retry}
	back := widget.Button{Label: p.actions.BackLabel, Click: p.actions.Back}
	switch {
	case p.latest.Outcome == puzzle.Refuted:
		return []widget.Button{retry, {Label: "Show me", Click: p.actions.Show}, back}
	case p.latest.Outcome != puzzle.Solved:
		retry.Label = "Try it yourself"
		return []widget.Button{retry, back}
	default:
		next := widget.Button{Label: "Next puzzle", Click: p.actions.Next}
		return slices.DeleteFunc([]widget.Button{next, back}, func(b widget.Button) bool { return !b.IsEnabled() })
	}
}

// buildBar fills the plan bar once the player has no more moves to make.
func (p *Puzzle) buildBar(gui *widget.GUI, bar scene.Rect) {
	buttons := p.buttons()
	buttons[0].Primary = true
	text, colour := "", gui.Colours.Quiet
	switch p.outcome {
	case puzzle.Solved:
		text, colour = p.Praise, gui.Colours.Good
	case puzzle.Refuted:
		text, colour = "That missed the goal.", gui.Colours.Danger
	case puzzle.Shown:
		text = "Play it yourself to solve it."
	case puzzle.InProgress:
	}
	buildOutcomeBar(gui, bar, buttons, text, colour)
}

// Key implements [widget.Screen]. Once the bar has its buttons, Enter presses the main one.
func (p *Puzzle) Key(gui *widget.GUI, event input.Event) bool {
	if event.Kind != input.Enter || p.outcome == puzzle.InProgress && !p.isPlayingOn {
		return p.board.Key(gui, event)
	}
	if gui.Now.Sub(p.outcomeShown) >= doublePressTime {
		p.buttons()[0].Click()
	}
	return true
}
