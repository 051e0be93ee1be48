package tournament

import (
	"context"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
)

// A staller shields itself with one hand in every turn, and summons goblins with the other.
type staller struct{}

func (staller) Answer(_ context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		return q.Usual, nil
	}
	summons := []duel.Gesture{duel.Snap, duel.Fingers, duel.Wave}
	return duel.Answer{Gestures: duel.Gestures{Left: duel.Palm, Right: summons[(view.Now().Turn-1)%3]}}, nil
}

func (staller) Close() bot.BadAnswers { return bot.BadAnswers{} }

func TestThePageOfAStalledDuelStaysSmall(t *testing.T) {
	spec := bot.Random
	spec.New = func(bot.Options) bot.Bot { return staller{} }
	tour := newTournament(t, 1, spec, spec)
	if _, err := tour.Run(t.Context(), func() {}); err != nil {
		t.Fatal(err)
	}
	page := tour.Site.read(t, "duels/0001.html")
	if len(page) > 100<<10 {
		t.Errorf("the page has %d bytes", len(page))
	}
	for _, want := range []string{
		"Turn 20\n", "160 sets of gestures are left out", "Turn 181\n", "Turn 200\n",
		"×66", "And 129 more harmless attacks.", "The duel is a draw.",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
