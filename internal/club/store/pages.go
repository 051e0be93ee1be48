package store

// This file holds the queries that only the public pages need.

// PlayedDuelIDsOf returns the IDs of all the duels that a member has played to their end, in order.
func (q Queries) PlayedDuelIDsOf(member MemberID) ([]int, error) {
	return queryAll(q, oneColumn[int], `
		SELECT id FROM duels WHERE first = ?1 AND state = 'played' UNION ALL
		SELECT id FROM duels WHERE second = ?1 AND state = 'played' ORDER BY id`, member)
}
