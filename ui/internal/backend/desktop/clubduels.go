package desktop

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
)

// visitorName is what a spectator who is not signed in calls himself.
const visitorName = "Visitor"

// clubDuels implements [backend.ClubDuels].
type clubDuels struct{ machine *local.Machine }

func (clubDuels) IsClub(ctx context.Context, url string) bool {
	client, err := clubclient.Dial(ctx, url)
	if err == nil {
		client.Close()
	}
	return err == nil
}

func (c clubDuels) JoinClubDuel(ctx context.Context, table backend.ClubTable) (backend.TableConn, error) {
	options := netclient.Options{Name: visitorName, Table: table.Duel, Session: table.Session, Watch: table.Watch}
	joined, err := c.machine.JoinClubDuel(ctx, table.URL, options)
	if err != nil {
		return nil, err
	}
	conn := tableConn{TableConn: joined}
	if !table.Watch {
		conn.info.TicketID = backend.ClubSeatID(table.URL, table.Duel)
	}
	return conn, nil
}

func (clubDuels) FetchClubDuel(ctx context.Context, link netaddr.Link) ([]byte, error) {
	client, err := clubclient.Dial(ctx, link.URL)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return client.FetchRecord(ctx, clubwire.GetRecord{Duel: link.Replay, Fight: link.Fight})
}

func (c clubDuels) SaveClubDuel(record []byte, owner duel.ID) (bool, error) {
	return c.machine.SaveClubDuel(record, owner)
}
