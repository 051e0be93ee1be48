package lesson

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/campaign"
)

// continuationPrefix begins a comment line that continues the note above it.
const continuationPrefix = "#  "

var (
	// pathPattern captures the lesson's ID in a path such as "lessons/1-missile.duel".
	pathPattern = regexp.MustCompile(`\d+-(\w+)\.duel$`)
	// notePattern captures the key and the text in a line such as "# say: Snap again."
	notePattern = regexp.MustCompile(`^# (\w+): (.*)`)
	// spellPattern captures the spell's ID in a placeholder such as "{missile}".
	spellPattern = regexp.MustCompile(`\{([a-z-]+)\}`)
)

// parse parses the text of a lesson's script, with its notes. The stop is nil unless the lesson is an example.
func parse(path, text string, stop *campaign.Stop) (*Lesson, error) {
	script, err := duelscript.Read(path, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	l := &Lesson{script: script}
	if stop != nil {
		options := script.Setup().Rules.Options()
		options.Banned = stop.Rules().Options().Banned
		l.script = script.WithRules(rulesets.NamedOrClassic(options.Name()))
		l.Opponent = &stop.Opponent
	}
	gestureLines := script.GestureLineNumbers()
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lineNumber := i + 1
		switch {
		case !slices.Contains(gestureLines, lineNumber):
		case len(l.Steps) == 0:
			l.openingSets++
		case l.OnSuccess != nil:
			l.closingSets++
		}
		groups := notePattern.FindStringSubmatch(line)
		if groups == nil {
			continue
		}
		if err := l.addNote(groups[1], joinContinuations(groups[2], lines[i+1:])); err != nil {
			return nil, &duelscript.Error{File: path, Line: lineNumber, Err: err}
		}
	}

	if l.Goal == nil || l.OnSuccess == nil || len(l.Steps) == 0 {
		return nil, fmt.Errorf(`%s needs the notes "goal", "say" and "done"`, path)
	}
	if l.BotLevel != "" {
		return l, nil
	}
	if sets := len(gestureLines) - l.openingSets - l.closingSets; sets != len(l.Steps) {
		return nil, fmt.Errorf("%s has %d steps for %d sets of gestures", path, len(l.Steps), sets)
	}
	return l, l.rehearse()
}

// rehearse reads the goal of a scripted lesson, and plays the script to learn its trace and its length.
func (l *Lesson) rehearse() error {
	checks, err := l.script.Checks()
	if err != nil {
		return err
	}
	var turns []int
	noteTurn := func(outcome duelscript.Outcome) { turns = append(turns, outcome.Turn) }
	if _, err := l.script.Play(0, noteTurn); err != nil {
		return err
	}
	l.Turns = turns[l.endOfSteps()-1] - turns[l.openingSets] + 1
	l.goal = newGoal(checks, l.script.Setup().Rules.Matcher())
	l.mirrored = l.script.Mirrored(playerWizard)
	_, l.trace = playScript(newPosition(l, "Pupil"), l.script)
	return nil
}

// joinContinuations returns a note's whole text, given the text on its first line and the lines that follow.
func joinContinuations(text string, following []string) string {
	for _, line := range following {
		rest, ok := strings.CutPrefix(line, continuationPrefix)
		if !ok {
			break
		}
		text += " " + strings.TrimSpace(rest)
	}
	return text
}

// addNote applies one note to the lesson. The notes "then" and "else" belong to the latest step.
func (l *Lesson) addNote(key, text string) error {
	phrase, err := expandSpellNames(text)
	if err != nil {
		return err
	}
	lastStep := len(l.Steps) - 1
	switch {
	case key == "title":
		l.Title = text
	case key == "goal":
		l.Goal = phrase
	case key == "done":
		l.OnSuccess = phrase
	case key == "against":
		l.BotLevel = text
	case key == "say" || key == "ask":
		l.Steps = append(l.Steps, Step{Instruction: phrase, HidesSolution: key == "ask"})
	case key == "then" && lastStep >= 0:
		l.Steps[lastStep].FollowUp = phrase
	case key == "else" && lastStep >= 0:
		l.Steps[lastStep].OnFailure = phrase
	default:
		return fmt.Errorf("%q is no note that can stand here", key)
	}
	return nil
}

// expandSpellNames returns a note's text as a phrase, with each placeholder replaced by its spell's name.
func expandSpellNames(text string) (narrate.Phrase, error) {
	var names []narrate.Phrase
	for _, groups := range spellPattern.FindAllStringSubmatch(text, -1) {
		var spell duel.Spell
		if err := spell.UnmarshalText([]byte(groups[1])); err != nil {
			return nil, err
		}
		names = append(names, narrate.Spell(spell))
	}
	return narrate.Format(spellPattern.ReplaceAllString(text, "{}"), names...), nil
}
