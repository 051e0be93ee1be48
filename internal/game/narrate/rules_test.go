package narrate_test

import (
	"testing"

	"spellcast/internal/game/narrate"
	"spellcast/internal/testutil/referee"
)

func TestTheRulesAreShortenedByStepsAndNameEachBanOnce(t *testing.T) {
	options := referee.Rules(t, "warlocks,parafc,hp=20,ban=haste+time-stop").Options()
	for room, want := range map[int]string{
		60: "Warlocks, ParaFC, 20 hit points, no Haste, no Time Stop",
		40: "Warlocks, ParaFC, house rules",
		25: "Warlocks, house rules",
		5:  "Warlocks",
	} {
		fits := func(text string) bool { return len(text) <= room }
		if got := narrate.RulesSummaryThatFits(options, fits); got != want {
			t.Errorf("with room for %d letters the rules are %q", room, got)
		}
	}
	if bans := narrate.UnnamedBans(options); bans != nil {
		t.Errorf("the summary is followed by %q", bans)
	}
	if narrate.UnnamedBans(referee.Rules(t, "ban=haste+time-stop+fear").Options()) == nil {
		t.Error("three bans are only counted")
	}
}
