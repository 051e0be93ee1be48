// Package lesson is the tutorial. Each lesson is a duel script in which the player takes the first wizard's part, and
// whose comments hold the coach's notes. docs/scripts.md describes the notes.
package lesson

import (
	"io/fs"
	"slices"
	"sync"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/fsutil"
)

// playerWizard is the wizard that the player has in every scripted lesson.
const playerWizard duel.ID = 1

// A Lesson is one part of the tutorial. It is immutable.
type Lesson struct {
	// ID is the name under which the settings record that the lesson is passed.
	ID    string
	Title string
	// Spell is the spell of which the lesson is the [Example], or NoSpell for a lesson of the tutorial.
	Spell duel.Spell
	// Goal tells the player what to achieve.
	Goal narrate.Phrase
	// OnSuccess is what the coach says when the player succeeds.
	OnSuccess narrate.Phrase
	// BotLevel is empty for a scripted lesson. Otherwise the lesson is a free duel against a bot of this level, and
	// has a single Step.
	BotLevel string
	// Steps has a step for each set of gestures that the player makes.
	Steps []Step

	// script is the lesson as it is written. It supplies the opponent's moves and the expectations.
	script *duelscript.Script
	// solutions holds the known ways to reach the goal, in order of preference: the script, then the variants from
	// its "or" notes, and then all of those with the player's hands swapped.
	solutions []*duelscript.Script
	// openingSets counts the sets of gestures that are played automatically before the first step.
	openingSets int
}

// A Step holds what the coach says about one set of gestures.
type Step struct {
	// Instruction is said before the player chooses the gestures.
	Instruction narrate.Phrase
	// FollowUp, if not nil, is said at any later question in the same set.
	FollowUp narrate.Phrase
	// OnFailure is said if the player's move puts the goal out of reach.
	OnFailure narrate.Phrase
	// HidesSolution is true if the player must find the gestures without being shown them.
	HidesSolution bool
}

// All returns the lessons of the tutorial, in order. The caller must not modify the slice.
func All() []*Lesson { return builtIn() }

var builtIn = sync.OnceValue(func() []*Lesson {
	lessons, err := loadAll(assets.Lessons)
	if err != nil {
		panic(err) // The lessons are embedded in the program, and the tests load them.
	}
	return lessons
})

// loadAll parses the scripts in the "lessons" directory, in the order of their names.
func loadAll(fsys fs.FS) ([]*Lesson, error) {
	paths, err := fs.Glob(fsys, "lessons/*.duel")
	if err != nil {
		return nil, err
	}
	var lessons []*Lesson
	for _, path := range paths {
		l, err := load(fsys, path)
		if err != nil {
			return nil, err
		}
		l.ID = pathPattern.FindStringSubmatch(path)[1]
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// load reads and parses one script. The caller sets the lesson's ID.
func load(fsys fs.FS, path string) (*Lesson, error) {
	data, err := fs.ReadFile(fsys, path)
	if err != nil {
		return nil, err
	}
	return parse(path, fsutil.DecodeText(data))
}

// Spells returns the spells that are named in the Say of each step up to and including the given one, the latest
// step first.
func (l *Lesson) Spells(step int) []duel.Spell {
	var named []duel.Spell
	for _, earlier := range slices.Backward(l.Steps[:step+1]) {
		for _, span := range earlier.Instruction {
			if span.Spell != duel.NoSpell {
				named = append(named, span.Spell)
			}
		}
	}
	return named
}

// Verdict judges a lesson that is a free duel, given the player's view at its end. The player passes by winning.
func (l *Lesson) Verdict(view *duel.View) (explanation narrate.Phrase, passed bool) {
	if slices.Contains(view.Winners, view.You) {
		return l.OnSuccess, true
	}
	return explainFailure(view, l.Steps[0]), false
}

// explainFailure returns what the coach says when the player fails at a step. That is the step's Else, unless the
// player has just surrendered.
func explainFailure(view *duel.View, step Step) narrate.Phrase {
	moves := view.Being(view.You).Moves
	if len(moves) > 0 && hands.IsSurrender(moves[len(moves)-1].Gestures) {
		return narrate.Text(
			"Two Palms at once is surrender, whatever spells they finish. Let one hand do something else.")
	}
	return step.OnFailure
}
