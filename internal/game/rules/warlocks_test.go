package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
)

// lastEventsSeenBy plays a script, and returns the events of its last line as a viewer sees them.
func lastEventsSeenBy(t *testing.T, viewer duel.ID, text string) []duel.Event {
	t.Helper()
	script, err := duelscript.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	last, err := script.Play(0, nil)
	if err != nil {
		t.Fatal(err)
	}
	var events []duel.Event
	for _, entry := range last.Entries {
		if event := entry.SeenBy(viewer); event != nil {
			events = append(events, event)
		}
	}
	return events
}

// lastGesturesSeenBy plays a script, and returns the other wizards' gestures in its last line as a viewer sees them.
func lastGesturesSeenBy(t *testing.T, viewer duel.ID, text string) string {
	t.Helper()
	var seen []string
	for _, event := range lastEventsSeenBy(t, viewer, text) {
		if e, ok := event.(duel.Gestured); ok && e.Wizard != viewer {
			seen = append(seen, e.Gestures.Left.String()+e.Gestures.Right.String())
		}
	}
	return strings.Join(seen, " ")
}

func TestWhoSeesGesturesInAnExtraTurnOfWarlocks(t *testing.T) {
	const header = "wizards Ann Bob Cy\nrules warlocks\n"
	const bothStopTime = header + "S- | S- | --\nP- | P- | --\nP- | P- | --\nCC | CC | --\nFW | DS | .\n"
	// Ann's Haste gives her an extra turn straight after Bob has blinded Cy.
	const blindedBeforeHaste = header + "P- | -- | --\nW- | D- | --\nP- | W- | --\nW- | F- | --\nW- | F- | --\n" +
		"CC | DD L@Cy | --\nFS | . | .\n"
	for _, c := range []struct {
		script string
		viewer duel.ID
		want   string
	}{
		{bothStopTime, 1, "DS"},
		{bothStopTime, 3, "?? ??"},
		{bothStopTime, duel.Nobody, "?? ??"},
		{blindedBeforeHaste, 2, "FS"},
		{blindedBeforeHaste, 3, "??"},
		{blindedBeforeHaste, duel.Nobody, "??"},
	} {
		if got := lastGesturesSeenBy(t, c.viewer, c.script); got != c.want {
			t.Errorf("viewer %v sees %q, not %q, in\n%s", c.viewer, got, c.want, c.script)
		}
	}
}

func TestAnUnseenWizardsSpellsShowOnlyTheirEffects(t *testing.T) {
	// Ann turns invisible, and her left hand is then one gesture from a Missile.
	const opening = "wizards Ann Bob\nrules warlocks\nP- | --\nP- | --\nWW | --\nSS | %s\n"
	for _, c := range []struct {
		name, bobsLast, line string
		want                 []duel.Cast
	}{
		{"a hit", "--", "D- | --", []duel.Cast{{Spell: duel.Missile, Subject: 2, Damage: 1}}},
		{"a spell at nobody", "--", "D- L@nobody | --", nil},
		{"a stab", "--", "K- | --", []duel.Cast{{Caster: 1, Spell: duel.Stab, Subject: 2, Damage: 1}}},
		{"a returned spell", "CC", "D- | WW", []duel.Cast{
			{Caster: 2, Spell: duel.MagicMirror, Subject: 2, Hand: duel.BothHands},
			{Caster: 1, Spell: duel.Missile, Subject: 2, Returned: true, Damage: 1},
		}},
	} {
		var got []duel.Cast
		for _, event := range lastEventsSeenBy(t, 2, fmt.Sprintf(opening, c.bobsLast)+c.line) {
			if cast, ok := event.(duel.Cast); ok {
				got = append(got, cast)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: Bob is told %+v, not %+v", c.name, got, c.want)
		}
	}
}
