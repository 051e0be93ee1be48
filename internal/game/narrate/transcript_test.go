package narrate_test

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

func transcriptOf(t *testing.T, rules duel.Rules, events ...duel.Event) []string {
	t.Helper()
	var transcript narrate.Transcript
	started := duel.Started{Seats: []duel.Seat{{Name: "Ann"}, {Name: "Bob"}}, Rules: rules}
	for _, event := range append([]duel.Event{started}, events...) {
		if err := transcript.Add(event); err != nil {
			t.Fatal(err)
		}
	}
	return transcript.Lines()
}

func TestATranscriptBeginsWithAnyRulesButTheClassicOnes(t *testing.T) {
	for rules, want := range map[duel.Rules][]string{
		"":                          nil,
		"warlocks,parafc,ban=haste": {"Rules: Warlocks, ParaFC, no Haste"},
		"classic,hp=9,ban=fear+haste+stab": {
			"Rules: Classic, 9 hit points, 3 spells banned", "  Banned: Fear, Haste and Stab.",
		},
		"classic,only=shield+missile": {
			"Rules: Classic, 39 spells banned", "  Every spell is banned but Shield and Missile.",
		},
	} {
		if got := transcriptOf(t, rules); !slices.Equal(got, want) {
			t.Errorf("%q begins with %q", rules, got)
		}
	}
}

func TestATranscriptTellsTheEventsOfTheWarlocksRules(t *testing.T) {
	const ogre = duel.FirstMonster
	got := transcriptOf(t, "warlocks",
		duel.TurnBegan{Turn: 1},
		duel.Cast{Caster: 1, Spell: duel.SummonOgre, Subject: 2, Returned: true},
		duel.Summoned{Monster: ogre, Kind: duel.Ogre, Master: 1, StandingVictim: 2},
		duel.Cast{Spell: duel.SummonGoblin, Subject: ogre},
		duel.Enchanted{Subject: 2, Effect: duel.Effect{Spell: duel.Blindness, From: 1, Until: 4}},
		duel.Enchanted{Subject: ogre, Effect: duel.Effect{Spell: duel.Fear, From: 1, Until: 1}},
		duel.Cast{Caster: 2, Spell: duel.CureLightWounds, Subject: 2},
		duel.Cast{Spell: duel.Missile, Subject: 2, Damage: 1},
		duel.Ordered{Monster: ogre, Victim: ogre},
		duel.Attacked{Monster: ogre, Victim: ogre, Damage: 2, Again: true},
		duel.TurnBegan{Turn: 1, Phase: duel.HasteTurn, Actors: []duel.ID{1}},
		duel.CarriedOver{Being: 1, Shield: duel.CounterSpell, HeldHand: duel.Right},
		duel.Banked{Wizard: 1, Spell: duel.Fireball, Subject: 2},
		duel.BankEmptied{Wizard: 1, Cause: duel.CauseUsed},
		duel.TurnEnded{},
	)
	want := []string{
		"Rules: Warlocks",
		"Turn 1",
		"  Bob's mirror turns Ann's Summon Ogre back, so the ogre serves Ann.",
		"  A goblin is summoned beside Ogre m1, to serve Ann.",
		"  Bob is blind for the next 3 turns.",
		"  Ogre m1 is afraid, and may not attack this turn.",
		"  Bob casts Cure Light Wounds. Hit points can go no higher.",
		"  A Missile hits Bob. −1",
		"  Ogre m1 is ordered to attack itself.",
		"  Ogre m1, in an extra attack, hits itself. −2",
		"Turn 1, haste",
		"  Haste gives an extra set of gestures to Ann.",
		"  Counter-spell still guards Ann. Paralysis keeps its hold on Ann's right hand.",
		"  Ann banks Fireball, aimed at Bob.",
		"  Ann releases the banked Fireball.",
		"  Hit points: Ann 15, Bob 15, m1 2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the transcript is %q", got)
	}
}
