package lineup

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/themes"
)

func TestEveryOpponentHasAFigureAndAStageOfTheDefaultTheme(t *testing.T) {
	set := themes.Default().Art()
	for _, spec := range bot.Opponents() {
		lineup := OfPlaces([]duel.Place{{}, {Bot: spec.Level}}, 1, "")
		if set.Figure(lineup.Figures[1]) == nil || set.Stage(lineup.Stage).Name != lineup.Stage {
			t.Errorf("%s has %+v", spec.Level, lineup)
		}
	}
}

func TestTheStageIsTheOneThatAllOpponentsShare(t *testing.T) {
	for _, test := range []struct {
		seats []duel.Place
		want  string
	}{
		{[]duel.Place{{Bot: "druid"}, {}}, "glade"},
		{[]duel.Place{{}, {Bot: "shade"}, {Bot: "shade"}}, "tower"},
		{[]duel.Place{{Team: 1}, {Bot: "druid", Team: 1}, {Bot: "shade"}}, "tower"},
		{[]duel.Place{{}, {Bot: "druid"}, {Bot: "shade"}}, ""},
		{[]duel.Place{{}, {}, {Bot: "shade"}}, ""},
		{[]duel.Place{{}, {Bot: bot.ProgramLevel}}, ""},
	} {
		if got := OfPlaces(test.seats, duel.Nobody, "").Stage; got != test.want {
			t.Errorf("%v gives %q, want %q", test.seats, got, test.want)
		}
	}
}

// A server of the first release names its bots, and no figures.
func TestABotsFigureFollowsFromItsLevel(t *testing.T) {
	table := duel.Table{Seats: []duel.Sitter{{Figure: "druid"}, {Place: duel.Place{Bot: "archmage"}}, {}}}
	if got := OfTable(table).Figures; !slices.Equal(got, []string{"druid", "archmage", ""}) {
		t.Errorf("the figures are %q", got)
	}
}
