package server

import (
	"maps"
	"slices"
	"sync"

	"spellcast/internal/net/wire"
)

// maxRevokedTokens is the most tokens for which a registry remembers why they no longer have a seat.
const maxRevokedTokens = 10000

// A registry finds a server's tables by number or by token. Its methods are safe for concurrent use.
type registry struct {
	mu     sync.Mutex
	byID   map[int]*table
	lastID int
	// byToken is keyed by the digest of a seat's token. The table is nil if it could not be restored.
	byToken map[digest]*table
	// revoked holds what to tell the holder of a token whose seat a host has taken away. revokedOrder lists its keys,
	// oldest first.
	revoked      map[digest]wire.Refused
	revokedOrder []digest
}

func newRegistry() *registry {
	return &registry{byID: map[int]*table{}, byToken: map[digest]*table{}, revoked: map[digest]wire.Refused{}}
}

// add registers a table. A restored table keeps its number if that is free, and any other table gets the next number.
func (r *registry) add(t *table) {
	r.mu.Lock()
	defer r.mu.Unlock()
	id := t.id
	if id == 0 || r.byID[id] != nil {
		id = r.lastID + 1
	}
	t.setID(id)
	r.byID[id] = t
	r.lastID = max(r.lastID, id)
}

func (r *registry) remove(t *table) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.byID, t.id)
}

// get returns the table with a number, or nil.
func (r *registry) get(id int) *table {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byID[id]
}

func (r *registry) count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.byID)
}

// all returns the tables, oldest first.
func (r *registry) all() []*table {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(maps.Values(r.byID), func(a, b *table) int { return a.id - b.id })
}

// find returns the oldest and the newest of the tables that match, or nil twice if none does.
func (r *registry) find(matches func(*table) bool) (oldest, newest *table) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.byID {
		if !matches(t) {
			continue
		}
		if oldest == nil || t.id < oldest.id {
			oldest = t
		}
		if newest == nil || t.id > newest.id {
			newest = t
		}
	}
	return oldest, newest
}

// lookUpToken returns the table at which a token has a seat, and reports whether the token is known.
// The table is nil for a known token whose table could not be restored.
func (r *registry) lookUpToken(token string) (t *table, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t, known = r.byToken[digestOf(token)]
	return t, known
}

// replaceToken forgets one token, and makes another lead to a table. Either digest may be empty.
func (r *registry) replaceToken(t *table, removed, added digest) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.byToken, removed)
	if added != "" {
		r.byToken[added] = t
	}
}

// revokeToken remembers why a token no longer has a seat. The digest may be empty.
func (r *registry) revokeToken(token digest, why wire.Refused) {
	if token == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.revoked[token]; !known {
		r.revokedOrder = append(r.revokedOrder, token)
	}
	r.revoked[token] = why
	if len(r.revokedOrder) > maxRevokedTokens {
		delete(r.revoked, r.revokedOrder[0])
		r.revokedOrder = r.revokedOrder[1:]
	}
}

// lookUpRevoked returns why a token no longer has a seat. It reports false if the token has not been revoked, or has
// been given a seat at another table since.
func (r *registry) lookUpRevoked(token string) (why wire.Refused, isRevoked bool) {
	key := digestOf(token)
	r.mu.Lock()
	defer r.mu.Unlock()
	why, isRevoked = r.revoked[key]
	return why, isRevoked && r.byToken[key] == nil
}
