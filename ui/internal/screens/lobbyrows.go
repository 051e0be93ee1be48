package screens

import (
	"spellcast/duel"
)

// A lobbyRow is one table in the lobby's list.
type lobbyRow struct {
	table duel.Table
	// isGone is true if the server has stopped listing the table.
	isGone bool
}

// updateLobbyRows brings the rows up to date with a server's tables, without moving any of the first pinned rows,
// so that a click cannot land on another table than it was aimed at. A pinned row stays even if its table has gone.
// New tables come last.
func updateLobbyRows(rows []lobbyRow, tables []duel.Table, pinned int) []lobbyRow {
	unplaced := map[int]duel.Table{}
	for _, table := range tables {
		unplaced[table.ID] = table
	}
	var updated []lobbyRow
	for i, row := range rows {
		table, isListed := unplaced[row.table.ID]
		delete(unplaced, row.table.ID)
		if isListed {
			updated = append(updated, lobbyRow{table: table})
		} else if i < pinned {
			updated = append(updated, lobbyRow{table: row.table, isGone: true})
		}
	}
	for _, table := range tables {
		if _, isNew := unplaced[table.ID]; isNew {
			updated = append(updated, lobbyRow{table: table})
			delete(unplaced, table.ID)
		}
	}
	return updated
}
