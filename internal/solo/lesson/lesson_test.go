package lesson_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// scriptedLessons holds all the lessons but the one that is a free duel.
var scriptedLessons = slices.DeleteFunc(slices.Clone(lesson.All()), func(l *lesson.Lesson) bool {
	return l.BotLevel != ""
})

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
	case duel.AskElement:
		return duel.Answer{Element: solution.Element}
	default:
		answer, _ := plans.Answer(solution.Plan, q)
		return answer
	}
}

// beginWith returns the strategy that makes the given gestures in the first steps, and then follows the solution.
func beginWith(gestures ...string) strategy {
	return func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
		if _, ok := q.Ask.(duel.AskGestures); ok && attempt.Step() < len(gestures) {
			return duel.Answer{Gestures: dueltest.Gestures(gestures[attempt.Step()])}
		}
		return followSolution(attempt, q)
	}
}

// idleInStep returns the strategy that follows the solution, except that it gives the usual answers in one step.
func idleInStep(step int) strategy {
	return func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
		if attempt.Step() == step {
			return q.Usual
		}
		return followSolution(attempt, q)
	}
}

func lessonWithID(t *testing.T, id string) *lesson.Lesson {
	t.Helper()
	for _, l := range lesson.All() {
		if l.ID == id {
			return l
		}
	}
	t.Fatalf("there is no lesson %q", id)
	return nil
}

func TestFollowingTheSolutionPassesEachLesson(t *testing.T) {
	if n := len(scriptedLessons); n != 8 {
		t.Fatalf("there are %d scripted lessons", n)
	}
	for _, l := range scriptedLessons {
		if l.Goal == nil || l.OnSuccess == nil {
			t.Errorf("%s lacks a goal or a closing note", l.ID)
		}
		attempt := play(l, followSolution)
		if !attempt.Passed || attempt.Explanation.String() != l.OnSuccess.String() {
			t.Errorf("%s: following the solution ends with %q", l.ID, attempt.Explanation)
		}
	}
}

func TestEachStepCanBeFailedAndSaysWhy(t *testing.T) {
	for _, l := range scriptedLessons {
		for i, step := range l.Steps {
			attempt := play(l, idleInStep(i))
			isExplained := step.OnFailure != nil && attempt.Explanation.String() == step.OnFailure.String()
			if attempt.Passed || attempt.Step() != i || !isExplained {
				t.Errorf("%s: doing nothing in step %d ends in step %d with %q",
					l.ID, i, attempt.Step(), attempt.Explanation)
			}
		}
	}
}

func TestOtherWaysToTheGoalPass(t *testing.T) {
	for name, test := range map[string]struct {
		lessonID string
		gestures []string
	}{
		"the other hand":               {lessonID: "missile", gestures: []string{"-S"}},
		"both hands":                   {lessonID: "missile", gestures: []string{"SS", "DD"}},
		"stabbing meanwhile":           {lessonID: "missile", gestures: []string{"KS", "KD", "KP"}},
		"the hands swapped":            {lessonID: "hands", gestures: []string{"SW"}},
		"the other Counter-spell":      {lessonID: "counter", gestures: []string{"P-"}},
		"no Shield against the goblin": {lessonID: "monsters", gestures: []string{"F-"}},
	} {
		if attempt := play(lessonWithID(t, test.lessonID), beginWith(test.gestures...)); !attempt.Passed {
			t.Errorf("%s: %v", name, attempt.Explanation)
		}
	}
}

func TestTypicalMistakesAreExplained(t *testing.T) {
	for want, test := range map[string]struct {
		lessonID string
		gestures []string
	}{
		"the hand that snapped": {lessonID: "missile", gestures: []string{"S-", "-D"}},
		"surrender":             {lessonID: "hands", gestures: []string{"WS", "FD", "PP"}},
	} {
		attempt := play(lessonWithID(t, test.lessonID), beginWith(test.gestures...))
		if attempt.Passed || !strings.Contains(attempt.Explanation.String(), want) {
			t.Errorf("%v ends with %q, want a failure that mentions %q", test.gestures, attempt.Explanation, want)
		}
	}
}

func TestAnAttemptAlwaysEndsWithAnExplanation(t *testing.T) {
	for seed := range uint64(100 * len(scriptedLessons)) {
		l := scriptedLessons[int(seed)%len(scriptedLessons)]
		rng := rand.New(rand.NewPCG(seed, 0))
		randomPlayer := dueltest.NewPlayer(seed)
		attempt := play(l, func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
			if rng.IntN(4) == 0 {
				return randomPlayer.Answer(nil, q)
			}
			return followSolution(attempt, q)
		})
		if attempt.Explanation == nil {
			t.Fatalf("seed %d: %s is stuck in step %d", seed, l.ID, attempt.Step())
		}
	}
}
