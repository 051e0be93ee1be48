package netclient

import (
	"context"
	"errors"
	"net"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
)

// A Lobby is a server's tables: first those that are filling, and of each sort the newest.
type Lobby struct {
	Tables []duel.Table
	// Total counts those that were left out too.
	Total int
}

// List asks a server for its tables. The password may be empty.
func List(ctx context.Context, addr, password string) (Lobby, error) {
	conn, err := netaddr.Dial(ctx, addr)
	if err != nil {
		return Lobby{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	lobby, err := list(conn, password)
	if _, broken := errors.AsType[breakage](err); broken {
		err = errors.New("the server did not list its tables")
	}
	return lobby, plainly(err)
}

func list(conn net.Conn, password string) (lobby Lobby, err error) {
	l := newLink(conn)
	defer l.close(false)
	for {
		messages, greeted, err := l.receive(<-l.arrivals, false)
		switch {
		case err != nil:
			return lobby, err
		case greeted && !l.capabilities().Lobby:
			return lobby, errOnlyPlay
		case greeted:
			l.send(wire.List{Password: password})
		}
		for _, m := range messages {
			switch m := m.(type) {
			case wire.Refused:
				return lobby, m
			case wire.Tables:
				for _, table := range m.Tables {
					lobby.Tables = append(lobby.Tables, cleanTable(table))
				}
				lobby.Total = max(m.Total, len(m.Tables))
				return lobby, nil
			}
		}
	}
}
