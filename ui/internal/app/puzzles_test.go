package app_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/solo/replay"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
)

// isPlainWin reports whether a puzzle is a win in one turn with free hands.
func isPlainWin(p *puzzle.Puzzle) bool {
	return p.Goal == puzzle.Goal{Turns: 1} && p.Theme == puzzle.DirectHits
}

// winningLetters returns the letters of the last pair of gestures that solves a plain win, and has no Palm.
func winningLetters(t *testing.T, p *puzzle.Puzzle) string {
	t.Helper()
	position, err := p.Position()
	if err != nil {
		t.Fatal(err)
	}
	proof, err := position.Prove(t.Context(), prover.New(rulesets.Classic))
	if err != nil {
		t.Fatal(err)
	}
	pair := proof.Working[len(proof.Working)-1]
	if pair.Left == duel.Clap && pair.Right == duel.Clap {
		return "c"
	}
	return strings.ToLower(pair.Left.String() + pair.Right.String())
}

// movePuzzle types gestures, confirms every usual answer, and waits for a verdict.
func (p *player) movePuzzle(letters, verdict string) {
	p.t.Helper()
	p.waitForText("Choose your gestures")
	p.typeText(letters)
	p.press(input.Enter)
	p.waitUntil(verdict, func() bool {
		if p.shows("Your choice") {
			p.press(input.Enter)
		}
		return p.shows(verdict)
	})
}

func TestAPuzzleIsRefutedShownAndSolved(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	chosen := puzzle.All()[slices.IndexFunc(puzzle.All(), isPlainWin)]
	p.click("Puzzles", "Direct hits", "Next unsolved")
	p.expect("Puzzle "+screens.PuzzleNumber(chosen), "Win in one turn")
	if p.shows("Hint") {
		t.Error("a puzzle offers a hint")
	}

	p.movePuzzle("--", "Not this time")
	p.expect("Your move in turn")
	p.click("Show me")
	p.waitForText("The solution")
	p.click("All puzzles")
	p.expect("0 of ")

	p.click("Next unsolved")
	p.movePuzzle(winningLetters(t, chosen), "Solved!")
	p.click("All puzzles")
	p.expect("1 of ")
	p.click("Next unsolved")
	if p.shows("Puzzle " + screens.PuzzleNumber(chosen) + " ") {
		t.Error("a solved puzzle is offered as unsolved")
	}
}

func TestTheDailyPuzzleBeginsAStreakThatLastsThroughTheNextDay(t *testing.T) {
	const day = 24 * time.Hour
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	for puzzle.Daily(time.Now().Add(p.clockOffset)).Goal != (puzzle.Goal{Turns: 1}) ||
		puzzle.Daily(time.Now().Add(p.clockOffset)).Theme != puzzle.Combinations {
		if p.clockOffset += day; p.clockOffset > 1000*day {
			t.Fatal("no daily puzzle is a combination in one turn")
		}
	}
	p.click("Puzzles")
	p.expect("Begin one today")
	p.press(input.Enter)
	p.movePuzzle(winningLetters(t, puzzle.Daily(p.GUI.Now)), "Solved!")
	p.expect("Your streak is 1 day.")
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}

	later := newPlayer(t, home)
	later.clockOffset = p.clockOffset + day
	later.click("Puzzles")
	later.expect("1 day", "Solve it")
	later.clockOffset += day
	later.press(input.PageUp)
	later.expect("Begin one today", "Best: 1")
}

// openReviewOf opens the review of Ann's play in a script.
func (p *player) openReviewOf(script string) {
	p.t.Helper()
	d, err := replay.DecodeToWatch("missed.duel", []byte(script), 0)
	if err != nil {
		p.t.Fatal(err)
	}
	p.Replay(d)
	p.step()
	p.click("Review", "Ann")
}

func TestAReviewOffersAMissedWinAsAPuzzle(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.openReviewOf("wizards Ann Bob\nrules hp=2\nW- | --\nF- | --\n-- | --\nPP | --\n")
	p.waitForText("In turn 3 there was a forced win in one turn.")
	p.click("Find the win")
	p.movePuzzle("p-", "That would have won the duel.")
	p.click("The review")
	p.expect("Review of Ann's duel")
}

func TestThePuzzlesPageFitsAndCanBeRead(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Puzzles", "Direct hits", "Next unsolved")
	p.movePuzzle(winningLetters(t, puzzle.All()[slices.IndexFunc(puzzle.All(), isPlainWin)]), "Solved!")
	p.click("All puzzles")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
	}
	for id, minRatio := range map[string]float64{"default": 4.5, "parchment": 4.5, "contrast": 7} {
		theme, err := themes.Shelf("").Load(id)
		if err != nil {
			t.Fatal(err)
		}
		p.bounds = windowSizes[0]
		checker := contrastChecker{
			theme:     theme,
			minRatio:  minRatio,
			backdrops: map[scene.Rect]*image.RGBA{},
			reported:  map[[2]color.NRGBA]bool{},
		}
		checker.check(p)
	}
}

func TestAPuzzleAsksAgainForVictimsThatDecideIt(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.openReviewOf("wizards Ann Bob\nrules hp=3 ban=shield\nS- | --\nFW | --\nWF m1@nobody | --\n-- m1@nobody | --\n")
	p.waitForText("Find the win")
	p.click("Find the win")
	p.waitForText("Choose your gestures")
	p.typeText("-p")
	p.press(input.Enter)
	p.waitForText("You may still change")
	p.press(input.Enter)
	p.waitForText("Solved!")
}
