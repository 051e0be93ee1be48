package host

import (
	"cmp"
	"errors"
	"fmt"
	"net"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/server"
	"spellcast/netclient"
)

// Play lets a bot play one duel through a client, and returns its last view.
func Play(client *netclient.Client, player bot.Bot) (*duel.View, error) {
	view := &duel.View{}
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Happened:
			if err := view.Apply(u.Event); err != nil || view.Over {
				return view, err
			}
		case netclient.Asked:
			if u.Rejection != "" {
				return view, fmt.Errorf("the server rejected an answer: %s", u.Rejection)
			}
			client.Answer(u.Question.ID, player.Answer(view, u.Question))
		}
	}
	return view, cmp.Or(client.Err(), errors.New("the duel was broken off"))
}

// Bot returns a server's bot of a built-in level.
func Bot(name string) (server.Bot, error) {
	level, err := bot.ParseLevel(name)
	return server.Bot{Name: level.Name, Play: func(conn net.Conn, token string, seed uint64) {
		client := netclient.New(conn, netclient.Options{Token: token, Resume: true})
		defer client.Close()
		_, _ = Play(client, level.New(seed)) // a bot that fails forfeits, which the table sees
	}}, err
}

// Places returns that many seats, with bots of those levels in the last ones. Seats past the end of teams fight alone.
func Places(seats int, levels []string, teams []int) ([]duel.Place, error) {
	switch {
	case seats < 2 || seats > duel.MaxWizards:
		return nil, fmt.Errorf("a table has 2 to %d seats, not %d", duel.MaxWizards, seats)
	case len(teams) > seats:
		return nil, fmt.Errorf("there are teams for %d seats, but only %d seats", len(teams), seats)
	}
	places := make([]duel.Place, seats)
	for i, team := range teams {
		places[i].Team = team
	}
	for i, name := range levels[:min(len(levels), seats)] {
		level, err := bot.ParseLevel(name)
		if err != nil {
			return nil, err
		}
		places[max(0, seats-len(levels))+i].Bot = level.ID()
	}
	return places, nil
}

// Check says what is wrong with a table's terms, if anything.
func Check(terms duel.Terms) error { return (&server.Config{Bots: Bot}).Check(terms) }
