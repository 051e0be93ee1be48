package advice_test

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/referee"
)

// The viewer is Blue, and the opponent is Red.
const (
	blue duel.ID = 1
	red  duel.ID = 2
)

// diseaseInSix gives Blue a Disease in turn 6, which kills him at the end of turn 11.
const diseaseInSix = "D- S- F- F- F- CC"

// A spy plays Blue's sequence, and keeps the first question that isWanted accepts, with Blue's view at that time.
type spy struct {
	fixture.Sequence
	isWanted func(*duel.View, duel.Question) bool
	view     *duel.View
	question duel.Question
}

func (s *spy) Answer(view *duel.View, q duel.Question) duel.Answer {
	if s.view == nil && s.isWanted(view, q) {
		s.view, s.question = views.Clone(view), q
	}
	return s.Sequence.Answer(view, q)
}

// spyOn plays two sequences until Blue is asked a question that isWanted accepts.
func spyOn(t *testing.T, own, enemy fixture.Sequence, isWanted func(*duel.View, duel.Question) bool) *spy {
	t.Helper()
	s := &spy{Sequence: own, isWanted: isWanted}
	setup := rules.Setup{Seats: fixture.Duel(own, enemy).Setup.Seats, Limit: 20}
	referee.Play(t, setup, []referee.Answerer{s, enemy}, nil)
	if s.view == nil {
		t.Fatalf("%s against %s: the question was never asked", own, enemy)
	}
	return s
}

// viewAfter returns Blue's view when he is first asked for gestures after his sequence.
func viewAfter(t *testing.T, own, enemy fixture.Sequence) *duel.View {
	t.Helper()
	return spyOn(t, own, enemy, fixture.Duel(own, enemy).Handover).view
}

// leftCasts returns a move whose left hand makes a gesture, and casts a spell with it.
func leftCasts(gesture string, spell duel.Spell, subject duel.ID) advice.Move {
	aimed := spells.AimedSpell{Spell: spell, Hand: duel.Left, Subject: subject}
	return advice.Move{Gestures: dueltest.Gestures(gesture + "-"), Spells: []spells.AimedSpell{aimed}}
}

func TestAMoveIsGivenAReason(t *testing.T) {
	const goblin = duel.FirstMonster
	for _, test := range []struct {
		own, enemy fixture.Sequence
		move       advice.Move
		want       string
	}{
		{
			"D- F- F- D-", "-- -- W- W-", leftCasts("D", duel.LightningBolt, red),
			"Lightning Bolt hits Red for 5, unless Red casts Counter-spell. Heads for Amnesia.",
		},
		{
			"D- F- F- D-", "-- -- -- CC", leftCasts("D", duel.LightningBolt, red),
			"Lightning Bolt hits Red for 5, unless Red casts Magic Mirror. Heads for Amnesia.",
		},
		{
			"-- -- W- W-", "F- S- S- D-", leftCasts("S", duel.CounterSpell, blue),
			"Casts Counter-spell. If Red finishes Fireball, you take 5 less. Heads for Ice Storm.",
		},
		{
			"-- -- W- W-", "-- -- F- F-", leftCasts("S", duel.CounterSpell, blue),
			"Casts Counter-spell. If Red finishes Paralysis, this stops it. Heads for Ice Storm.",
		},
		{
			"-- -- --", "S- F- W-", leftCasts("P", duel.Shield, blue),
			"Casts Shield. If Red's goblin attacks you, you take 1 less. Heads for Summon Ogre.",
		},
		{
			"-- S- P-", "D- F- F-", leftCasts("F", duel.AntiSpell, red),
			"Anti-spell lands on Red. If Red goes on to Lightning Bolt, this breaks it off. Heads for Paralysis.",
		},
		{
			"-- -- -- -- -- --", "P- W- P- F- S- S-", advice.Move{Gestures: dueltest.Gestures("CC")},
			"If Red goes on to Finger of Death, your Magic Mirror can be ready in time. " +
				"Heads for Dispel Magic and Summon Elemental.",
		},
		{
			"S- F- W-", "", advice.Move{Victims: []duel.PlannedVictim{{Monster: goblin, Victim: red}}},
			"Casts nothing. Your goblin hits Red for 1, unless Red casts a shield.",
		},
		{
			"-- -- S-", "W- W- P-", leftCasts("D", duel.Missile, red),
			"Wastes Missile on Red. Heads for Amnesia.",
		},
		{
			"P- S- D- F-", "", advice.Move{Charmed: map[duel.ID]duel.Gesture{red: duel.Palm}},
			"Forces Red's left hand to make Palm. If Red shows the other palm, that is a surrender.",
		},
		{
			"S- F- W-", "S- F- W-", leftCasts("P", duel.Shield, goblin),
			"Casts Shield on your goblin. If Red's goblin attacks your goblin, it survives. Heads for Counter-spell.",
		},
		{
			"SW FW", "S- F-",
			advice.Move{Gestures: dueltest.Gestures("WS"), Spells: []spells.AimedSpell{
				{Spell: duel.SummonGoblin, Hand: duel.Left, Subject: blue},
				{Spell: duel.CounterSpell, Hand: duel.Right, Subject: red},
			}},
			"Casts Counter-spell on Red, and also Summon Goblin. If Red finishes Summon Goblin, you take 1 less.",
		},
		{
			"-- -- W- W-", "F- S- S- D-",
			advice.Move{Gestures: dueltest.Gestures("SP"), Spells: []spells.AimedSpell{
				{Spell: duel.CounterSpell, Hand: duel.Left, Subject: blue},
				{Spell: duel.Shield, Hand: duel.Right, Subject: blue},
			}},
			"Casts Counter-spell. If Red finishes Fireball, you take 5 less. Heads for Ice Storm and Summon Ogre.",
		},
		{
			"P- W- P- F- S- S- S-", "-- -- -- -- -- -- CC", advice.Move{},
			"Holds back Finger of Death, since Red may meet it with Magic Mirror.",
		},
		{
			"-- -- -- -- -- -- --", diseaseInSix, advice.Move{Gestures: dueltest.Gestures("CC")},
			"Heads for Dispel Magic, in time to cure your Disease.",
		},
		{
			"-- -- -- -- -- -- --", diseaseInSix, advice.Move{Gestures: dueltest.Gestures("SW")},
			"Leaves you no sure cure for your Disease.",
		},
		{
			"-- -- -- -- -- -- D- F- P-", diseaseInSix, leftCasts("W", duel.CureHeavyWounds, blue),
			"Casts Cure Heavy Wounds. That cures your Disease.",
		},
		{
			"-- -- -- -- -- -- -- -- -- --", "P- P- WW SS P- W- P- F- S- S-",
			advice.Move{Gestures: dueltest.Gestures("CC")},
			"If Red goes on to Finger of Death, your Magic Mirror can be ready in time. " +
				"Heads for Dispel Magic and Summon Elemental.",
		},
		{"D- W- S- S- S- P-", "", advice.Move{Gestures: dueltest.Gestures("-S")}, "Heads for Missile."},
		{"S-", "", leftCasts("D", duel.Missile, blue), "Casts Missile at yourself (you take 1). Heads for Amnesia."},
		{"--", "", advice.Move{Gestures: dueltest.Gestures("PP")}, "Surrenders."},
	} {
		reason := advice.Explain(viewAfter(t, test.own, test.enemy), test.move, advice.Move{})
		if got := reason.Phrase().String(); got != test.want {
			t.Errorf("%s against %s:\n got %q\nwant %q", test.own, test.enemy, got, test.want)
		}
	}
}

func TestAHintOrdersTheMonstersAndTheCharmedHand(t *testing.T) {
	suggestions, err := advice.Hint(t.Context(), viewAfter(t, "P- SS DF FW", ""), quickSearch)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range suggestions {
		_, isCharmed := s.Charmed[red]
		if !isCharmed || !slices.Equal(s.Victims, []duel.PlannedVictim{{Monster: duel.FirstMonster, Victim: red}}) {
			t.Errorf("the move is incomplete: %+v", s.Move)
		}
	}
}

func TestAHintInMidTurnKnowsWhoIsShielded(t *testing.T) {
	s := spyOn(t, "S- F- W-", "S- F- W- P-", func(view *duel.View, q duel.Question) bool {
		_, asksVictims := q.Ask.(duel.AskVictims)
		return asksVictims && view.Now().Turn == 4
	})
	suggestion, err := advice.HintInMidTurn(t.Context(), s.view, s.question)
	if err != nil {
		t.Fatal(err)
	}
	const want = "Your goblin hits Red's goblin for 1. This kills Red's goblin."
	if got := suggestion.Reason.Phrase().String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAHintForParalysisSaysWhatTheHandWillDo(t *testing.T) {
	s := spyOn(t, "F- F- F-", "PP", func(*duel.View, duel.Question) bool { return true })
	if _, err := advice.HintInMidTurn(t.Context(), s.view, s.question); err == nil {
		t.Error("there is a mid-turn hint for gestures")
	}
	s = spyOn(t, "F- F- F-", "WW FF SS", func(_ *duel.View, q duel.Question) bool {
		_, asksHand := q.Ask.(duel.AskHand)
		return asksHand
	})
	suggestion, err := advice.HintInMidTurn(t.Context(), s.view, s.question)
	if err != nil {
		t.Fatal(err)
	}
	want := "Forces Red's " + suggestion.BoundHand.String() + " hand to make Digit. " +
		"If Red goes on to Fireball, this breaks it off."
	if got := suggestion.Reason.Phrase().String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAHintIsNotFilledUpWithABadMove(t *testing.T) {
	// Blue has clapped, and only his Magic Mirror can stop Red's Finger of Death.
	view := viewAfter(t, "-- -- -- -- -- -- CC", "P- W- P- F- S- S- S-")
	suggestions, err := advice.Hint(t.Context(), view, 3000)
	if err != nil || len(suggestions) != 1 || suggestions[0].Gestures != dueltest.Gestures("WW") {
		t.Errorf("the hint is %+v, with the error %v", suggestions, err)
	}
}

func TestAWizardInACrowdCanMakeAMistake(t *testing.T) {
	setup := rules.Setup{Seats: make([]duel.Seat, duel.MaxWizards), Limit: 20}
	s := &spy{isWanted: func(view *duel.View, _ duel.Question) bool { return view.Now().Turn == 2 }}
	players := slices.Repeat([]referee.Answerer{fixture.Sequence("")}, duel.MaxWizards)
	players[0] = s
	referee.Play(t, setup, players, nil)
	s.view.Being(blue).HP = 4 // His chance is now so small that even a surrender costs only a few points.

	surrender := advice.Move{Gestures: dueltest.Gestures("PP")}
	chance, mistake, err := advice.JudgeMove(t.Context(), s.view, 15_000, surrender)
	if err != nil || mistake == nil {
		t.Errorf("a surrender with a chance of %.3f is no mistake, with the error %v", chance, err)
	}
}
