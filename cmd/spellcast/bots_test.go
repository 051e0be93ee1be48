package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestBotsListsEveryBotWeakestFirst(t *testing.T) {
	stdout, stderr, code := run(t, "bots", "--json")
	var list []struct {
		ID, Name string
		Rating   float64
		Campaign *bool
		Stop     int
	}
	if err := json.Unmarshal([]byte(stdout), &list); err != nil || code != 0 {
		t.Fatalf("status %d, %v: %s", code, err, stderr)
	}
	table, _, _ := run(t, "bots")
	rows := strings.Split(strings.TrimSpace(table), "\n")[1:]
	if len(list) != 15 || len(rows) != len(list) {
		t.Fatalf("the JSON has %d bots, and the table is:\n%s", len(list), table)
	}
	var others []string
	for i, listed := range list {
		if listed.Name == "" || listed.Campaign == nil || *listed.Campaign != (listed.Stop > 0) {
			t.Errorf("a bot is listed as %+v", listed)
		}
		if i > 0 && listed.Rating <= list[i-1].Rating {
			t.Errorf("%s is not rated above %s", listed.ID, list[i-1].ID)
		}
		if !strings.HasPrefix(rows[i], listed.ID+" ") {
			t.Errorf("the row of %s is %q", listed.ID, rows[i])
		}
		if listed.Stop == 0 {
			others = append(others, listed.ID)
		}
	}
	if want := []string{"random", "adept", "greedy"}; !slices.Equal(others, want) {
		t.Errorf("the bots outside the campaign are %v, not %v", others, want)
	}
}

func TestAClientCanAskAServerForEveryOpponent(t *testing.T) {
	for opponents := range slices.Chunk(bot.Opponents(), 6) {
		addr, _ := process.Serve(t)
		terms := &duel.Terms{Seats: []duel.Place{{}}}
		for _, opponent := range opponents {
			terms.Seats = append(terms.Seats, duel.Place{Bot: opponent.Level})
		}
		client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann", Make: terms})
		if err != nil {
			t.Fatal(err)
		}
		var view duel.View
		for update := range client.Updates() {
			if happened, ok := update.(netclient.Happened); ok {
				_ = view.Apply(happened.Event) // A failure leaves the view empty, which is reported below.
				client.Close()
			}
		}
		if len(view.Beings) != len(terms.Seats) {
			t.Fatalf("the duel has %d wizards: %v", len(view.Beings), client.Err())
		}
		for i, opponent := range opponents {
			if name := view.Beings[i+1].Name; name != opponent.Name {
				t.Errorf("the seat of %s has %s", opponent.Level, name)
			}
		}
	}
}
