package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/sys/fsutil"
)

// A graded is a puzzle with its idea.
type graded struct {
	*puzzle.Puzzle
	idea idea
	// candidate is the zero value for a puzzle that is in the folder already.
	candidate candidate
}

// text returns the contents of a new puzzle's file.
func (g graded) text() []byte { return []byte(g.String() + g.candidate.Script) }

// addPuzzles chooses puzzles from the file of candidates, proves them again, and writes them to the folder.
func addPuzzles(ctx context.Context, c config, out io.Writer) error {
	existing, err := loadFolder(c.folder)
	if err != nil {
		return err
	}
	candidates, err := loadCandidates(c.candidates)
	if err != nil {
		return err
	}
	chosen := arrange(choose(existing, candidates, c.add))

	lastID := 0
	for _, g := range existing {
		id, _ := strconv.Atoi(g.ID) // A name that is no number can never be given again.
		lastID = max(lastID, id)
	}
	p := prover.New(rulesets.Classic)
	for i, g := range chosen {
		position, err := g.Position()
		if err == nil {
			_, err = position.Prove(ctx, p)
		}
		if err != nil {
			return fmt.Errorf("the candidate from turn %d of duel %d: %w", g.Turn, g.candidate.Seed, err)
		}
		path := filepath.Join(c.folder, fmt.Sprintf("%03d.duel", lastID+1+i))
		if err := fsutil.WriteAtomic(path, g.text(), false); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(out, "Added %d puzzles from %d candidates.\n", len(chosen), len(candidates))
	return err
}

// loadFolder returns the puzzles in a folder.
func loadFolder(folder string) ([]graded, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, err
	}
	puzzles, err := puzzle.Load(os.DirFS(folder), ".")
	if err != nil {
		return nil, err
	}
	var all []graded
	for _, p := range puzzles {
		d, err := ideaOf(p)
		if err != nil {
			return nil, err
		}
		all = append(all, graded{Puzzle: p, idea: d})
	}
	return all, nil
}

// loadCandidates reads and grades the candidates in a file.
func loadCandidates(path string) ([]graded, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	var all []graded
	for decoder := json.NewDecoder(file); ; {
		var c candidate
		err := decoder.Decode(&c)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		var g graded
		if err == nil {
			g, err = grade(c)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, candidate %d: %w", path, len(all)+1, err)
		}
		all = append(all, g)
	}
}

// grade gives a candidate its theme and its difficulty.
func grade(c candidate) (graded, error) {
	// The theme and the difficulty are provisional, since they follow from the script as a puzzle plays it.
	notes := puzzle.Notes{Goal: c.Goal, Theme: puzzle.DirectHits, Difficulty: 1, Player: playerName, Turn: c.Turn}
	p, err := puzzle.Parse("the script", []byte(notes.String()+c.Script))
	if err != nil {
		return graded{}, err
	}
	d, err := ideaOf(p)
	if err != nil {
		return graded{}, err
	}
	p.Theme = themeOf(d)
	p.Difficulty = difficultyOf(c, d)
	return graded{Puzzle: p, idea: d, candidate: c}, nil
}

// A census counts the puzzles that have been chosen, by each of their traits.
type census struct {
	goals        map[puzzle.Goal]int
	themes       map[puzzle.Theme]int
	difficulties map[puzzle.Difficulty]int
	spells       map[duel.Spell]int
}

func newCensus() census {
	return census{
		goals:        map[puzzle.Goal]int{},
		themes:       map[puzzle.Theme]int{},
		difficulties: map[puzzle.Difficulty]int{},
		spells:       map[duel.Spell]int{},
	}
}

func (c census) add(g graded) {
	c.goals[g.Goal]++
	c.themes[g.Theme]++
	c.difficulties[g.Difficulty]++
	for spell := range g.idea.Spells().All {
		c.spells[spell]++
	}
}

// dullness is lower for a puzzle that would add more variety, that has fewer solutions, and that is quicker to prove.
func (c census) dullness(g graded) int {
	const perGoal, perTheme, perDifficulty, perSolution, setsPerPoint = 4, 4, 1, 3, 4000
	commonest := 0
	for spell := range g.idea.Spells().All {
		commonest = max(commonest, c.spells[spell])
	}
	return perGoal*c.goals[g.Goal] + perTheme*c.themes[g.Theme] + perDifficulty*c.difficulties[g.Difficulty] +
		commonest + perSolution*g.candidate.Working + g.candidate.Sets/setsPerPoint
}

// choose returns up to count candidates, none of which is a near-duplicate of another or of an existing puzzle. It
// takes the least dull candidate each time.
func choose(existing, candidates []graded, count int) []graded {
	counts := newCensus()
	left := slices.DeleteFunc(slices.Clone(candidates), func(g graded) bool { return g.idea.Surrenders })
	take := func(g graded) {
		counts.add(g)
		left = slices.DeleteFunc(left, func(other graded) bool { return g.idea.isNearDuplicateOf(other.idea) })
	}
	for _, g := range existing {
		take(g)
	}
	var chosen []graded
	for len(chosen) < count && len(left) > 0 {
		best := slices.MinFunc(left, func(a, b graded) int { return counts.dullness(a) - counts.dullness(b) })
		chosen = append(chosen, best)
		take(best)
	}
	return chosen
}

// arrange returns puzzles in the order of their new numbers: by difficulty, and within a grade with the themes taking
// turns. Within a theme, the puzzles with the most solutions come first.
func arrange(puzzles []graded) []graded {
	type group struct {
		difficulty puzzle.Difficulty
		theme      puzzle.Theme
	}
	sizes := map[group]int{}
	places := map[*puzzle.Puzzle]int{}
	mostSolutionsFirst := func(a, b graded) int { return b.candidate.Working - a.candidate.Working }
	for _, g := range slices.SortedStableFunc(slices.Values(puzzles), mostSolutionsFirst) {
		places[g.Puzzle] = sizes[group{g.Difficulty, g.Theme}]
		sizes[group{g.Difficulty, g.Theme}]++
	}
	progress := func(g graded) float64 {
		return float64(places[g.Puzzle]) / float64(sizes[group{g.Difficulty, g.Theme}])
	}
	themeIndex := func(g graded) int { return slices.Index(puzzle.Themes(), g.Theme) }
	return slices.SortedStableFunc(slices.Values(puzzles), func(a, b graded) int {
		return cmp.Or(
			cmp.Compare(a.Difficulty, b.Difficulty), cmp.Compare(progress(a), progress(b)), themeIndex(a)-themeIndex(b))
	})
}
