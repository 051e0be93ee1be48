package narrate_test

import (
	"fmt"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/narrate"
)

// A finishedDuel is one viewer's knowledge of a duel that has ended.
type finishedDuel struct {
	narrate.Narrator
	ledger damage.Ledger
}

func finish(t *testing.T, events []duel.Event) *finishedDuel {
	t.Helper()
	d := &finishedDuel{Narrator: narrate.Narrator{View: &duel.View{}}}
	for _, event := range events {
		d.ledger.Add(event, d.View)
		if err := d.View.Apply(event); err != nil {
			t.Fatal(err)
		}
	}
	if !d.View.Over {
		t.Fatalf("the duel is not over: %+v", d.View.Wizards())
	}
	return d
}

// playToEnd plays a script whose lines are separated by semicolons, as one viewer sees it.
func playToEnd(t *testing.T, text string, viewer duel.ID) *finishedDuel {
	t.Helper()
	script, err := duelscript.Read("test", strings.NewReader(strings.ReplaceAll(text, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	var events []duel.Event
	_, err = script.Play(0, func(outcome duelscript.Outcome) {
		for _, entry := range outcome.Entries {
			if event := entry.SeenBy(viewer); event != nil {
				events = append(events, event)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return finish(t, events)
}

// card returns the parts of the ending on one line.
func (d *finishedDuel) card() string {
	e := d.Ending(&d.ledger)
	return fmt.Sprintf("%s: %s %d; %s; %v", e.Heading, e.Name, e.Blow.Amount, e.When, e.Sentence)
}

// sources returns what each dealer did, on one line.
func (d *finishedDuel) sources() string {
	var lists []string
	for wizard := range duel.ID(len(d.View.Wizards()) + 1) {
		dealer := d.ledger.DealtBy(wizard)
		if list := narrate.SourceList(dealer); list != "" {
			lists = append(lists, fmt.Sprintf("%v: %s", d.DealerName(dealer), strings.ReplaceAll(list, "\u00a0", " ")))
		}
	}
	return strings.Join(lists, "; ")
}

// annMakes returns the lines in which Ann makes some sets of gestures while Bob does nothing.
func annMakes(sets string) string {
	return strings.Join(strings.Fields(sets), " | --;") + " | --;"
}

func TestTheEndingAndTheDamageOfEveryKindOfDuel(t *testing.T) {
	const two, bolt = "wizards Ann Bob;", "D- F- F- D- D- "
	bobAtFive := two + annMakes(bolt+bolt)
	bobAtOne := bobAtFive + annMakes("K- K- K- K-")
	const disease = "D-|--; S-|--; F- L@nobody|--; F-|--; F- L@nobody|--; CC|--;"
	const cure = "--|D-; --|F-; --|P-; --|W-;"
	tests := []struct {
		name, script  string
		viewer        duel.ID
		card, sources string
	}{{
		"a spell", bobAtFive + annMakes("-D -F -F -D -D"), 1,
		"The killing blow: Lightning Bolt 5; turn 15, right hand; Your Lightning Bolt killed Bob.",
		"You: Lightning Bolt 15",
	}, {
		"a stab, to a spectator", bobAtOne + annMakes("K-"), duel.Nobody,
		"The killing blow: Stab 1; turn 15, left hand; Ann's knife killed Bob.",
		"Ann: Lightning Bolt 10 · Stab 5",
	}, {
		"a monster", bobAtOne + annMakes("S- F- W-"), 2,
		"The killing blow: Goblin 1; turn 17; Ann's goblin killed you.",
		"Ann: Lightning Bolt 10 · Stab 4 · Goblin 1",
	}, {
		"several blows", bobAtOne + annMakes("W- F- PK"), 1,
		"The killing blow: Cause Light Wounds 2; turn 17, left hand; Your Cause Light Wounds and knife killed Bob.",
		"You: Lightning Bolt 10 · Stab 5 · Cause Light Wounds 2",
	}, {
		"one spell from each hand", bobAtOne + annMakes("SS DD"), 1,
		"The killing blow: Missile 2; turn 16, twice; Your Missile killed Bob.",
		"You: Lightning Bolt 10 · Stab 4 · Missile 2",
	}, {
		"a storm", bobAtFive + annMakes("S- W- W- CC"), 1,
		"The killing blow: Fire Storm 5; turn 14, both hands; Your Fire Storm killed Bob.",
		"You: Lightning Bolt 10 · Fire Storm 5 · Fire Storm, on self 5",
	}, {
		"one storm from two casters", bobAtFive + "S-|S-; W-|W-; W-|W-; CC|CC", 1,
		"The killing blow: Fire Storm 5; turn 14, both hands; Your Fire Storm killed Bob.",
		"You: Lightning Bolt 10 · Fire Storm 5; Bob: Fire Storm 5",
	}, {
		"an elemental", bobAtOne + annMakes("CC S- W- W-") + "S- L=summon-elemental element=ice | --", 1,
		"The killing blow: Ice elemental 3; turn 19; The ice elemental killed Bob.",
		"Elementals: Ice elemental 6; You: Lightning Bolt 10 · Stab 4",
	}, {
		"a reflection", bobAtOne + "CC|S-; WW|D-", 1,
		"The killing blow: Mirrored Missile 1; turn 16, left hand; Bob's mirrored Missile killed Bob.",
		"You: Lightning Bolt 10 · Stab 4; Bob: Mirrored Missile, on self 1",
	}, {
		"a banked spell", bobAtOne + annMakes("D- W- S- S- S- P- S- D-") + "-- release | --", 1,
		"The killing blow: Missile 1; turn 23, from the bank; Your Missile killed Bob.",
		"You: Lightning Bolt 10 · Stab 4 · Missile 1",
	}, {
		"hidden gestures", bobAtOne + annMakes("P- P- WW SS D-"), 2,
		"The killing blow: Missile 1; turn 19, hand unseen; Ann's Missile killed you.",
		"Ann: Lightning Bolt 10 · Stab 4 · Missile 1",
	}, {
		"Finger of Death", two + annMakes("P- W- P- F- S- S- S- D-"), 2,
		"The killing blow: Finger of Death 0; turn 8, left hand; Ann's Finger of Death killed you.", "",
	}, {
		"Disease", two + disease + annMakes("-- -- -- -- --"), 1,
		"The killing blow: Disease 0; cast in turn 6, both hands; Your Disease killed Bob.", "",
	}, {
		"a Disease after a cure", two + disease + cure + disease + annMakes("-- -- -- -- --"), 1,
		"The killing blow: Disease 0; cast in turn 16, both hands; Your Disease killed Bob.", "",
	}, {
		"the first of two Poisons", two + annMakes("D- WD WW FW WF DW -D -- -- -- --"), 1,
		"The killing blow: Poison 0; cast in turn 6, left hand; Your Poison killed Bob.", "",
	}, {
		"a surrender", two + "K- | --; -- | PP", 1,
		"How it ended: Surrender 0; turn 2; Bob surrendered.", "You: Stab 1",
	}, {
		"a kill by a wizard who surrenders", bobAtOne + annMakes("W- F- PP"), 1,
		"The killing blow: Cause Light Wounds 2; turn 17, left hand; Your Cause Light Wounds killed Bob.",
		"You: Lightning Bolt 10 · Stab 4 · Cause Light Wounds 2",
	}, {
		"a forfeit", two + "-- | -- forfeit", 1, "How it ended: Forfeit 0; turn 1; Bob forfeited.", "",
	}, {
		"the turn limit, after a fall", "wizards Ann Bob Cy; limit 2; --|--|PP; --|--|.", 1,
		"How it ended: The turn limit 0; turn 2; The duel ran out of turns.", "",
	}, {
		"the death of everyone", two + strings.Repeat("K- | K-;", 15), 1,
		"The killing blow: Stab 1; turn 15, left hand; Bob's knife killed you.", "You: Stab 15; Bob: Stab 15",
	}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			d := playToEnd(t, test.script, test.viewer)
			if got := d.card(); got != test.card {
				t.Errorf("the card is\n%s, not\n%s", got, test.card)
			}
			if got := d.sources(); got != test.sources || d.ledger.HasGaps() {
				t.Errorf("the sources are\n%s, not\n%s, and HasGaps is %v", got, test.sources, d.ledger.HasGaps())
			}
		})
	}
}

func TestAServerThatGivesNoAmountsIsNotGuessedAt(t *testing.T) {
	d := finish(t, []duel.Event{
		duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "Bob"}}},
		duel.TurnBegan{Turn: 1},
		duel.Summoned{Monster: duel.FirstMonster, Kind: duel.Ogre, Master: 1},
		duel.Cast{Caster: 1, Spell: duel.Fireball, Subject: 2, Text: "Ann burns Bob"},
		duel.Attacked{Monster: duel.FirstMonster, Victim: 2, Damage: 2},
		duel.HealthChanged{Being: 2, HP: 0},
		duel.Fell{Being: 2, State: duel.Dead, Cause: duel.CauseUnknown},
		duel.Ended{Winners: []duel.ID{1}},
	})
	want := "How it ended: A death 0; turn 1; Bob fell. The server does not say how."
	if d.card() != want || d.sources() != "You: Ogre 2" || !d.ledger.HasGaps() {
		t.Errorf("the card is %q, the sources are %q, and HasGaps is %v", d.card(), d.sources(), d.ledger.HasGaps())
	}
}

func TestOutcomesGetShorter(t *testing.T) {
	const teams = "wizards Ann Bob Cy Di; teams Ann+Cy Bob+Di; --|PP|--|PP"
	for viewer, want := range map[duel.ID]string{
		1: "[You and Cy beat Bob and Di in 1 turn You and Cy beat 2 wizards in 1 turn " +
			"Your team beats 2 wizards in 1 turn]",
		2: "[Ann and Cy beat you and Di in 1 turn Ann and Cy beat 2 wizards in 1 turn " +
			"A team of 2 beats 2 wizards in 1 turn]",
	} {
		if got := fmt.Sprint(playToEnd(t, teams, viewer).Outcomes()); got != want {
			t.Errorf("%v is told %s", viewer, got)
		}
	}
}

func TestAForcedSurrenderNamesItsMindSpell(t *testing.T) {
	const classic, warlocks = "wizards Ann Bob;", "wizards Ann Bob; rules warlocks maladroit;"
	for script, want := range map[string]string{
		classic + "F-|--; F-|--; F- Bob.hand=R|-W; --|PS": "You surrendered: Paralysis forced the right palm.",
		classic + "D-|--; S-|--; F-|--; --|-P roll=LP":    "You surrendered: Confusion forced the left palm.",
		classic + "S-|--; W-|--; D-|--; --|PP":            "You surrendered.",
		warlocks + "D-|--; S-|--; F-|--; --|-P":           "You surrendered: Maladroitness made both hands palms.",
		warlocks + annMakes("P- S- D- F-") + "-- Bob.hand=L Bob.gesture=P|SP": "You surrendered: " +
			"Charm Person forced the left palm.",
	} {
		d := playToEnd(t, script, 2)
		if got := d.Ending(&d.ledger).Sentence.String(); got != want {
			t.Errorf("%s ends with %q", script, got)
		}
	}
}
