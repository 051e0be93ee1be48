// Package host starts tables and bots in this process.
package host

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/plain"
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

// Bots returns a server's bots, one for each level. No two have the same name, and none has a name that is taken.
func Bots(levels []bot.Level, taken ...string) []server.Bot {
	var bots []server.Bot
	for _, level := range levels {
		name := level.Name
		for n := 2; slices.ContainsFunc(taken, func(other string) bool { return plain.SameName(other, name) }); n++ {
			name = fmt.Sprintf("%s %d", level.Name, n)
		}
		taken = append(taken, name)
		bots = append(bots, server.Bot{Name: name, Play: func(conn net.Conn, seed uint64) {
			client := netclient.New(conn, netclient.Options{Name: name})
			defer client.Close()
			_, _ = Play(client, level.New(seed)) // a bot that fails forfeits, which the table sees
		}})
	}
	return bots
}

// Local starts a duel against bots, on a server of its own, and returns the
// player's client. He has the first seat. Closing the client ends them all.
func Local(name string, levels []bot.Level, teams []int, seed uint64) (*netclient.Client, error) {
	table, err := server.New(server.Config{Seats: len(levels) + 1, Bots: Bots(levels, name), Teams: teams, Seed: seed})
	if err != nil {
		return nil, err
	}
	ours, theirs := net.Pipe()
	table.Admit(theirs)
	return netclient.New(hosted{ours, table}, netclient.Options{Name: name}), nil
}

// A hosted connection takes its server with it when it is closed.
type hosted struct {
	net.Conn
	server *server.Server
}

func (h hosted) Close() error {
	defer h.server.Close()
	return h.Conn.Close()
}
