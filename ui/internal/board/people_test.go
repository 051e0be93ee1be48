package board_test

import (
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
)

func TestChatMakesASoundUnlessItIsMutedOrThePlayersOwn(t *testing.T) {
	for chat, want := range map[duel.Chat]int{
		{Wizard: 1, Name: "Ann"}: 0,
		{Wizard: 2, Name: "Bob"}: 0,
		{Wizard: 3, Name: "Cy"}:  1,
	} {
		sounds := 0
		b := board.New(board.Actions{PlaySound: func(string, bool) { sounds++ }}, &settings.Settings{})
		b.IsMuted = func(name string) bool { return name == "Bob" }
		for _, update := range []netclient.Update{
			netclient.Seated{Wizard: 1}, netclient.CaughtUp{}, netclient.Heard{Chat: chat},
		} {
			b.Apply(update, time.Now())
		}
		if sounds != want {
			t.Errorf("%s's line makes %d sounds", chat.Name, sounds)
		}
	}
}
