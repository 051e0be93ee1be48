package campaign_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/duelstats"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
)

func TestTheStopsTeachEverySpellOnceAgainstEachOpponentInTurn(t *testing.T) {
	stops := campaign.Stops()
	if len(stops) != len(bot.Opponents()) {
		t.Fatalf("there are %d stops for %d opponents", len(stops), len(bot.Opponents()))
	}
	known := spells.SetOf(duel.Stab)
	for i, stop := range stops {
		if want := bot.Opponents()[i].Level; stop.ID() != want {
			t.Errorf("stop %d is %s, want %s", i+1, stop.ID(), want)
		}
		for _, added := range stop.NewSpells {
			if known.Has(added.Spell) || added.Summary == "" {
				t.Errorf("%s adds %v again, or without a summary", stop.ID(), added.Spell)
			}
			isItsLesson := func(l *lesson.Lesson) bool { return l.ID == added.Lesson }
			if added.Lesson != "" && !slices.ContainsFunc(lesson.All(), isItsLesson) {
				t.Errorf("there is no lesson %q", added.Lesson)
			}
			known |= spells.SetOf(added.Spell)
		}
		if allowed := rulesets.NamedOrClassic(stop.Terms().Rules).Spells().Set(); allowed != known {
			t.Errorf("%s allows %v, want %v", stop.ID(), allowed.List(), known.List())
		}
	}
	if known != spells.Classic.Set() {
		t.Errorf("the campaign never teaches %v", (spells.Classic.Set() &^ known).List())
	}
}

func TestGoalsAreDistinctAndNameOnlyKnownSpells(t *testing.T) {
	for _, stop := range campaign.Stops() {
		seen := map[string]bool{}
		for _, goal := range stop.Goals {
			if seen[goal.ID()] || strings.ContainsAny(goal.Text().String(), "{}") {
				t.Errorf("%s has the goal %q twice, or unfinished", stop.ID(), goal.Text())
			}
			seen[goal.ID()] = true
			if unknown := spells.SetOf(goal.Spells...) &^ stop.Known; unknown != 0 {
				t.Errorf("at %s, %q needs %v", stop.ID(), goal.Text(), unknown.List())
			}
		}
	}
}

func TestAGoalIsJudgedAtItsLimit(t *testing.T) {
	fears := []duelstats.Fact{
		{Kind: duelstats.Landed, Spell: duel.Fear, Turn: 3},
		{Kind: duelstats.Suffered, Spell: duel.Fear, Turn: 5},
		{Kind: duelstats.Landed, Spell: duel.Fear, Turn: 9},
	}
	stats := &duelstats.Stats{Won: true, HP: 8, Turns: 20, Facts: fears}
	fear, missile := []duel.Spell{duel.Fear}, []duel.Spell{duel.Missile}
	tests := []struct {
		goal         campaign.Goal
		text, detail string
		isMet        bool
	}{
		{campaign.Goal{Kind: "hp", Count: 8}, "Win with 8 or more hit points", "You had 8 left", true},
		{campaign.Goal{Kind: "hp", Count: 9}, "Win with 9 or more hit points", "You had 8 left", false},
		{campaign.Goal{Kind: "turns", Count: 20}, "Win by turn 20", "It took 20 turns", true},
		{campaign.Goal{Kind: "turns", Count: 19}, "Win by turn 19", "It took 20 turns", false},
		{campaign.Goal{Kind: "land", Spells: fear, Count: 2}, "Land Fear on your foe twice", "Done in turn 9", true},
		{
			campaign.Goal{Kind: "land", Spells: fear, Count: 3},
			"Land Fear on your foe 3 times", "You reached 2 of 3", false,
		},
		{campaign.Goal{Kind: "avoid", Spells: fear}, "Never be hit by Fear", "Hit in turn 5", false},
		{campaign.Goal{Kind: "avoid", Spells: missile}, "Never be hit by Missile", "Never hit", true},
	}
	for _, test := range tests {
		text, verdict := test.goal.Text().String(), test.goal.Judge(stats)
		if text != test.text || verdict != (campaign.Verdict{IsMet: test.isMet, Detail: test.detail}) {
			t.Errorf("%q is %q, with %+v", test.text, text, verdict)
		}
	}
}

// TestEachOpeningGivesWhatItsChallengeSays also checks that no opening hurts anyone, or binds the player's hands.
func TestEachOpeningGivesWhatItsChallengeSays(t *testing.T) {
	hasMonster := func(kind duel.Kind) func(*duel.View) bool {
		return func(v *duel.View) bool {
			monster := v.Being(duel.FirstMonster)
			return len(v.Beings) == 3 && monster.Kind == kind && monster.Master == 2
		}
	}
	promises := map[string]func(*duel.View) bool{
		"apprentice":  hasMonster(duel.Goblin),
		"druid":       hasMonster(duel.Ogre),
		"frost-queen": hasMonster(duel.Troll),
		"wizard":      hasMonster(duel.Giant),
		"jester": func(v *duel.View) bool {
			monster := v.Being(duel.FirstMonster)
			return len(v.Wizards()) == 3 && monster.Kind == duel.Troll && monster.Master == 1
		},
		"pyromancer": func(v *duel.View) bool { return v.Being(2).Under(duel.ResistHeat, v.Now().Turn) },
		"clockmaker": func(v *duel.View) bool { return v.Being(2).Bank == duel.LightningBolt },
		"plague-doctor": func(v *duel.View) bool {
			turn := v.Now().Turn
			return v.Being(1).Under(duel.Disease, turn+4) && !v.Being(1).Under(duel.Disease, turn+5)
		},
	}
	for _, stop := range campaign.Stops() {
		opening, err := stop.ChallengeOpening()
		if err != nil || (opening != nil) != (promises[stop.ID()] != nil) {
			t.Fatalf("%s has the opening %v, and the error %v", stop.ID(), opening, err)
		}
		if opening == nil {
			continue
		}
		var view duel.View
		for _, entry := range opening.Entries {
			if event := entry.Unredacted(); event != nil {
				_ = view.Apply(event)
			}
		}
		isMindSpell := func(e duel.Effect) bool { return spells.IsMind(e.Spell) }
		isBound := slices.ContainsFunc(view.Being(1).Effects, isMindSpell)
		if !promises[stop.ID()](&view) || isBound || view.Being(1).HP != 15 || view.Being(2).HP != 15 {
			t.Errorf("%q begins with %+v", stop.Challenge.Description, view.Beings)
		}
	}
}

func TestBeatingAndSkippingOpenStops(t *testing.T) {
	stops := campaign.Stops()
	progress := campaign.Progress{Campaign: &profile.Campaign{}}
	beat := func(i int) {
		progress.SetStop(stops[i].ID(), profile.Stop{Duel: profile.WonWithHints})
		progress.Current = stops[i].ID()
	}
	expect := func(next, lastOpen int) {
		t.Helper()
		open := slices.DeleteFunc(slices.Clone(stops), func(s *campaign.Stop) bool { return !progress.IsOpen(s) })
		if progress.NextStop() != stops[next] || !slices.Equal(open, stops[:lastOpen+1]) {
			t.Fatalf("the next stop is %d, with %d open; want %d, with %d",
				progress.NextStop().Index, len(open), next, lastOpen+1)
		}
	}
	expect(0, 0)
	beat(0)
	expect(1, 1)
	progress.SkipTo(stops[6])
	expect(6, 6)
	beat(1) // The player has thought better of it, and gone back.
	expect(2, 6)
	beat(6)
	expect(7, 7)
	progress.SkipTo(stops[11])
	beat(11)
	expect(2, 11)
	for i := range stops {
		beat(i)
	}
	if next := progress.NextStop(); next != nil {
		t.Errorf("%s is next, though all are beaten", next.ID())
	}
}

func TestPassedLessonsCountAsTheirSpellsExamples(t *testing.T) {
	progress := campaign.Progress{Campaign: &profile.Campaign{}}
	progress.MarkExamplePassed(duel.CounterSpell)
	prefs := &settings.Settings{Lessons: []string{"Missile", "hands"}}
	var got []duel.Spell
	for _, spell := range progress.SpellsToLearn(campaign.Stops()[0], prefs) {
		got = append(got, spell.Spell)
	}
	if want := []duel.Spell{duel.CureLightWounds, duel.SummonGoblin}; !slices.Equal(got, want) {
		t.Errorf("the spells to learn are %v, want %v", got, want)
	}
}
