package netclient

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// listTimeout is how long a server has, once connected, to list its tables.
const listTimeout = 10 * time.Second

// A Lobby lists a server's tables.
type Lobby struct {
	// Tables holds the tables that are filling and then the others, each group newest first.
	Tables []duel.Table
	// Total counts all the server's tables, which may be more than it has listed.
	Total int
	// KnownRules lists the words that the rules of a new table may have, as in [Options.KnownRules]. It is empty if the
	// server plays only the classic game.
	KnownRules []string
	// Bots lists the levels that [duel.Place.Bot] may have at a new table.
	Bots []string
}

// releasedBots lists the levels of a server of the first release, which does not list them itself.
var releasedBots = []string{"apprentice", "adept", "archmage", "random", "greedy"}

// List asks a server for its tables. The address is as for [Dial], and the password may be empty.
// The key in a link lists its own table even without the server's password.
func List(ctx context.Context, addr, password string) (Lobby, error) {
	parsed, err := netaddr.Parse(addr)
	if err != nil {
		return Lobby{}, err
	}
	request := wire.List{Password: cmp.Or(password, parsed.Link().Password), Key: parsed.Link().Key}
	conn, err := netaddr.Dial(ctx, addr)
	if err != nil {
		return Lobby{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	lobby, err := requestLobby(conn, request)
	if isLinkError(err) {
		return Lobby{}, errors.New("the server did not list its tables")
	}
	return lobby, toPlayerError(err)
}

// requestLobby waits for the server's greeting, asks for its tables and waits for the reply. It closes the connection.
func requestLobby(conn net.Conn, request wire.List) (Lobby, error) {
	l := newLink(conn)
	defer l.close()
	for {
		messages, isGreeting, err := l.decode(<-l.reads, false)
		if err != nil {
			return Lobby{}, err
		}
		if isGreeting {
			if !l.capabilities().Lobby {
				return Lobby{}, errNoLobby
			}
			l.send(request)
		}
		for _, m := range messages {
			switch m := m.(type) {
			case wire.Refused:
				return Lobby{}, m
			case wire.Tables:
				return newLobby(m), nil
			}
		}
	}
}

func newLobby(m wire.Tables) Lobby {
	lobby := Lobby{Total: max(m.Total, len(m.Tables))}
	for _, table := range m.Tables {
		lobby.Tables = append(lobby.Tables, sanitizeTable(table))
	}
	for _, word := range m.KnownRules {
		lobby.KnownRules = append(lobby.KnownRules, safetext.Truncate(word, safetext.MaxNameLength))
	}
	for _, level := range m.Bots {
		lobby.Bots = append(lobby.Bots, safetext.Truncate(level, safetext.MaxNameLength))
	}
	if lobby.Bots == nil {
		lobby.Bots = slices.Clone(releasedBots)
	}
	return lobby
}
