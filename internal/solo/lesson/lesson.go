// Package lesson holds the tutorial and the playable examples of the spells. Each lesson is a duel script in which the
// player takes the first wizard's part, whose expect lines are the goal, and whose comments hold the coach's notes.
// docs/scripts.md describes the notes.
//
// An [Attempt] is judged by the goal alone: after each set of gestures, a search with the referee looks for any way in
// which the player can still meet it.
package lesson

import (
	"io/fs"
	"slices"
	"sync"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/sys/fsutil"
)

// The player has the first wizard in every scripted lesson, and the script plays the second.
const (
	playerWizard   duel.ID = 1
	opponentWizard duel.ID = 2
)

// A Lesson is one part of the tutorial, or a spell's example. It is immutable.
type Lesson struct {
	// ID is the name under which the settings record that the lesson is passed.
	ID    string
	Title string
	// Spell is the spell of which the lesson is the [Example], or NoSpell for a lesson of the tutorial.
	Spell duel.Spell
	// Opponent is the opponent at whose stop of the campaign an example is taught. It is nil in the tutorial.
	Opponent *bot.Spec
	// Goal tells the player what to achieve.
	Goal narrate.Phrase
	// Turns is how many turns the player has for the goal, or 0 in a free duel.
	Turns int
	// OnSuccess is what the coach says when the player succeeds.
	OnSuccess narrate.Phrase
	// BotLevel is empty for a scripted lesson. Otherwise the lesson is a free duel against a bot of this level, and
	// has a single Step.
	BotLevel string
	// Steps has a step for each set of gestures that the player makes.
	Steps []Step

	// script is the lesson as it is written, and mirrored is the same with the player's hands swapped.
	script, mirrored *duelscript.Script
	goal             *goal
	// trace is what happens if the player follows the script.
	trace trace
	// openingSets counts the sets of gestures that are played automatically before the first step.
	openingSets int
	// closingSets counts the sets of gestures that are played automatically once the last step has met the goal.
	closingSets int
}

// A Step holds what the coach says about one set of gestures.
type Step struct {
	// Instruction is said before the player chooses the gestures.
	Instruction narrate.Phrase
	// FollowUp, if not nil, is said at any later question in the same set.
	FollowUp narrate.Phrase
	// OnFailure, if not nil, is a reminder that follows the explanation of a failure in this step.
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
		l, err := load(fsys, path, nil)
		if err != nil {
			return nil, err
		}
		l.ID = pathPattern.FindStringSubmatch(path)[1]
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// load reads one script, and parses it as parse does. The caller sets the lesson's ID.
func load(fsys fs.FS, path string, stop *campaign.Stop) (*Lesson, error) {
	data, err := fs.ReadFile(fsys, path)
	if err != nil {
		return nil, err
	}
	return parse(path, fsutil.DecodeText(data), stop)
}

// HasClosingSets reports whether some turns are played automatically once the goal is met.
func (l *Lesson) HasClosingSets() bool { return l.closingSets > 0 }

// endOfSteps returns the index of the set of gestures that follows the last step.
func (l *Lesson) endOfSteps() int { return l.openingSets + len(l.Steps) }

// Spells returns the spells that are named in the instruction of each step up to and including the given one, the
// latest step first.
func (l *Lesson) Spells(step int) []duel.Spell {
	var named []duel.Spell
	for _, earlier := range slices.Backward(l.Steps[:step+1]) {
		named = append(named, SpellsIn(earlier.Instruction)...)
	}
	return named
}

// SpellsIn returns the spells that a phrase names, in order.
func SpellsIn(phrase narrate.Phrase) []duel.Spell {
	var named []duel.Spell
	for _, span := range phrase {
		if span.Spell != duel.NoSpell {
			named = append(named, span.Spell)
		}
	}
	return named
}

// Verdict judges a lesson that is a free duel, given the player's view at its end. The player passes by winning.
func (l *Lesson) Verdict(view *duel.View) (explanation narrate.Phrase, passed bool) {
	if slices.Contains(view.Winners, view.You) {
		return l.OnSuccess, true
	}
	if hasSurrendered(view) {
		return surrenderExplanation, false
	}
	return l.Steps[0].OnFailure, false
}
