// Package lesson is the tutorial: duel scripts whose first wizard is the player, with a coach's words in their
// comments. docs/scripts.md describes those.
package lesson

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/fsutil"
)

// pupil is the player's wizard.
const pupil duel.ID = 1

// A Lesson is one script. It never changes.
type Lesson struct {
	// ID is what the settings keep of one that is passed.
	ID, Title  string
	Goal, Done narrate.Phrase
	// BotLevel is the level of a bot, for a lesson that is a free duel with one Step.
	BotLevel string
	Steps    []Step

	// ways has the script as it is written, then with any other gestures that will do, and then all those with the hands swapped.
	ways []*duelscript.Script
	// opening counts the sets of gestures that are played for the pupil, before the first step.
	opening int
}

// A Step is what the coach says of one set of gestures.
type Step struct {
	// Say comes before the gestures, Then at any later question, and Else if they have put the goal out of reach.
	Say, Then, Else narrate.Phrase
	// Riddle says that the pupil is to find the gestures himself.
	Riddle bool
}

// All returns the tutorial, in order.
var All = sync.OnceValue(func() (all []*Lesson) {
	paths, _ := fs.Glob(assets.Lessons, "lessons/*.duel")
	for _, path := range paths {
		text, _ := assets.Lessons.ReadFile(path)
		l, err := read(path, fsutil.DecodeText(text))
		if err != nil {
			panic(err) // they are built in, and tested
		}
		all = append(all, l)
	}
	return all
})

var (
	pathPattern  = regexp.MustCompile(`\d+-(\w+)\.duel$`)
	notePattern  = regexp.MustCompile(`^# (\w+): (.*)`)
	spellPattern = regexp.MustCompile(`\{([a-z-]+)\}`)
)

func read(path, text string) (*Lesson, error) {
	s, err := duelscript.Read(path, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	l := &Lesson{ID: pathPattern.FindStringSubmatch(path)[1], ways: []*duelscript.Script{s}}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if note := notePattern.FindStringSubmatch(line); note != nil {
			for _, more := range lines[i+1:] {
				if !strings.HasPrefix(more, "#  ") {
					break
				}
				note[2] += " " + strings.TrimSpace(more[1:])
			}
			if err := l.note(note[1], note[2]); err != nil {
				return nil, &duelscript.Error{File: path, Line: i + 1, Err: err}
			}
		} else if len(l.Steps) == 0 && slices.Contains(s.GestureLineNumbers(), i+1) {
			l.opening++
		}
	}
	if sets := len(s.GestureLineNumbers()) - l.opening; l.BotLevel == "" && sets != len(l.Steps) {
		return nil, fmt.Errorf("%s has %d steps for %d sets of gestures", path, len(l.Steps), sets)
	}
	for _, way := range slices.Clone(l.ways) {
		l.ways = append(l.ways, way.Mirrored(pupil))
	}
	if l.Done == nil || slices.ContainsFunc(l.Steps, func(step Step) bool { return step.Else == nil }) {
		return nil, fmt.Errorf("%s does not explain each way that it can end", path)
	}
	return l, nil
}

func (l *Lesson) note(key, text string) error {
	words, err := phrase(text)
	if key == "say" || key == "ask" {
		l.Steps = append(l.Steps, Step{Say: words, Riddle: key == "ask"})
		return err
	}
	switch last := len(l.Steps) - 1; {
	case key == "title":
		l.Title = text
	case key == "against":
		l.BotLevel = text
	case key == "or":
		var way *duelscript.Script
		way, err = l.ways[0].EndingWith(pupil, strings.Fields(text))
		l.ways = append(l.ways, way)
	case key == "goal":
		l.Goal = words
	case key == "done":
		l.Done = words
	case key == "then" && last >= 0:
		l.Steps[last].Then = words
	case key == "else" && last >= 0:
		l.Steps[last].Else = words
	default:
		return fmt.Errorf("%q is no note that can stand here", key)
	}
	return err
}

// phrase turns each spell's id in braces into its name.
func phrase(text string) (narrate.Phrase, error) {
	var spells []narrate.Phrase
	var err error
	for _, id := range spellPattern.FindAllStringSubmatch(text, -1) {
		var spell duel.Spell
		err = errors.Join(err, spell.UnmarshalText([]byte(id[1])))
		spells = append(spells, narrate.Spell(spell))
	}
	return narrate.Format(spellPattern.ReplaceAllString(text, "{}"), spells...), err
}

// Spells returns those that the coach has named by that step, the latest first.
func (l *Lesson) Spells(step int) (spells []duel.Spell) {
	for _, s := range slices.Backward(l.Steps[:step+1]) {
		for _, span := range s.Say {
			if span.Spell != duel.NoSpell {
				spells = append(spells, span.Spell)
			}
		}
	}
	return spells
}

// Verdict explains how a free duel has ended for the owner of a view, and reports whether he has passed.
func (l *Lesson) Verdict(v *duel.View) (why narrate.Phrase, passed bool) {
	if slices.Contains(v.Winners, v.You) {
		return l.Done, true
	}
	return failure(v, l.Steps[0]), false
}

func failure(v *duel.View, step Step) narrate.Phrase {
	if moves := v.Being(v.You).Moves; len(moves) > 0 && hands.Surrenders(moves[len(moves)-1].Gestures) {
		return narrate.Text("Two Palms at once is surrender, whatever spells they finish. Let one hand do something else.")
	}
	return step.Else
}
