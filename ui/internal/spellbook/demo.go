package spellbook

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rulesets"
)

// demoScripts holds a duel script for each spell, in which the first wizard casts it. The comment on a script's first
// line says what there is to see. A folder that is named after a word of a rule set, such as "warlocks", holds the
// scripts that must differ under rules with that word.
//
//go:embed demos
var demoScripts embed.FS

// demoCaster is the wizard who casts the spell in each script.
const demoCaster duel.ID = 1

// A demo is a short duel that shows what one spell is for, as the referee played it and as a spectator saw it.
type demo struct {
	spell duel.Spell
	note  string
	// setUp holds the events before the spell's first gesture, which only prepare the stage.
	setUp []duel.Event
	// sets holds the events of each later set of gestures.
	sets [][]duel.Event
	// castSet is the index in sets of the spell's last gesture.
	castSet int
}

// demoPath returns the path of a spell's script for a rule set. A later word of the rules takes precedence.
func demoPath(rules *rulesets.Ruleset, spell duel.Spell) string {
	name := spell.String() + ".duel"
	for _, word := range slices.Backward(strings.Fields(rules.String())) {
		path := "demos/" + word + "/" + name
		if _, err := demoScripts.ReadFile(path); err == nil {
			return path
		}
	}
	return "demos/" + name
}

// loadDemo has the referee play a spell's script by a rule set that has no house rules.
func loadDemo(rules *rulesets.Ruleset, spell duel.Spell) (*demo, error) {
	path := demoPath(rules, spell)
	text, err := demoScripts.ReadFile(path)
	if err != nil {
		return nil, err
	}
	comment, rest, _ := strings.Cut(string(text), "\n")
	wizards, rest, _ := strings.Cut(rest, "\n")
	// The rules take the place of the comment, so that errors have the file's line numbers.
	sets, err := playScript(path, wizards+"\nrules "+rules.String()+"\n"+rest)
	if err != nil {
		return nil, err
	}
	castSet := slices.IndexFunc(sets, func(events []duel.Event) bool {
		return slices.ContainsFunc(events, func(event duel.Event) bool {
			cast, ok := event.(duel.Cast)
			return ok && cast.Caster == demoCaster && cast.Spell == spell && cast.Failure == ""
		})
	})
	if castSet < 0 {
		return nil, fmt.Errorf("%s: the first wizard never casts %v", path, spell)
	}
	first := castSet - (rules.Spells().Length(spell) - 1)
	return &demo{
		spell:   spell,
		note:    strings.TrimSpace(strings.TrimPrefix(comment, "#")),
		setUp:   slices.Concat(sets[:first]...),
		sets:    sets[first:],
		castSet: castSet - first,
	}, nil
}

// playScript returns the event that starts a script's duel as a set of its own, and then the events of each set of
// gestures. It leaves out the spells that are thrown away, which the gestures of a longer spell make by the way.
func playScript(path, text string) ([][]duel.Event, error) {
	script, err := duelscript.Read(path, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	sets := [][]duel.Event{nil}
	_, err = script.Play(0, func(outcome duelscript.Outcome) {
		for _, entry := range outcome.Entries {
			event := entry.SeenBy(duel.Nobody)
			if gestures, ok := entry.Unredacted().(duel.Gestured); ok && outcome.Phase == duel.StoppedTurn {
				event = gestures // A spectator is frozen too, but these gestures are what there is to see.
			}
			if _, beginsSet := event.(duel.TurnBegan); beginsSet {
				sets = append(sets, nil)
			}
			if event != nil && !isThrownAway(event) {
				sets[len(sets)-1] = append(sets[len(sets)-1], event)
			}
		}
	})
	return sets, err
}

func isThrownAway(event duel.Event) bool {
	cast, ok := event.(duel.Cast)
	return ok && cast.Failure == duel.CauseNoSubject
}

// hasAction reports whether a set of gestures has more to show than the gestures.
func hasAction(events []duel.Event) bool {
	return slices.ContainsFunc(events, func(event duel.Event) bool {
		switch event.(type) {
		case duel.Cast, duel.Banked, duel.Fell:
			return true
		default:
			attack, isAttack := event.(duel.Attacked)
			return isAttack && attack.Victim != duel.Nobody
		}
	})
}
