package netclient_test

import (
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/netclient"
)

// awaitQuestion discards updates until the client is asked something.
func awaitQuestion(t *testing.T, client *netclient.Client) {
	t.Helper()
	for update := range client.Updates() {
		if _, ok := update.(netclient.Asked); ok {
			return
		}
	}
	t.Fatalf("the client ended before any question: %v", client.Err())
}

func TestCapabilitiesFollowTheDialect(t *testing.T) {
	s, err := server.New(server.Config{DefaultTerms: duel.Terms{Seats: make([]duel.Place, 2)}})
	if err != nil {
		t.Fatal(err)
	}
	l := listen(t)
	jsonClient := dial(t, l, netclient.Options{Name: "Ann"})
	hackfestClient := dial(t, l, netclient.Options{Name: "Bob", Hackfest: true})
	none := netclient.Capabilities{}
	all := netclient.Capabilities{Lobby: true, Resume: true, Chat: true, Resign: true, Rematch: true}

	// The connections wait in the listener's backlog until the server starts.
	if got := jsonClient.Capabilities(); got != none {
		t.Errorf("before Seated: got %+v, want none", got)
	}
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(t.Context(), l) })
	t.Cleanup(serving.Wait)

	first := <-jsonClient.Updates()
	if _, ok := first.(netclient.Seated); !ok {
		t.Fatalf("the first update is %+v, want Seated", first)
	}
	if got := jsonClient.Capabilities(); got != all {
		t.Errorf("JSON: got %+v, want %+v", got, all)
	}
	awaitQuestion(t, hackfestClient)
	if got := hackfestClient.Capabilities(); got != none {
		t.Errorf("hackfest: got %+v, want none", got)
	}

	jsonClient.Close()
	if got := jsonClient.Capabilities(); got != all {
		t.Errorf("after Close: got %+v, want %+v", got, all)
	}
}
