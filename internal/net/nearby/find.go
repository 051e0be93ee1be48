package nearby

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/mdns"
)

const (
	// firstSearchTime is short, so that the tables on a quick network appear at once. A Wi-Fi access point may hold a
	// multicast back for longer, which searchTime allows for.
	firstSearchTime = 250 * time.Millisecond
	searchTime      = 1500 * time.Millisecond
	// maxMisses is how many searches in a row a table may fail to answer and still be listed, since packets get lost.
	maxMisses = 2
	// MaxTables is the most tables that a [Finder] lists.
	MaxTables = 40
	// maxAnswers is how many answers to one query are read. They may include those of other services.
	maxAnswers = 256
)

// A Table is a hosted table or a lobby that has been found.
type Table struct {
	Listing
	// Address is the server's IP address and port.
	Address string
}

// A Finder keeps a list of the tables nearby. The zero value is ready for use, and has no socket open except during
// a call of Search. It is not safe for concurrent use.
type Finder struct {
	hasSearched bool
	sightings   []sighting
}

// A sighting is a table's latest answer.
type sighting struct {
	Table
	// server is the same for the answers that one server gives on several adapters.
	server string
	// misses counts the searches since that answer.
	misses int
}

// Search asks every local network for its tables, and waits a second or two for the answers. It returns the tables that
// have answered lately, in the order in which they were first found.
func (f *Finder) Search(ctx context.Context) []Table {
	wait := searchTime
	if !f.hasSearched {
		wait = firstSearchTime
		f.hasSearched = true
	}
	var adapters []adapter
	if IsEnabled() {
		adapters = multicastAdapters()
	}
	// The two versions of IP are asked separately, because package mdns gives up on both if either cannot send.
	answers := make([][]sighting, 2*len(adapters))
	var queries sync.WaitGroup
	for i, on := range adapters {
		queries.Go(func() { answers[2*i] = query(ctx, on, mdns.QueryParam{DisableIPv6: true, Timeout: wait}) })
		queries.Go(func() { answers[2*i+1] = query(ctx, on, mdns.QueryParam{DisableIPv4: true, Timeout: wait}) })
	}
	select { // A query that fails returns at once, and a caller that searches in a loop must not spin.
	case <-ctx.Done():
	case <-time.After(wait):
	}
	queries.Wait()
	return f.update(slices.Concat(answers...))
}

// update takes in the answers of one search, and returns the tables to list.
func (f *Finder) update(answers []sighting) []Table {
	for i := range f.sightings {
		f.sightings[i].misses++
	}
	for _, answer := range answers {
		// A server that is started again has a new name and its old address.
		isSame := func(known sighting) bool { return known.server == answer.server || known.Address == answer.Address }
		i := slices.IndexFunc(f.sightings, isSame)
		switch {
		case i < 0 && len(f.sightings) < MaxTables:
			f.sightings = append(f.sightings, answer)
		case i >= 0 && f.sightings[i].misses > 0:
			f.sightings[i] = answer
		}
	}
	f.sightings = slices.DeleteFunc(f.sightings, func(known sighting) bool { return known.misses > maxMisses })
	var tables []Table
	for _, known := range f.sightings {
		tables = append(tables, known.Table)
	}
	return tables
}

// query sends one query on an adapter, and returns the tables that answer within its timeout.
func query(ctx context.Context, on adapter, params mdns.QueryParam) []sighting {
	entries := make(chan *mdns.ServiceEntry, maxAnswers)
	params.Service = serviceName
	params.Interface = &on.Interface
	params.Entries = entries
	params.Logger = silentLogger
	_ = mdns.QueryContext(ctx, &params)
	// Package mdns goes on changing an entry that it has sent, so the entries can be read only now.
	close(entries)
	var answers []sighting
	for entry := range entries {
		if answer, isTable := readEntry(entry, on); isTable {
			answers = append(answers, answer)
		}
	}
	return answers
}

// readEntry returns the table that an answer describes. It reports false for an answer of another service, and for a
// table that is not on the adapter's network.
func readEntry(entry *mdns.ServiceEntry, on adapter) (sighting, bool) {
	instance, isOurs := strings.CutSuffix(entry.Name, "."+serviceName+"."+domain)
	if !isOurs {
		return sighting{}, false
	}
	listing, ips, isValid := decodeTXT(entry.InfoFields)
	ip, isNearby := on.firstOnNetwork(ips)
	if !isValid || !isNearby {
		return sighting{}, false
	}
	if hyphen := strings.LastIndex(instance, "-"); hyphen > 0 {
		instance = instance[:hyphen]
	}
	address := netip.AddrPortFrom(ip, uint16(entry.Port)).String()
	return sighting{Table: Table{Listing: listing, Address: address}, server: instance}, true
}
