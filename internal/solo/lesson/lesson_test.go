package lesson_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// scriptedLessons holds the tutorial's lessons, less the one that is a free duel, and then the examples.
var scriptedLessons = listScriptedLessons()

func listScriptedLessons() []*lesson.Lesson {
	lessons := slices.DeleteFunc(slices.Clone(lesson.All()), func(l *lesson.Lesson) bool { return l.BotLevel != "" })
	for spell := range spells.Classic.All {
		if spell != duel.Stab {
			lessons = append(lessons, lesson.Example(spell))
		}
	}
	return lessons
}

// A strategy answers the player's questions in an attempt.
type strategy func(*lesson.Attempt, duel.Question) duel.Answer

// play makes an attempt at a lesson, and returns it when it asks no more questions.
func play(l *lesson.Lesson, answer strategy) *lesson.Attempt {
	attempt := l.Start("Ann")
	for {
		updates := attempt.TakeUpdates()
		if len(updates) == 0 {
			return attempt
		}
		for _, update := range updates {
			if asked, ok := update.(netclient.Asked); ok {
				attempt.Answer(asked.Question.ID, answer(attempt, asked.Question))
			}
		}
	}
}

// followSolution is the strategy that does what the coach points at, and otherwise gives the usual answer.
func followSolution(attempt *lesson.Attempt, q duel.Question) duel.Answer {
	solution := attempt.Solution()
	if solution == nil {
		return q.Usual
	}
	switch q.Ask.(type) {
	case duel.AskGestures:
		return duel.Answer{Gestures: solution.Gestures, Orders: solution.Orders}
	case duel.AskCharmedGesture:
		return duel.Answer{Gesture: solution.CharmedGesture}
	case duel.AskHand:
		return duel.Answer{Hand: solution.Hand}
	case duel.AskBank:
		return duel.Answer{Hand: *solution.Plan.Bank}
	case duel.AskExtend:
		return duel.Answer{Hand: solution.Plan.Extend}
	case duel.AskElement:
		return duel.Answer{Element: solution.Element}
	default:
		answer, _ := plans.Answer(solution.Plan, q)
		return answer
	}
}

// beginWith returns the strategy that makes gestures such as "S- D-" in the first steps, and otherwise follows the
// solution.
func beginWith(letters string) strategy {
	gestures := strings.Fields(letters)
	return func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
		if _, ok := q.Ask.(duel.AskGestures); ok && attempt.Step() < len(gestures) {
			return duel.Answer{Gestures: dueltest.Gestures(gestures[attempt.Step()])}
		}
		return followSolution(attempt, q)
	}
}

func lessonWithID(t *testing.T, id string) *lesson.Lesson {
	t.Helper()
	for _, l := range scriptedLessons {
		if l.ID == id {
			return l
		}
	}
	t.Fatalf("there is no lesson %q", id)
	return nil
}

func TestFollowingTheSolutionPassesEachLessonWithItsOwnNotes(t *testing.T) {
	if n := len(scriptedLessons); n != 8+40 {
		t.Fatalf("there are %d scripted lessons", n)
	}
	for _, l := range scriptedLessons {
		said := map[string]bool{}
		attempt := play(l, func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
			said[attempt.Instruction(true).String()] = true
			return followSolution(attempt, q)
		})
		if !attempt.Passed || attempt.Explanation.String() != l.OnSuccess.String() {
			t.Errorf("%s: following the solution ends with %q", l.ID, attempt.Explanation)
		}
		for i, step := range l.Steps {
			if !said[step.Instruction.String()] || step.FollowUp != nil && !said[step.FollowUp.String()] {
				t.Errorf("%s: a note of step %d is never said", l.ID, i)
			}
		}
	}
}

func TestOtherWaysToTheGoalPass(t *testing.T) {
	for name, test := range map[string]struct{ lessonID, gestures string }{
		"the other hand":               {"missile", "-S"},
		"both hands":                   {"missile", "SS DD"},
		"stabbing meanwhile":           {"missile", "KS KD KP"},
		"a turn late":                  {"missile", "-- S- DP"},
		"the hands swapped":            {"hands", "SW"},
		"the Missile last":             {"hands", "W- FS PD"},
		"a Counter-spell for the fire": {"reading", "WP S- P-"},
		"the other Counter-spell":      {"counter", "P-"},
		"the mirror first":             {"counter", "CC WW W- S-"},
		"no Shield against the goblin": {"monsters", "F-"},
		"the goblins fight":            {"monsters", "F- W-"},
		"the stab first":               {"mind", "F- FK --"},
	} {
		if attempt := play(lessonWithID(t, test.lessonID), beginWith(test.gestures)); !attempt.Passed {
			t.Errorf("%s: %v", name, attempt.Explanation)
		}
	}
}

func TestTheCoachSaysOnlyWhatFitsThePlayersOwnMoves(t *testing.T) {
	for _, test := range []struct{ lessonID, gestures, want string }{
		{"missile", "-S", "Give the same hand Digit"},
		{"missile", "--", "One way on is to make Snap with your left hand, towards Missile."},
		{"missile", "-- -S", "make Palm with your left hand, for Shield, and Digit with your right hand, for Missile."},
		{"reading", "WP", "with your left hand, for Counter-spell."},
		{"reading", "WP S-", "She has not done yet."},
		{"counter", "CC", "make Wave with both hands, for Magic Mirror."},
		{"counter", "P- P-", "Clap now."},
		{"spell-protection", "W- P- S-", "make Digit with your left hand, for Missile, and Stab with your right hand."},
	} {
		var said string
		play(lessonWithID(t, test.lessonID), func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
			if attempt.Step() == len(strings.Fields(test.gestures)) && said == "" {
				said = attempt.Instruction(true).String()
			}
			return beginWith(test.gestures)(attempt, q)
		})
		if !strings.Contains(said, test.want) {
			t.Errorf("%s: after %s the coach says %q, want %q", test.lessonID, test.gestures, said, test.want)
		}
	}
}

func TestAFailureIsExplainedByWhatHappened(t *testing.T) {
	for _, test := range []struct{ lessonID, gestures, want string }{
		{"missile", "S- -D", "Too few turns are left to hit Tutor with Missile. " +
			"One way on was to make Digit with your left hand, for Missile. All of a spell's gestures"},
		{"missile", "S- D- K-", "Tutor's Missile hits you. One way on was to make Palm"},
		{"hands", "WS FD PP", "Two Palms at once is surrender"},
		{"reading", "-P", "Now no move can save you from what is coming."},
		{"reading", "WP K-", "Tutor's Fireball hits you. One way on was to make Snap with your left hand, for Counter"},
		{"monsters", "FP W-", "You did not kill Tutor's goblin. " +
			"Your gestures were good, and the way on was to send your goblin at Tutor's goblin."},
		{"mind", "F- F-", "Now no way of playing meets the whole goal in time. " +
			"Your gestures were good, and the way on was to name Tutor's right hand."},
		{"warlocks", "DF", "Tutor's ogre hits you. Your gestures were good, but they needed other orders."},
		{"spell-remove-enchantment", "D- W- P-", "You die of Poison. " +
			"Your gestures were good, and the way on was to aim Remove Enchantment at yourself."},
		{"spell-fireball", "DP DP", "Your Fireball hits Pyromancer. You did not hit Pyromancer's troll with Fireball."},
	} {
		attempt := play(lessonWithID(t, test.lessonID), func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
			if _, isForGestures := q.Ask.(duel.AskGestures); isForGestures {
				return beginWith(test.gestures)(attempt, q)
			}
			return q.Usual
		})
		if attempt.Passed || !strings.HasPrefix(attempt.Explanation.String(), test.want) {
			t.Errorf("%s: %s ends with %q, want %q", test.lessonID, test.gestures, attempt.Explanation, test.want)
		}
	}
}

// BenchmarkTheSlowestJudgement judges the slowest of all single departures from a script. The player charms the ogre
// as he is told to, but drops his Fingers, and the search must try every order in two more turns to fail him.
func BenchmarkTheSlowestJudgement(b *testing.B) {
	for b.Loop() {
		play(lesson.All()[8], func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
			answer := followSolution(attempt, q)
			if attempt.Step() == 0 {
				answer.Gestures.Right = duel.Snap
			}
			return answer
		})
	}
}
