package duelstats_test

import (
	"reflect"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/solo/duelstats"
)

// statsOf plays lines of gestures for Ann and Bob, and returns Ann's figures.
func statsOf(t *testing.T, lines string) *duelstats.Stats {
	t.Helper()
	text := "wizards Ann Bob\n" + strings.ReplaceAll(lines, ";", "\n")
	script, err := duelscript.Read("test.duel", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := script.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	return duelstats.Of(r, 1)
}

func TestFacts(t *testing.T) {
	const bobsGoblin = "--|S-; --|F-; --|W-;"
	tests := []struct {
		name, lines string
		kind        duelstats.Kind
		spell       duel.Spell
		want        int
	}{
		{"a missile lands", "S-|--; D-|--", duelstats.Landed, duel.Missile, 1},
		{"a blocked missile does not land", "S-|--; D-|P-", duelstats.Landed, duel.Missile, 0},
		{"a blocked missile is still cast", "S-|--; D-|P-", duelstats.Cast, duel.Missile, 1},
		{"a mirrored missile does not land", "S-|CC; D-|WW", duelstats.Landed, duel.Missile, 0},
		{"a missile at oneself does not land", "S-|--; D- L@Ann|--", duelstats.Landed, duel.Missile, 0},
		{"a missile at a monster does not land", bobsGoblin + "S-|--; D- L@m1|--", duelstats.Landed, duel.Missile, 0},
		{"a stab is no spell", "K-|--", duelstats.Cast, duel.Stab, 0},
		{"a missile is suffered", "--|S-; --|D-", duelstats.Suffered, duel.Missile, 1},
		{"a counter-spell stops wounds", "W-|W-; P-|F-; P-|P-", duelstats.Stopped, duel.CounterSpell, 1},
		{"a mirror returns a missile", "CC|S-; WW|D-", duelstats.Returned, duel.Missile, 1},
		{"a returned missile is not suffered", "CC|S-; WW|D-", duelstats.Suffered, duel.Missile, 0},
		{"an ogre hits twice", "P-|--; S-|--; F-|--; W-|--; --|--", duelstats.MonsterDamage, duel.NoSpell, 4},
		{"an enemy's goblin does not count", bobsGoblin, duelstats.MonsterDamage, duel.NoSpell, 0},
		{"a goblin is stabbed", bobsGoblin + "K- L@m1|--; --|--", duelstats.MonsterDestroyed, duel.NoSpell, 1},
		{"one's own goblin is stabbed", "S-|--; F-|--; W-|--; --|K- L@m1", duelstats.MonsterDestroyed, duel.NoSpell, 0},
		{"a goblin outlives its master", bobsGoblin + "--|PP", duelstats.MonsterDestroyed, duel.NoSpell, 0},
		{"a goblin is charmed", "P-|S-; S-|F-; D- L@nobody|W-; D-|--", duelstats.MonsterCharmed, duel.NoSpell, 1},
		{"a storm lands", "S-|--; W-|--; W-|--; CC|--", duelstats.Landed, duel.FireStorm, 1},
		{"one's own storm is suffered", "S-|--; W-|--; W-|--; CC|--", duelstats.Suffered, duel.FireStorm, 1},
		{"a storm that hurts both is no shelter", "S-|--; W-|--; W-|--; CC|--", duelstats.Sheltered, duel.FireStorm, 0},
		{"an enemy's storm does not land", "--|S-; --|W-; --|W-; --|CC", duelstats.Landed, duel.FireStorm, 0},
		{
			"a storm with resistance", "-W|--; SW|--; WF|--; WP R=resist-heat|--; CC|--",
			duelstats.Sheltered, duel.FireStorm, 1,
		},
		{
			"a disease is cured", "--|D-; --|S-; --|F- L@nobody; D-|F-; F-|F- L@nobody; P-|CC; W-|--",
			duelstats.Cured, duel.Disease, 1,
		},
		{
			"a disease kills",
			"--|D-; --|S-; --|F- L@nobody; --|F-; --|F- L@nobody; --|CC" + strings.Repeat("; --|--", 5),
			duelstats.Cured, duel.Disease, 0,
		},
		{
			"a banked missile is released", "D-|--; W-|--; S-|--; S-|--; S-|--; P-|--; S-|--; D-|--; -- release|--",
			duelstats.Released, duel.Missile, 1,
		},
		{
			"protection is made permanent", "S-|--; P-|--; F-|--; P-|--; S-|--; D-|--; W-|--; W-|--; P-|--",
			duelstats.MadePermanent, duel.Protection, 1,
		},
		{
			"a charmed palm is a surrender", "P-|--; S-|--; D-|--; F- Bob.hand=L|--; -- Bob.gesture=P|-P",
			duelstats.ForcedSurrender, duel.CharmPerson, 1,
		},
		{"a free surrender", "--|PP", duelstats.ForcedSurrender, duel.NoSpell, 0},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := statsOf(t, test.lines).Count(test.kind, test.spell); got != test.want {
				t.Errorf("the count is %d, want %d", got, test.want)
			}
		})
	}
}

func TestTheFiguresOfAWholeDuel(t *testing.T) {
	// Ann summons two goblins, is stabbed once, and then adds two Missiles to the goblins' blows.
	got := statsOf(t, "SS|--; FF|--; WW|K-; SS|--; DD|--; --|PP")
	got.Facts = nil
	want := duelstats.Stats{
		Won: true, Turns: 6, HP: 14, StartingHP: 15, DamageTaken: 1, MaxDamageInSet: 4, MaxMonsters: 2, Enemies: 1,
	}
	if !reflect.DeepEqual(*got, want) {
		t.Errorf("the figures are %+v, want %+v", *got, want)
	}
}
