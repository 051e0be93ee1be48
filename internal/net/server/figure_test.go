package server_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/netclient"
)

func figuresAt(table duel.Table) []string {
	var figures []string
	for _, sitter := range table.Seats {
		figures = append(figures, sitter.Figure)
	}
	return figures
}

func TestFiguresReachEveryoneAndOutlastARestartAndARematch(t *testing.T) {
	want := []string{"frost-queen", ""}
	config := newConfig(2, 0)
	config.Home = t.TempDir()
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "Ann", Figure: " Frost-Queen", Stay: true})
	bob := join(t, addr, netclient.Options{Name: "Bob", Stay: true})
	spectator := join(t, addr, netclient.Options{Name: "Cy", Figure: "druid", Watch: true})
	lobby, err := netclient.List(t.Context(), addr, "")
	if err != nil || !slices.Equal(lobby.Bots, config.Bots.Public) {
		t.Fatalf("the lobby lists the bots %v: %v", lobby.Bots, err)
	}
	for _, table := range []duel.Table{bob.table, spectator.table, lobby.Tables[0]} {
		if got := figuresAt(table); !slices.Equal(got, want) {
			t.Errorf("the figures are %q", got)
		}
	}
	playTurns(ann, bob, "S-", "W-")
	ann.Close()
	bob.Close()
	stop()

	addr, _ = serveOn(t, config, listen(t, anyPort))
	ann, bob = ann.resume(addr), bob.resume(addr)
	for range 2 {
		await[netclient.Asked](ann)
		ann.Resign()
		await[netclient.Recorded](ann)
		r, err := record.Parse(await[netclient.Recorded](bob).Record)
		if err != nil || r.Header.Seats[0].Figure != want[0] || !slices.Equal(figuresAt(bob.table), want) {
			t.Fatalf("the record is %+v, and the table has %q: %v", r, figuresAt(bob.table), err)
		}
		ann.Rematch()
		bob.Rematch()
	}
}

func TestAFigureThatIsNoNameIsIgnored(t *testing.T) {
	for _, figure := range []string{"../wizard", `a\u001b[2J`, strings.Repeat("a", 41)} {
		addr := serve(t, newConfig(2, 0))
		raw := dialRaw(t, addr)
		raw.sendJSON(`{"type":"hello","name":"Ann","figure":"` + figure + `"}`)
		raw.expect(`"seats":[{"name":"Ann"},{}]`)
	}
}
