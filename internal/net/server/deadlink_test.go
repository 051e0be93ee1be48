package server_test

import (
	"slices"
	"testing"
	"time"

	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
)

func TestChatOnADeadLinkIsHeardOnceAfterTheReconnection(t *testing.T) {
	t.Parallel()
	addr := serve(t, newConfig(2, 0))
	link := proxy.New(t, addr)
	ann := join(t, link.Addr, netclient.Options{Name: "Ann", Stay: true})
	bob := join(t, addr, netclient.Options{Name: "Bob", Stay: true})
	await[netclient.Asked](ann)
	ann.Say("before")
	await[netclient.Heard](bob)

	link.Freeze(true)
	ann.Say("unnoticed")
	await[netclient.Interrupted](ann)
	ann.Say("noticed")
	link.Freeze(false)
	await[netclient.CaughtUp](ann)
	ann.Say("after")

	want := []string{"Ann: before", "Ann: unnoticed", "Ann: noticed", "Ann: after"}
	for _, listener := range []*player{ann, bob} {
		listener.readUntil(func() bool { return slices.Contains(listener.chatLines(), "Ann: after") })
		if !slices.Equal(listener.chatLines(), want) {
			t.Errorf("%s heard %q", listener.view.Being(listener.view.You).Name, listener.chatLines())
		}
	}
}

func TestAStallJustBeforeAPingKeepsTheConnection(t *testing.T) {
	t.Parallel()
	raw := dialRaw(t, serve(t, newConfig(2, 0)))
	raw.sendJSON(`{"type":"hello","name":"Ann"}`)
	raw.sendJSON(`{"type":"ping"}`)
	raw.expect(`"pong"`)
	const stall = 10 * time.Second // The manual allows 12, and the rest is for a busy machine.
	time.Sleep(wire.PingInterval + stall)
	raw.sendJSON(`{"type":"ping"}`)
	raw.expect(`"pong"`)
}
