package narrate_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/referee"
)

var (
	wellFormed = regexp.MustCompile(`^[A-Z].*\.( [−+]\d)?$`)
	// mistake matches bad grammar, an unfilled template, a fallback wording or an impossible number.
	mistake = regexp.MustCompile(`  |\{\}|\b[Yy]ou's|(^|: )[Yy]ou (is|has)|[Nn]obody's|^Nobody|` +
		`(on|hits|misses|for|serve) nobody|enchanted|fails\.| 0 turns|next 0|-\d|: unseen|Nothing`)
)

func TestEverySentenceOfRandomDuelsIsWellFormed(t *testing.T) {
	for seed := range uint64(220) {
		for _, events := range referee.RandomEvents(t, seed, 60) {
			var ledger damage.Ledger
			end := referee.Watch(t, events, func(view *duel.View, event duel.Event) {
				ledger.Add(event, view)
				text := narrate.Narrator{View: view}.Describe(event).String()
				if _, isCast := event.(duel.Cast); text == "" && !isCast {
					return // Only a cast must have a sentence.
				}
				if !wellFormed.MatchString(text) || mistake.MatchString(text) {
					t.Fatalf("seed %d: %+v is described as %q", seed, event, text)
				}
			})
			ending := narrate.Narrator{View: end}.Ending(&ledger)
			hasSteps := len(ending.Steps) > 0
			if text := ending.Sentence.String(); mistake.MatchString(text) || hasSteps != (ending.Blow.Spell != 0) {
				t.Fatalf("seed %d: the ending is %+v", seed, ending)
			}
		}
	}
}

func TestAnUnseenCastNamesOnlyItsSubject(t *testing.T) {
	checked := 0
	for seed := range uint64(220) {
		for _, events := range referee.RandomEvents(t, seed, 60) {
			referee.Watch(t, events, func(view *duel.View, event duel.Event) {
				cast, isCast := event.(duel.Cast)
				if !isCast || cast.Caster != duel.Nobody {
					return
				}
				side := cast.Subject
				if cast.Subject >= duel.FirstMonster {
					side = view.Being(cast.Subject).Master
				}
				narrator := narrate.Narrator{View: view}
				text := slices.Concat(narrator.Describe(cast), narrator.Caption(cast))
				namesAnother := func(s narrate.Span) bool { return s.Style == narrate.BeingName && s.Side != side }
				if slices.ContainsFunc(text, namesAnother) || strings.Contains(text.String(), "maker") {
					t.Fatalf("seed %d: %+v is described as %q", seed, cast, text)
				}
				checked++
			})
		}
	}
	if checked < 100 {
		t.Errorf("only %d casts were checked", checked)
	}
}

// An effectKey identifies an effect in a duel.
type effectKey struct {
	being  duel.ID
	effect duel.Effect
}

// At the start of each set of gestures, the test notes what TurnsLeft promises. It then counts the promise down.
func TestAnEffectThatRunsOutLastsForTheTurnsThatWereSaidToBeLeft(t *testing.T) {
	checked := 0
	for seed := range uint64(220) {
		promises := map[effectKey][]int{}
		referee.Watch(t, referee.RandomEvents(t, seed, 60)[0], func(view *duel.View, event duel.Event) {
			if e, ok := event.(duel.Disenchanted); ok && e.Cause == duel.CauseExpired {
				left := promises[effectKey{e.Subject, e.Effect}]
				if slices.ContainsFunc(left, func(turns int) bool { return turns != 0 }) {
					t.Fatalf("seed %d: %+v has %v turns left", seed, e, left)
				}
				checked += len(left)
			}
			if e, ok := event.(duel.Gestured); !ok || e.Wizard != firstActor(view) {
				return
			}
			now, hasteFollows := view.Now(), rulesets.Of(view).HasteTurnsFollow()
			for _, being := range view.Beings {
				for _, effect := range being.Effects {
					if effect.Until == 0 || now.Phase == duel.StoppedTurn && !hasteFollows {
						continue
					}
					key, countedPhase := effectKey{being.ID, effect}, duel.NormalTurn
					if effect.Spell == duel.Haste && hasteFollows {
						countedPhase = duel.HasteTurn
					}
					if being.Kind == duel.Wizard || effect.Spell != duel.Haste {
						promises[key] = append(promises[key], narrate.Narrator{View: view}.TurnsLeft(effect))
					}
					for i := range promises[key] {
						if now.Phase == countedPhase && effect.ActiveIn(now.Turn) {
							promises[key][i]--
						}
					}
				}
			}
		})
	}
	if checked < 1000 {
		t.Errorf("only %d promises were checked", checked)
	}
}

// firstActor returns the first being that takes part in the current set of gestures.
func firstActor(view *duel.View) duel.ID {
	if actors := view.Now().Actors; len(actors) > 0 {
		return actors[0]
	}
	return view.Beings[slices.IndexFunc(view.Beings, func(b duel.Being) bool { return b.State == duel.Alive })].ID
}
