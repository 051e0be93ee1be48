package lesson_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/netclient"
)

func TestEachExampleUsesOnlyWhatItsStopKnows(t *testing.T) {
	for _, stop := range campaign.Stops() {
		for _, taught := range stop.NewSpells {
			l := lesson.Example(taught.Spell)
			view := firstView(l)
			if known := rulesets.Of(view).Spells().Set(); known != stop.Known {
				t.Errorf("%s has the spells %v", l.ID, known.List())
			}
			if name := view.Being(2).Name; name != stop.Opponent.Name {
				t.Errorf("%s is against %s", l.ID, name)
			}
			notes := []narrate.Phrase{l.Goal, l.OnSuccess}
			for _, step := range l.Steps {
				notes = append(notes, step.Instruction, step.FollowUp, step.OnFailure)
			}
			for _, spell := range lesson.SpellsIn(narrate.Join(notes, " ")) {
				if !stop.Known.Has(spell) {
					t.Errorf("%s speaks of %v", l.ID, spell)
				}
			}
		}
	}
}

func TestEachExampleIsShortAndSpellsOutItsSpell(t *testing.T) {
	for _, l := range scriptedLessons {
		if !l.IsExample() {
			continue
		}
		if l.ID != "spell-"+l.Spell.String() || len(l.Steps) < 2 || len(l.Steps) > 4 {
			t.Errorf("%s has %d steps", l.ID, len(l.Steps))
		}
		if !strings.Contains(scriptText(t, l), "Pupil.cast="+l.Spell.String()) {
			t.Errorf("%s can be passed without its spell", l.ID)
		}
		// The first note must name the gestures of one of the spell's sequences, in order.
		isSpelledOut := false
		for _, sequence := range rulesets.Classic.Matcher().Sequences(l.Spell) {
			rest, found := l.Steps[0].Instruction.String(), true
			for i := 0; i < len(sequence) && found; i++ {
				_, rest, found = strings.Cut(rest, narrate.GestureName(sequence[i].Gesture))
			}
			isSpelledOut = isSpelledOut || found
		}
		if !isSpelledOut {
			t.Errorf("%s begins with %q", l.ID, l.Steps[0].Instruction)
		}
	}
	if lesson.Example(duel.Stab) != nil || lesson.Example(duel.Maladroitness) != nil {
		t.Error("there is an example of something that is no classic spell")
	}
}

func TestEachScriptAlsoPlaysOnItsOwn(t *testing.T) {
	for _, l := range scriptedLessons {
		script, err := duelscript.Read(l.ID, strings.NewReader(scriptText(t, l)))
		if err == nil {
			_, err = script.Play(0, nil)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestASicknessIsSeenToKill(t *testing.T) {
	for spell := range spells.SetOf(duel.Disease, duel.Poison).All {
		attempt := lesson.Example(spell).Start("Ann")
		var fall duel.Fell
		for updates := attempt.TakeUpdates(); len(updates) > 0; updates = attempt.TakeUpdates() {
			for _, update := range updates {
				switch u := update.(type) {
				case netclient.Asked:
					attempt.Answer(u.Question.ID, followSolution(attempt, u.Question))
				case netclient.Happened:
					if fell, ok := u.Event.(duel.Fell); ok {
						fall = fell
					}
				}
			}
		}
		if !attempt.Passed || fall.Being != 2 || fall.Cause != duel.Because(spell) {
			t.Errorf("the example of %v ends with %+v", spell, fall)
		}
	}
}
