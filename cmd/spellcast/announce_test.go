package main

import (
	"net"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/net/nearby"
	"spellcast/internal/testutil/netns"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// serveOn starts a server on a machine of a private network.
func serveOn(t *testing.T, m netns.Machine, args ...string) *exec.Cmd {
	t.Helper()
	cmd := m.Command(process.Command(t, append([]string{"serve"}, args...)...))
	process.FirstLine(t, cmd)
	return cmd
}

// waitForNearby searches until the tables nearby are at exactly those addresses, which must be in order. It returns the
// tables in that order.
func waitForNearby(t *testing.T, finder *nearby.Finder, addresses ...string) []nearby.Table {
	t.Helper()
	var found []nearby.Table
	process.Eventually(t, "tables at "+strings.Join(addresses, " and "), func() bool {
		found = finder.Search(t.Context())
		t.Logf("found %+v", found)
		slices.SortFunc(found, func(a, b nearby.Table) int { return strings.Compare(a.Address, b.Address) })
		isAt := func(table nearby.Table, addr string) bool { return table.Address == addr }
		return slices.EqualFunc(found, addresses, isAt)
	})
	return found
}

// checkHasNoUDPSocket fails if a machine has a UDP socket open.
func checkHasNoUDPSocket(t *testing.T, m netns.Machine) {
	t.Helper()
	if out, err := m.Command(exec.Command("ss", "-Huan")).CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("ss says %v:\n%s", err, out)
	}
}

func TestOnlyAServerThatIsOpenToAPrivateNetworkIsAnnounced(t *testing.T) {
	netns.Run(t, func(t *testing.T) {
		here, attic, public := netns.Here(), netns.NewMachine(t), netns.NewMachine(t)
		netns.Connect(t, "lan", here, "10.1.0.1/24", attic, "10.1.0.2/24")
		netns.Connect(t, "wan", here, "198.51.100.1/24", public, "198.51.100.2/24")
		here.IP(t, "route add default via 10.1.0.254")

		serveOn(t, attic, "--listen", ":3001")
		serveOn(t, attic, "--listen", "0.0.0.0:3002", "--announce=false")
		silenced := process.Command(t, "serve", "--listen", "0.0.0.0:3003")
		silenced.Env = append(silenced.Env, nearby.Variable+"=off")
		process.FirstLine(t, attic.Command(silenced))
		serveOn(t, public, "--listen", "0.0.0.0:3004")
		var finder nearby.Finder
		waitForNearby(t, &finder)
		checkHasNoUDPSocket(t, attic)
		checkHasNoUDPSocket(t, public)

		open := serveOn(t, attic, "--listen", "0.0.0.0:3005", "--seats", "3", "--rules", "hp=20")
		serveOn(t, attic, "--listen", "10.1.0.2:3006", "--password", "frogs")
		found := waitForNearby(t, &finder, "10.1.0.2:3005", "10.1.0.2:3006")
		lobby := found[0]
		if !lobby.IsLobby || lobby.Host == "" || lobby.Rules != "classic,hp=20" || lobby.Locked || !found[1].Locked {
			t.Errorf("found %+v", found)
		}

		// The server must neither log a packet that it cannot read, nor stop answering.
		stray, err := net.Dial("udp", "224.0.0.251:5353")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := stray.Write([]byte("not DNS")); err != nil {
			t.Fatal(err)
		}
		_ = stray.Close()

		options := netclient.Options{Name: "Ann", KnownRules: []string{"hp"}}
		client, err := netclient.Dial(t.Context(), lobby.Address, options)
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		process.Eventually(t, "the open seats", func() bool {
			lobby := waitForNearby(t, &finder, "10.1.0.2:3005", "10.1.0.2:3006")[0]
			return lobby.Tables == 1 && lobby.OpenSeats == 2
		})

		process.Kill(open)
		waitForNearby(t, &finder, "10.1.0.2:3006")
		checkHasNoUDPSocket(t, here)
		if log := open.Stderr.(*process.Log).String(); strings.Contains(log, "mdns") {
			t.Errorf("the server logged:\n%s", log)
		}
	})
}

func TestAServerIsFoundAtTheAddressOfTheSharedNetwork(t *testing.T) {
	netns.Run(t, func(t *testing.T) {
		var finder nearby.Finder
		waitForNearby(t, &finder) // This machine has no adapter yet.

		here, attic, cellar, elsewhere := netns.Here(), netns.NewMachine(t), netns.NewMachine(t), netns.NewMachine(t)
		netns.Connect(t, "other", attic, "172.17.0.1/16", elsewhere, "172.17.0.2/16")
		netns.Connect(t, "lan", here, "10.1.0.1/24", attic, "10.1.0.2/24")
		here.IP(t, "route add default via 10.1.0.254")
		serveOn(t, attic, "--listen", "0.0.0.0:3001")
		serveOn(t, cellar, "--listen", "0.0.0.0:3002")
		waitForNearby(t, &finder, "10.1.0.2:3001")

		// The second network comes up after its server has started. With no default route left, only IPv6 can ask.
		netns.Connect(t, "cable", here, "10.2.0.1/24", cellar, "10.2.0.2/24")
		here.IP(t, "address add fe80::1/64 dev cable nodad")
		cellar.IP(t, "address add fe80::2/64 dev cable nodad")
		waitForNearby(t, &finder, "10.1.0.2:3001", "10.2.0.2:3002")
		here.IP(t, "route delete default")
		here.IP(t, "link delete lan")
		waitForNearby(t, &nearby.Finder{}, "10.2.0.2:3002")
	})
}
