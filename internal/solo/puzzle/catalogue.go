package puzzle

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"io/fs"
	"path"
	"slices"
	"sync"
	"time"

	"spellcast/assets"
)

// All returns the built-in puzzles, the easiest first. The caller must not modify the slice.
func All() []*Puzzle { return builtIn() }

var builtIn = sync.OnceValue(func() []*Puzzle {
	puzzles, err := Load(assets.Solo, "puzzles")
	if err != nil {
		panic(err) // The puzzles are embedded in the program, and the tests load them.
	}
	return puzzles
})

// Load reads the notes of every script in a directory, and returns the puzzles in order of difficulty and then of ID.
func Load(fsys fs.FS, dir string) ([]*Puzzle, error) {
	paths, err := fs.Glob(fsys, path.Join(dir, "*.duel"))
	if err != nil {
		return nil, err
	}
	var puzzles []*Puzzle
	for _, filePath := range paths {
		data, err := fs.ReadFile(fsys, filePath)
		if err != nil {
			return nil, err
		}
		p, err := Parse(filePath, data)
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, p)
	}
	slices.SortStableFunc(puzzles, func(a, b *Puzzle) int { return cmp.Compare(a.Difficulty, b.Difficulty) })
	return puzzles, nil
}

// minDailyDifficulty is the grade of the easiest daily puzzles.
const minDailyDifficulty Difficulty = 2

// dailyRound returns the daily puzzles in their order, which the hashes of their IDs give.
var dailyRound = sync.OnceValue(func() []*Puzzle {
	round := slices.DeleteFunc(slices.Clone(All()), func(p *Puzzle) bool { return p.Difficulty < minDailyDifficulty })
	slices.SortFunc(round, func(a, b *Puzzle) int {
		first, second := sha256.Sum256([]byte(a.ID)), sha256.Sum256([]byte(b.ID))
		return bytes.Compare(first[:], second[:])
	})
	return round
})

// Daily returns the daily puzzle of the date that a time has in its own location. The daily puzzles take turns, so none
// comes again until all the others have.
func Daily(now time.Time) *Puzzle {
	const secondsPerDay = 24 * 60 * 60
	year, month, day := now.Date()
	days := int(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
	round := dailyRound()
	return round[(days%len(round)+len(round))%len(round)]
}

// A Filter selects puzzles. A field that is zero selects all.
type Filter struct {
	Theme      Theme
	Difficulty Difficulty
}

// Puzzles returns the built-in puzzles that the filter selects, the easiest first.
func (f Filter) Puzzles() []*Puzzle {
	return slices.DeleteFunc(slices.Clone(All()), func(p *Puzzle) bool {
		return f.Theme != "" && p.Theme != f.Theme || f.Difficulty != 0 && p.Difficulty != f.Difficulty
	})
}

// Next returns the first unsolved puzzle that the filter selects after the current one, going round to the start. The
// current puzzle may be nil, or one that the filter leaves out. Next returns nil if no other puzzle is unsolved.
func (f Filter) Next(current *Puzzle, isSolved func(id string) bool) *Puzzle {
	puzzles := f.Puzzles()
	at := slices.Index(puzzles, current)
	for _, p := range slices.Concat(puzzles[at+1:], puzzles[:max(0, at)]) {
		if !isSolved(p.ID) {
			return p
		}
	}
	return nil
}
