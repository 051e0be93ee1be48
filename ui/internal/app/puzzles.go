package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/puzzle"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
)

// puzzles is the flow that lists the built-in puzzles, starts them, and records which are solved.
type puzzles struct {
	*services
	activity *activity
	// page keeps the player's filter and place in the list while he plays. It is nil until it is first needed.
	page *screens.Puzzles
}

func newPuzzles(s *services, a *activity) *puzzles { return &puzzles{services: s, activity: a} }

// openList shows the page of puzzles.
func (p *puzzles) openList() {
	p.activity.leave()
	p.nav.showPage(p.listPage())
}

func (p *puzzles) listPage() *screens.Puzzles {
	if p.page == nil {
		p.page = &screens.Puzzles{
			Profile:    p.profile.Profile,
			EnemyOf:    enemyOfPuzzle,
			Start:      func(chosen *puzzle.Puzzle) { p.start(chosen, p.nav.gui.Now) },
			StartDaily: p.startDaily,
			Back:       func() { p.nav.showPage(nil) },
		}
	}
	return p.page
}

// startDaily starts today's puzzle.
func (p *puzzles) startDaily() { p.start(puzzle.Daily(p.nav.gui.Now), p.nav.gui.Now) }

// start starts a built-in puzzle. If it is the daily puzzle at that time, it counts for that date even if the player
// solves it after midnight.
func (p *puzzles) start(chosen *puzzle.Puzzle, now time.Time) {
	position, err := chosen.Position()
	if err != nil {
		p.nav.notifyError("The puzzle cannot be played", err)
		return
	}
	seats := slices.Clone(position.History.Header.Seats)
	seats[position.Player-1].Name = p.prefs.Name
	// A player who has picked no figure keeps that of the first seat, whichever seat the puzzle gives him.
	seats[position.Player-1].Figure = cmp.Or(p.profile.Figure, p.nav.gui.Theme.Art().Figures[0].Name)
	enemy := &seats[position.Enemy()-1]
	if opponent, isKnown := opponentInScript(enemy.Name); isKnown {
		enemy.Name = opponent.Name
		enemy.Bot = opponent.Level
	}
	position.History.Header.Seats = seats

	isDaily, date := chosen == puzzle.Daily(now), profile.DateOf(now)
	name := "Puzzle " + screens.PuzzleNumber(chosen)
	if isDaily {
		name = "Daily puzzle"
	}
	play := &puzzlePlay{
		services: p.services,
		activity: p.activity,
		position: position,
		heading:  name + " · " + chosen.Difficulty.Title(),
		bookmark: backend.Bookmark{Puzzle: chosen.ID, PuzzleBegan: now},
		actions:  overlay.PuzzleActions{Back: p.openList, BackLabel: "All puzzles"},
	}
	if next := p.listPage().Filter.Next(chosen, p.profile.Puzzles.IsSolved); next != nil {
		play.actions.Next = func() { p.start(next, p.nav.gui.Now) }
	}
	play.onSolved = func() string {
		p.profile.update(func(stored *profile.Profile) {
			stored.Puzzles.MarkSolved(chosen.ID)
			if isDaily {
				stored.Puzzles.MarkDailySolved(date)
			}
		})
		if isDaily {
			return "Your streak is " + narrate.Count(p.profile.Puzzles.Streak(date), "day") + "."
		}
		solved := screens.CountSolved(puzzle.All(), &p.profile.Puzzles)
		return fmt.Sprintf("You have solved %d of %d puzzles.", solved, len(puzzle.All()))
	}
	play.start()
}

// opponentInScript returns the opponent whose name a script writes in some way, and reports whether there is one.
func opponentInScript(name string) (bot.Spec, bool) {
	opponents := bot.Opponents()
	name = strings.ReplaceAll(name, "_", " ")
	i := slices.IndexFunc(opponents, func(spec bot.Spec) bool { return spec.Name == name })
	if i < 0 {
		return bot.Spec{}, false
	}
	return opponents[i], true
}

// enemyOfPuzzle returns the opponent who is the enemy in a puzzle, or else the zero Spec.
func enemyOfPuzzle(p *puzzle.Puzzle) bot.Spec {
	position, err := p.Position()
	if err != nil {
		return bot.Spec{}
	}
	opponent, _ := opponentInScript(position.History.Header.Seats[position.Enemy()-1].Name)
	return opponent
}

// A puzzlePlay is one puzzle on the board, through all the player's attempts at it.
type puzzlePlay struct {
	*services
	activity *activity
	position puzzle.Position
	heading  string
	// bookmark is zero unless the puzzle is a built-in one.
	bookmark backend.Bookmark
	// actions holds the ways to leave the puzzle.
	actions overlay.PuzzleActions
	// onSolved is called when the player solves the puzzle, and returns the line that praises him.
	onSolved func() string
}

// start begins an attempt.
func (p *puzzlePlay) start() { p.begin() }

// show begins an attempt in which the prover plays the solution.
func (p *puzzlePlay) show() {
	screen, attempt := p.begin()
	screen.AwaitSolution()
	p.search(screen, attempt.Show)
}

// begin leaves the current activity, and puts a new attempt on the board.
func (p *puzzlePlay) begin() (*overlay.Puzzle, *puzzle.Attempt) {
	p.activity.leave()
	attempt, first := p.position.Begin()
	var screen *overlay.Puzzle
	actions := p.actions
	actions.Retry = p.start
	actions.Show = p.show
	actions.Answer = func(answer duel.Answer) {
		p.search(screen, func(ctx context.Context) (puzzle.Step, error) { return attempt.Answer(ctx, answer) })
	}
	screen = overlay.NewPuzzle(p.position, first, actions, p.activity.commonBoardActions(), p.prefs.Settings)
	screen.Heading = p.heading
	p.activity.overlay = screen
	p.activity.bookmark = p.bookmark
	return screen, attempt
}

// search has the prover work out an attempt's next step in the background. Leaving the board stops it.
func (p *puzzlePlay) search(screen *overlay.Puzzle, next func(context.Context) (puzzle.Step, error)) {
	ctx := p.activity.ctx
	p.tasks.start(func() callback {
		step, err := next(ctx)
		return func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				p.start()
				p.nav.notifyError("That move cannot be judged", err)
			default:
				if step.Outcome == puzzle.Solved {
					screen.Praise = p.onSolved()
				}
				screen.Add(step)
			}
		}
	})
}
