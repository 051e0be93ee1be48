package narrate_test

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

func TestScoresPutTheLeaderFirstAndGiveOnlyDrawsThatAllHaveShared(t *testing.T) {
	ann, bob := duel.Sitter{Name: "Ann", Wins: 1, Draws: 2}, duel.Sitter{Name: "Bob", Wins: 3, Draws: 2}
	for _, test := range []struct {
		seats []duel.Sitter
		want  []string
	}{
		{[]duel.Sitter{{}, {}}, nil},
		{[]duel.Sitter{ann, {}, bob}, []string{"Wins: Bob 3, Ann 1 · 2 draws", "Wins: Bob 3 and 1 other"}},
		{
			[]duel.Sitter{{Name: "Cy"}, ann, bob},
			[]string{"Wins: Bob 3, Ann 1, Cy 0", "Wins: Bob 3, Ann 1 and 1 other", "Wins: Bob 3 and 2 others"},
		},
	} {
		var got []string
		for _, score := range narrate.Scores(duel.Table{Seats: test.seats}) {
			got = append(got, score.String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
