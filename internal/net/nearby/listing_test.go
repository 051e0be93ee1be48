package nearby

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// overTheWire returns the strings of a TXT record as a finder receives them.
func overTheWire(t *testing.T, txt []string) []string {
	t.Helper()
	header := dns.RR_Header{Name: "a.local.", Rrtype: dns.TypeTXT, Class: dns.ClassINET}
	sent := dns.Msg{Answer: []dns.RR{&dns.TXT{Hdr: header, Txt: txt}}}
	packet, err := sent.Pack()
	if err != nil {
		t.Fatal(err)
	}
	var received dns.Msg
	if err := received.Unpack(packet); err != nil {
		t.Fatal(err)
	}
	return received.Answer[0].(*dns.TXT).Txt
}

func TestAListingSurvivesTheWire(t *testing.T) {
	var options rulesets.Options
	for _, spell := range options.Spells().Set().List()[:20] {
		options.Banned |= spells.SetOf(spell)
	}
	if len(options.Name()) <= rulesPartLength {
		t.Fatalf("these rules fit in one string: %s", options.Name())
	}
	ips := slices.Repeat([]netip.Addr{netip.MustParseAddr("fd00:1111:2222:3333:4444:5555:6666:7777")}, maxAddresses)
	for _, want := range []Listing{
		{Host: "Ann", Seats: 3, OpenSeats: 2},
		{Host: `"Zoë" \065 a=b\`, Seats: 8, Locked: true, Rules: "warlocks,parafc"},
		{Host: strings.Repeat("🧙", 24), Seats: 2, Rules: options.Name()},
		{Host: "attic", IsLobby: true, Tables: 300, OpenSeats: 41},
		{IsLobby: true, Locked: true},
	} {
		got, gotIPs, isValid := decodeTXT(overTheWire(t, encodeTXT(want, append(ips, ips...))))
		if got != want || !isValid || !slices.Equal(gotIPs, ips) {
			t.Errorf("%+v arrived as %+v at %v", want, got, gotIPs)
		}
	}
}

func TestAStrangersRecordIsCleanedAndBounded(t *testing.T) {
	host := `HOST=\027[2J\226\128\174` + strings.Repeat("x", 200)
	txt := []string{host, "host=second", "seats=99", "open=1000", "new=1"}
	got, _, _ := decodeTXT(overTheWire(t, txt))
	want := Listing{Host: "[2J" + strings.Repeat("x", 20) + "…", Seats: duel.MaxWizards, OpenSeats: duel.MaxWizards}
	if got != want {
		t.Errorf("got %+v", got)
	}
	for _, txt := range [][]string{nil, {""}, {"seats=-1"}, {"seats=many"}, {"md=a printer"}} {
		if got, _, isValid := decodeTXT(txt); isValid {
			t.Errorf("%q passes for %+v", txt, got)
		}
	}
}

func TestALobbyWithAPasswordCountsNothing(t *testing.T) {
	tables := []duel.Table{{Stage: duel.Filling, Seats: make([]duel.Sitter, 3)}}
	if got := OfLobby("attic", "", false, tables); got.Tables != 1 || got.OpenSeats != 3 {
		t.Errorf("an open lobby is listed as %+v", got)
	}
	if got := OfLobby("attic", "", true, tables); got != (Listing{Host: "attic", IsLobby: true, Locked: true}) {
		t.Errorf("a locked lobby is listed as %+v", got)
	}
}

func TestOnlyAnAddressOnTheAdaptersNetworkIsAccepted(t *testing.T) {
	on := adapter{networks: []netip.Prefix{netip.MustParsePrefix("192.168.1.5/24")}}
	for addresses, want := range map[string]string{
		"192.168.1.9":            "192.168.1.9:2005",
		"172.17.0.1,192.168.1.9": "192.168.1.9:2005",
		"127.0.0.1":              "",
		"203.0.113.7":            "",
		"example.org":            "",
	} {
		txt := []string{"seats=2", "addresses=" + addresses}
		entry := mdns.ServiceEntry{Name: "a-1._spellcast._tcp.local.", Port: 2005, InfoFields: txt}
		if got, _ := readEntry(&entry, on); got.Address != want {
			t.Errorf("%s is read as %q", addresses, got.Address)
		}
		entry.Name = "a-1._ipp._tcp.local."
		if got, isTable := readEntry(&entry, on); isTable {
			t.Errorf("a printer is read as %+v", got)
		}
	}
}

func TestTheListIsBoundedAndOutlastsALostPacket(t *testing.T) {
	var answers []sighting
	for i := range 3 * MaxTables {
		answers = append(answers, sighting{server: fmt.Sprint(i), Table: Table{Address: fmt.Sprint("10.0.0.1:", i)}})
	}
	var f Finder
	first := f.update(answers)
	if len(first) != MaxTables {
		t.Fatalf("%d tables are listed", len(first))
	}
	slices.Reverse(answers)
	if got := f.update(answers); !slices.Equal(got, first) {
		t.Errorf("the rows have moved: %v", got)
	}
	for range maxMisses {
		if got := f.update(nil); !slices.Equal(got, first) {
			t.Errorf("one lost packet leaves %v", got)
		}
	}
	if got := f.update(nil); len(got) > 0 {
		t.Errorf("tables that have gone are listed: %v", got)
	}
}
