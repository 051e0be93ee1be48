package lesson_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// play answers until a try is over.
func play(l *lesson.Lesson, answer func(*lesson.Attempt, duel.Question) duel.Answer) *lesson.Attempt {
	try := l.Start("Ann")
	for news := try.TakeUpdates(); len(news) > 0; news = try.TakeUpdates() {
		for _, update := range news {
			if asked, ok := update.(netclient.Asked); ok {
				try.Answer(asked.Question.ID, answer(try, asked.Question))
			}
		}
	}
	return try
}

func asCued(try *lesson.Attempt, q duel.Question) duel.Answer {
	if try.Solution() == nil {
		return q.Usual
	}
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		return duel.Answer{Gestures: try.Solution().Gestures}
	case duel.AskHand:
		return duel.Answer{Hand: max(duel.Left, try.Solution().Hand)}
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			for _, shot := range try.Solution().Spells {
				if shot.Hand == aim.Hand {
					q.Usual.Targets[i] = shot.Subject
				}
			}
		}
	}
	return q.Usual
}

// making makes those gestures in the first steps, and then follows the cues.
func making(letters ...string) func(*lesson.Attempt, duel.Question) duel.Answer {
	return func(try *lesson.Attempt, q duel.Question) duel.Answer {
		if _, ok := q.Ask.(duel.AskGestures); ok && try.Step() < len(letters) {
			return duel.Answer{Gestures: dueltest.Gestures(letters[try.Step()])}
		}
		return asCued(try, q)
	}
}

func TestEachStepCanBeFailedAndSaysWhy(t *testing.T) {
	if n := len(lesson.All()); n != 8 {
		t.Fatalf("there are %d lessons", n)
	}
	for _, l := range lesson.All()[:7] {
		if try := play(l, asCued); !try.Passed || try.Explanation.String() != l.Done.String() || l.Done == nil || l.Goal == nil {
			t.Errorf("%s: following the cues ends with %q", l.ID, try.Explanation)
		}
		for i, step := range l.Steps {
			try := play(l, func(try *lesson.Attempt, q duel.Question) duel.Answer {
				if try.Step() == i {
					return q.Usual
				}
				return asCued(try, q)
			})
			if try.Passed || try.Step() != i || step.Else == nil || try.Explanation.String() != step.Else.String() {
				t.Errorf("%s: doing nothing in step %d ends in step %d with %q", l.ID, i, try.Step(), try.Explanation)
			}
		}
	}
}

func TestOtherWaysToTheGoalCount(t *testing.T) {
	missile, hands := lesson.All()[0], lesson.All()[1]
	for _, way := range [][]string{{"-S"}, {"SS", "DD"}, {"KS", "KD", "KP"}} {
		if try := play(missile, making(way...)); !try.Passed {
			t.Errorf("%v: %v", way, try.Explanation)
		}
	}
	if try := play(hands, making("SW")); !try.Passed {
		t.Errorf("with the hands swapped: %v", try.Explanation)
	}
	if try := play(lesson.All()[5], making("P-")); !try.Passed {
		t.Errorf("with the other Counter-spell: %v", try.Explanation)
	}
	if try := play(lesson.All()[4], making("F-")); !try.Passed {
		t.Errorf("with no Shield against the goblin: %v", try.Explanation)
	}
	if try := play(missile, making("S-", "-D")); try.Passed || !strings.Contains(try.Explanation.String(), "the hand that snapped") {
		t.Errorf("with a change of hands: %v", try.Explanation)
	}
	if try := play(hands, making("WS", "FD", "PP")); try.Passed || !strings.Contains(try.Explanation.String(), "surrender") {
		t.Errorf("in the trap: %v", try.Explanation)
	}
}

func TestATryAlwaysEndsWithAReason(t *testing.T) {
	for seed := range uint64(700) {
		l, rng, stray := lesson.All()[seed%7], rand.New(rand.NewPCG(seed, 0)), dueltest.NewPlayer(seed)
		try := play(l, func(try *lesson.Attempt, q duel.Question) duel.Answer {
			if rng.IntN(4) == 0 {
				return stray.Answer(nil, q)
			}
			return asCued(try, q)
		})
		if try.Explanation == nil {
			t.Fatalf("seed %d: %s is stuck in step %d", seed, l.ID, try.Step())
		}
	}
}
