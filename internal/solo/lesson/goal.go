package lesson

import (
	"iter"
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A goal is what a lesson's expect lines ask of the player, wherever in the script they stand. Besides, he must stay
// in the duel.
type goal struct {
	// tasks holds what the player must do in one of his sets of gestures, no matter which.
	tasks []task
	// conditions holds what must be true of every one of those sets.
	conditions []duelscript.Check
}

// A task is a spell to cast, or a being to put out of the duel.
type task struct {
	duelscript.Check
	// gesturesLeft holds, for each prefix, the fewest gestures with which a hand can finish the task's spell.
	// It is all zero if the task is not a spell of the player's.
	gesturesLeft [hands.PrefixCount]int
}

// A progress says how a player stands towards a goal. The zero progress is that of a player who has yet to move.
type progress struct {
	// doneTasks has a bit for each index in goal.tasks.
	doneTasks uint64
	// hasBrokenCondition is also true if the player is out of the duel.
	hasBrokenCondition bool
}

// newGoal sorts a script's checks into tasks and conditions.
func newGoal(checks []duelscript.Check, matcher *hands.Matcher) *goal {
	g := &goal{}
	for _, check := range checks {
		if !isTask(check) {
			g.conditions = append(g.conditions, check)
			continue
		}
		t := task{Check: check}
		if check.IsAboutCast() && check.Being == playerWizard {
			for prefix := range hands.Prefix(hands.PrefixCount) {
				t.gesturesLeft[prefix] = gesturesLeft(prefix, matcher.Sequences(check.Spell))
			}
		}
		g.tasks = append(g.tasks, t)
	}
	return g
}

// isTask reports whether a check asks for something to happen, rather than for something to stay as it is.
func isTask(check duelscript.Check) bool {
	switch {
	case check.IsAboutCast():
		return !check.IsNegated
	case check.IsAboutState():
		return (check.State == duel.Alive) == check.IsNegated
	default:
		return false
	}
}

// gesturesLeft returns the fewest gestures that take a hand from a prefix to the end of one of the sequences.
// It does not ask what the other hand did, so it may return too few, but never too many.
func gesturesLeft(prefix hands.Prefix, sequences [][]hands.Step) int {
	made := strings.ToUpper(prefix.String())
	fewest := math.MaxInt8
	for _, sequence := range sequences {
		beginning := ""
		for i, step := range sequence {
			if strings.HasSuffix(made, beginning) {
				fewest = min(fewest, len(sequence)-i)
			}
			beginning += step.Gesture.String()
		}
	}
	return fewest
}

// setsNeeded returns a lower bound on the sets of gestures that the task takes, for a player whose hands have those
// prefixes, and who needs no gesture for the ready spells.
func (t *task) setsNeeded(prefixes hands.Prefixes, ready spells.Set) int {
	if ready.Has(t.Spell) {
		return 0
	}
	return min(t.gesturesLeft[prefixes.Left], t.gesturesLeft[prefixes.Right])
}

// openTasks yields the tasks that are not done.
func (g *goal) openTasks(p progress) iter.Seq[*task] {
	return func(yield func(*task) bool) {
		for i := range g.tasks {
			if p.doneTasks&(1<<i) == 0 && !yield(&g.tasks[i]) {
				return
			}
		}
	}
}

func (g *goal) areTasksDone(p progress) bool { return p.doneTasks == 1<<len(g.tasks)-1 }

// noteEvent adds an event to a player's progress.
func (g *goal) noteEvent(p *progress, event duel.Event) {
	cast, isCast := event.(duel.Cast)
	if !isCast {
		return
	}
	for i := range g.tasks {
		if g.tasks[i].MatchesCast(cast) {
			p.doneTasks |= 1 << i
		}
	}
	if g.forbids(cast) {
		p.hasBrokenCondition = true
	}
}

// forbids reports whether a cast is one that the player was to prevent.
func (g *goal) forbids(cast duel.Cast) bool {
	return slices.ContainsFunc(g.conditions, func(check duelscript.Check) bool { return check.MatchesCast(cast) })
}

// noteStatuses adds to a player's progress how the beings stand at the end of a set of gestures.
func (g *goal) noteStatuses(p *progress, beings []rules.Status) {
	if beings[playerWizard-1].State != duel.Alive {
		p.hasBrokenCondition = true
	}
	for _, being := range beings {
		for i := range g.tasks {
			if t := &g.tasks[i]; t.IsAboutStatusOf(being.ID) && t.HoldsFor(being) {
				p.doneTasks |= 1 << i
			}
		}
		for _, condition := range g.conditions {
			if condition.IsAboutStatusOf(being.ID) && !condition.HoldsFor(being) {
				p.hasBrokenCondition = true
			}
		}
	}
}

// isAgainstConditions reports whether an event works against one of the goal's conditions.
func (g *goal) isAgainstConditions(event duel.Event) bool {
	switch e := event.(type) {
	case duel.Cast:
		victim := e.Subject
		if e.Returned {
			victim = e.Caster
		}
		return g.forbids(e) || e.Damage > 0 && g.guardsHP(victim)
	case duel.Attacked:
		return e.Damage > 0 && g.guardsHP(e.Victim)
	case duel.StormHit:
		return e.Damage > 0 && g.guardsHP(e.Victim)
	case duel.Fell:
		isAboutFallen := func(check duelscript.Check) bool { return check.IsAboutStatusOf(e.Being) }
		return e.Being == playerWizard || slices.ContainsFunc(g.conditions, isAboutFallen)
	default:
		return false
	}
}

// guardsHP reports whether the goal has a condition on a being's hit points.
func (g *goal) guardsHP(being duel.ID) bool {
	return slices.ContainsFunc(g.conditions, func(check duelscript.Check) bool {
		return check.IsAboutStatusOf(being) && !check.IsAboutState()
	})
}
