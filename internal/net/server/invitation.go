package server

import (
	"crypto/subtle"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
)

// errBadKey refuses a client whose invitation key belongs to no table.
var errBadKey = refusal(wire.BadKey, "the table of that link has closed, or the link is mistyped")

// invitedTable returns the table that has an invitation key, or errBadKey. For the empty key it returns neither.
// The key alone decides, since a restarted server gives the numbers of its tables to other tables.
func (s *Server) invitedTable(key string) (*table, error) {
	if key == "" {
		return nil, nil
	}
	if t, _ := s.tables.find(func(t *table) bool { return t.hasKey(key) }); t != nil {
		return t, nil
	}
	return nil, errBadKey
}

// hasKey reports, in constant time, whether a key is the table's invitation key. It needs no mutex.
func (t *table) hasKey(key string) bool {
	return key != "" && subtle.ConstantTimeCompare([]byte(t.key), []byte(key)) == 1
}

// checkAdmission returns a refusal unless a Hello has the invitation key of a table, or else the server's password.
func (s *Server) checkAdmission(hello wire.Hello) error {
	if hello.Key == "" {
		return s.config.checkPassword(hello.Password)
	}
	_, err := s.invitedTable(hello.Key)
	return err
}

// SetWebURL gives the server the address of its web page. From then on it tells each client that it seats what is
// needed for a link to the table.
func (s *Server) SetWebURL(url string) { s.webURL.Store(&url) }

// SaveWebConfig saves, in the state of every table, how the server serves the web.
func (s *Server) SaveWebConfig(config netaddr.WebConfig) {
	for _, t := range s.tables.all() {
		t.update(func() { t.file.change().Web = config })
	}
}

// invitationFor returns what a client at the table needs for a link to it, or nil if the server has no web page.
func (t *table) invitationFor(c *client) *wire.Invitation {
	url := t.server.webURL.Load()
	if url == nil {
		return nil
	}
	invitation := &wire.Invitation{Key: t.key}
	// A page on the loopback is of no use to another machine.
	if page := (netaddr.Link{URL: *url}); c.origin.isLocal() || !page.IsLoopback() {
		invitation.URL = *url
	}
	return invitation
}
