package duelscript_test

import (
	"strings"
	"testing"

	"spellcast/internal/game/duelscript"
)

// missileScript returns a script in which Ann hits Bob with a Missile, followed by one expect line.
func missileScript(t *testing.T, checks string) *duelscript.Script {
	t.Helper()
	script, err := duelscript.Read("a.duel", strings.NewReader("wizards Ann Bob\nS- | --\nD- | --\nexpect "+checks))
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func TestANegatedCheckExpectsAnyOtherValue(t *testing.T) {
	const met = "Bob.hp!=15 Ann.cast!=shield Ann.cast!=missile@Ann winner!=Ann"
	if _, err := missileScript(t, met).Play(0, nil); err != nil {
		t.Error(err)
	}
	for check, want := range map[string]string{
		"Bob.hp!=14":        "a.duel:4: Bob.hp is 14, and should not be",
		"Ann.cast!=missile": "a.duel:4: Ann.cast is missile, and should not be",
	} {
		if _, err := missileScript(t, check).Play(0, nil); err == nil || err.Error() != want {
			t.Errorf("%s gives %v, want %q", check, err, want)
		}
	}
}

func TestAGoalRefusesACheckThatALessonCannotJudge(t *testing.T) {
	const want = "a.duel:4: a lesson's goal can check only cast, hp and state"
	if _, err := missileScript(t, "Bob.hp=14 Ann.gestures=D-").Checks(); err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %q", err, want)
	}
}
