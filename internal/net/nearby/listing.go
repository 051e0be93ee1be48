package nearby

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/safetext"
)

const (
	// maxCount is the largest number of tables or open seats that a listing may claim for a lobby.
	maxCount = 9999
	// maxAddresses is how many addresses a TXT record gives. Six of IPv6 fit in the 255 bytes of one string.
	maxAddresses = 6
	// rulesPartLength is how many bytes of a rule set's name go in one string. A long list of bans needs several.
	rulesPartLength = 200
)

// A Listing is all that the network is told of a hosted table, or of a server's lobby. It holds no secret.
type Listing struct {
	// Host is the name of the host's wizard, or for a lobby the name of the machine.
	Host string
	// IsLobby is true for a server that holds many tables.
	IsLobby bool
	// Tables is how many tables a lobby has.
	Tables int
	// Seats is how many wizards a hosted table has room for.
	Seats int
	// OpenSeats is how many seats a newcomer could take.
	OpenSeats int
	// Rules are those of a hosted table, or of the tables that a lobby makes by itself.
	Rules duel.Rules
	// Locked says that it takes a password to join or to watch.
	Locked bool
}

// OfTable returns the listing of a hosted table.
func OfTable(table duel.Table) Listing {
	listing := Listing{Seats: len(table.Seats), OpenSeats: openSeats(table), Rules: table.Rules, Locked: table.Locked}
	if i := slices.IndexFunc(table.Seats, func(sitter duel.Sitter) bool { return sitter.Host }); i >= 0 {
		listing.Host = table.Seats[i].Name
	}
	return listing
}

// OfLobby returns the listing of a server with those tables. A server that has a password lists its tables only to
// those who know it, so its listing counts nothing.
func OfLobby(machineName string, rules duel.Rules, hasPassword bool, tables []duel.Table) Listing {
	listing := Listing{Host: machineName, IsLobby: true, Rules: rules, Locked: hasPassword}
	if hasPassword {
		return listing
	}
	listing.Tables = len(tables)
	for _, table := range tables {
		listing.OpenSeats += openSeats(table)
	}
	return listing
}

func openSeats(table duel.Table) int {
	if table.Stage != duel.Filling {
		return 0
	}
	return narrate.OpenSeats(table)
}

// encodeTXT returns the strings of the TXT record for a listing whose server is at those addresses. The addresses are
// in the A and AAAA records too, but package mdns gives a finder only the last of each.
func encodeTXT(listing Listing, ips []netip.Addr) []string {
	var addresses []string
	for _, ip := range ips[:min(len(ips), maxAddresses)] {
		addresses = append(addresses, ip.String())
	}
	txt := []string{
		"host=" + escape(safetext.Truncate(listing.Host, safetext.MaxNameLength)),
		"addresses=" + strings.Join(addresses, ","),
		"open=" + strconv.Itoa(listing.OpenSeats),
	}
	if listing.IsLobby {
		txt = append(txt, "tables="+strconv.Itoa(listing.Tables))
	} else {
		txt = append(txt, "seats="+strconv.Itoa(listing.Seats))
	}
	if listing.Locked {
		txt = append(txt, "locked")
	}
	for i, part := range slices.Collect(slices.Chunk([]byte(listing.Rules), rulesPartLength)) {
		txt = append(txt, rulesKey(i)+"="+escape(string(part)))
	}
	return txt
}

// rulesKey returns the key of one part of a rule set's name: "rules", "rules2" and so on.
func rulesKey(index int) string {
	if index == 0 {
		return "rules"
	}
	return "rules" + strconv.Itoa(index+1)
}

// decodeTXT returns the listing and the addresses in a TXT record, which anybody may have written. It cleans the text,
// bounds the numbers and ignores unknown keys. It reports false if the record describes neither a table nor a lobby.
func decodeTXT(txt []string) (Listing, []netip.Addr, bool) {
	values := map[string]string{}
	for _, field := range slices.Backward(txt) { // Of two strings with one key, the first counts.
		key, value, _ := strings.Cut(field, "=")
		values[strings.ToLower(key)] = unescape(value)
	}
	count := func(key string, limit int) int {
		n, _ := strconv.Atoi(values[key])
		return max(0, min(n, limit))
	}

	listing := Listing{Host: safetext.Truncate(values["host"], safetext.MaxNameLength)}
	_, listing.Locked = values["locked"]
	_, listing.IsLobby = values["tables"]
	if listing.IsLobby {
		listing.Tables = count("tables", maxCount)
		listing.OpenSeats = count("open", maxCount)
	} else {
		listing.Seats = count("seats", duel.MaxWizards)
		listing.OpenSeats = count("open", listing.Seats)
	}
	var rules strings.Builder
	for i := 0; values[rulesKey(i)] != ""; i++ {
		rules.WriteString(values[rulesKey(i)])
	}
	listing.Rules = duel.Rules(safetext.Truncate(rules.String(), rulesets.MaxNameLength))

	var ips []netip.Addr
	for text := range strings.SplitSeq(values["addresses"], ",") {
		if ip, err := netip.ParseAddr(text); err == nil {
			ips = append(ips, ip)
		}
	}
	return listing, ips, listing.IsLobby || listing.Seats > 0
}

// escape and unescape convert between text and the notation of a zone file, in which package dns holds a TXT string.
// There a backslash comes before a quote or a backslash, or before the three decimal digits of any other byte.
func escape(text string) string { return strings.ReplaceAll(text, `\`, `\\`) }

var escapedByte = regexp.MustCompile(`\\(\d{3}|.)`)

func unescape(text string) string {
	raw := escapedByte.ReplaceAllStringFunc(text, func(escaped string) string {
		if code, err := strconv.ParseUint(escaped[1:], 10, 8); err == nil {
			return string([]byte{byte(code)})
		}
		return escaped[1:]
	})
	return safetext.Decode([]byte(raw))
}
