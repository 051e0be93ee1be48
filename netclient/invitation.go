package netclient

// This file reads the link with which a client joins, and makes the link with which it can invite others.

import (
	"cmp"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// withLink returns the options with what a link adds to them. The link is the zero Link for a socket's address.
func (o Options) withLink(link netaddr.Link) Options {
	o.link = link.ForChoice(o.Table, o.Make != nil)
	o.Table = o.link.Table
	o.Password = cmp.Or(o.Password, link.Password)
	o.Watch = o.Watch || link.Watch
	return o
}

// tableLink returns the link to the table at which the client has been seated, or "" if it has none.
func (s *session) tableLink(m wire.Seated) string {
	if m.Invitation == nil {
		return ""
	}
	// The URL that has brought this client is known to work, whatever proxy or name the server is behind.
	// The server's own URL is better only if it works on more machines.
	own := s.options.link
	offered := netaddr.Link{URL: netaddr.WithoutSecrets(m.Invitation.URL), Table: m.Table, Key: m.Invitation.Key}
	isBetter := offered.URL != "" && own.IsLoopback() && !offered.IsLoopback()
	if own.URL != "" && !isBetter {
		offered.URL = own.URL
	}
	link, err := netaddr.ParseLink(offered.String())
	if err != nil {
		return ""
	}
	return safetext.Line(link.String())
}
