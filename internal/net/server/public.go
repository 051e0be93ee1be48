package server

import (
	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// Tables returns the descriptions of the tables that the server would list to a client who has its password.
func (s *Server) Tables() []duel.Table {
	listed, _ := s.listTables(wire.List{Password: s.config.Password}) // Only a wrong password or key is refused.
	return listed.Tables
}

// DefaultRules returns the rules of the tables that the server makes by itself.
func (s *Server) DefaultRules() duel.Rules { return s.config.DefaultTerms.Rules }

// HasPassword reports whether it takes a password to join any of the server's tables, and to list them.
func (s *Server) HasPassword() bool { return s.config.Password != "" }
