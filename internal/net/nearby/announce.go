package nearby

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/time/rate"
)

const (
	// adapterCheckInterval is how often an announcer looks for adapters that have come, gone or changed address.
	adapterCheckInterval = 5 * time.Second
	// maxAnswersPerSecond limits each adapter's answers, so that a flood of queries cannot be turned on a third party.
	maxAnswersPerSecond = 50
)

// Announce answers queries for a server that listens at an address, until the context ends. It calls describe for
// each answer, from other goroutines, and stays silent while describe reports false.
//
// For a listener on the loopback or on a Unix socket, Announce returns at once and opens no socket.
func Announce(ctx context.Context, listener net.Addr, describe func() (Listing, bool)) {
	tcp, isTCP := listener.(*net.TCPAddr)
	if !isTCP || tcp.IP.IsLoopback() || !IsEnabled() {
		return
	}
	a := announcer{
		// A random name cannot clash with another server's, and says nothing about the machine.
		name:       "spellcast-" + strings.ToLower(rand.Text()[:12]),
		listening:  tcp.AddrPort().Addr().Unmap(),
		port:       tcp.Port,
		describe:   describe,
		responders: map[int]*responder{},
	}
	defer a.useAdapters(nil)
	for {
		a.useAdapters(multicastAdapters())
		select {
		case <-ctx.Done():
			return
		case <-time.After(adapterCheckInterval):
		}
	}
}

// An announcer keeps a responder running on each adapter that leads to one server.
type announcer struct {
	// name begins the instance name of each responder.
	name      string
	listening netip.Addr
	port      int
	describe  func() (Listing, bool)
	// responders is keyed by the index of the adapter.
	responders map[int]*responder
}

// useAdapters starts and stops responders, so that each of the adapters has one with its current addresses.
func (a *announcer) useAdapters(adapters []adapter) {
	previous := a.responders
	a.responders = map[int]*responder{}
	for _, adapter := range adapters {
		ips := adapter.addressesFor(a.listening)
		if running := previous[adapter.Index]; running != nil && slices.Equal(running.ips, ips) {
			a.responders[adapter.Index] = running
			delete(previous, adapter.Index)
		} else if len(ips) > 0 {
			a.startResponder(adapter, ips)
		}
	}
	for _, unused := range previous {
		_ = unused.server.Shutdown()
	}
}

// startResponder starts to answer on an adapter. If that fails, the next check of the adapters tries again.
func (a *announcer) startResponder(on adapter, ips []netip.Addr) {
	r := &responder{
		announcer: a,
		instance:  fmt.Sprintf("%s-%d", a.name, on.Index),
		ips:       ips,
		limiter:   rate.NewLimiter(maxAnswersPerSecond, maxAnswersPerSecond),
	}
	server, err := mdns.NewServer(&mdns.Config{Zone: r, Iface: &on.Interface, Logger: silentLogger})
	if err == nil {
		r.server = server
		a.responders[on.Index] = r
	}
}

// A responder answers queries with the addresses of one adapter.
type responder struct {
	*announcer
	// instance is the announcer's name, a hyphen and the adapter's index. On Linux every responder hears the queries of
	// every adapter, and a finder would keep only the first of several answers that had one name.
	instance string
	ips      []netip.Addr
	limiter  *rate.Limiter
	server   *mdns.Server
}

// Records implements [mdns.Zone], with the listing as it is at this moment.
func (r *responder) Records(question dns.Question) []dns.RR {
	hostName := r.instance + "." + domain
	isOurs := strings.HasSuffix(question.Name, serviceName+"."+domain) || question.Name == hostName
	if !isOurs || !r.limiter.Allow() {
		return nil
	}
	listing, isListed := r.describe()
	if !isListed {
		return nil
	}
	var ips []net.IP
	for _, ip := range r.ips {
		ips = append(ips, ip.AsSlice())
	}
	txt := encodeTXT(listing, r.ips)
	service, err := mdns.NewMDNSService(r.instance, serviceName, domain, hostName, r.port, ips, txt)
	if err != nil {
		return nil
	}
	return service.Records(question)
}
