package app_test

import (
	"net"
	"testing"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/netclient"
)

// startServer runs a real server, and returns its address.
func startServer(t *testing.T, turnSeconds float64) string {
	t.Helper()
	return startServerWith(t, duel.Terms{Seats: make([]duel.Place, 2), TurnSeconds: turnSeconds})
}

func startServerWith(t *testing.T, terms duel.Terms) string {
	t.Helper()
	return startConfiguredServer(t, server.Config{DefaultTerms: terms})
}

// startConfiguredServer runs a real server with the game's bots, and returns its address.
func startConfiguredServer(t *testing.T, config server.Config) string {
	t.Helper()
	config.Bots = local.BotProvider
	s, err := server.New(config)
	if err != nil {
		t.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go s.Serve(t.Context(), l)
	return l.Addr().String()
}

// newPlayerWithRival seats the player, and then a rival who does nothing unless he is told.
func newPlayerWithRival(t *testing.T, turnSeconds float64, hackfest bool) (*player, *netclient.Client) {
	t.Helper()
	addr, p := startServer(t, turnSeconds), newPlayer(t, t.TempDir())
	rival, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Red", Stay: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rival.Close)
	<-rival.Updates()
	p.Join(addr, netclient.Options{Name: "Blue", Hackfest: hackfest})
	p.waitForQuestion()
	return p, rival
}

// nextQuestion waits for the next question that a client is asked. It returns the zero Question if the client ends.
func nextQuestion(client *netclient.Client) duel.Question {
	for update := range client.Updates() {
		if asked, ok := update.(netclient.Asked); ok {
			return asked.Question
		}
	}
	return duel.Question{}
}
