package local

// This file says whom an unfinished duel is against, and how far it has come.

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/safetext"
)

// Progress says whom an unfinished duel is against, and how far it has come.
type Progress struct {
	// Opponents names the player's opponents, as in "the Jester". It is empty if they are not known.
	Opponents string
	// Turn is the latest turn that this machine knows of. It is 0 if none is known, or if the duel is over.
	Turn int
}

// ProgressOf returns what this machine's files say of a ticket's duel. It asks no server.
func (m *Machine) ProgressOf(ticket Ticket) Progress {
	if ticket.TableName != "" {
		return m.progressOfOwnTable(ticket)
	}
	draft, err := record.Read(m.draftPath(ticket.ID))
	if err != nil { // There is no draft until a turn has ended.
		return Progress{Opponents: safetext.Line(ticket.Opponents), Turn: ticket.SeatedInTurn}
	}
	progress := Progress{Opponents: nameOpponents(draft.Header.Setup().Seats, ticket.Name)}
	for _, entry := range draft.Entries {
		switch event := entry.Event.(type) {
		case duel.TurnBegan:
			progress.Turn = event.Turn
		case duel.Ended:
			progress.Turn = 0
		}
	}
	return progress
}

// progressOfOwnTable is ProgressOf for a table on this machine. It reads little of the table's record.
func (m *Machine) progressOfOwnTable(ticket Ticket) Progress {
	state, err := server.TableStore(m.Home).Read(ticket.TableName)
	if err != nil || len(state.Seats) != len(state.Terms.Seats) {
		return Progress{}
	}
	var seats []duel.Seat
	for i, place := range state.Terms.Seats {
		name := safetext.Truncate(state.Seats[i].Name, safetext.MaxNameLength)
		seats = append(seats, duel.Seat{Name: name, Team: place.Team})
	}
	progress := Progress{Opponents: nameOpponents(seats, ticket.Name)}
	recorded, err := record.ReadProgress(server.RecordPath(m.Home, ticket.TableName), len(seats))
	if err == nil && !recorded.Over {
		progress.Turn = recorded.Turn
	}
	return progress
}

// nameOpponentsAt is nameOpponents for the seats of a table that a server has described.
func nameOpponentsAt(table duel.Table, player string) string {
	var seats []duel.Seat
	for _, sitter := range table.Seats {
		seats = append(seats, duel.Seat{Name: sitter.Name, Team: sitter.Team})
	}
	return nameOpponents(seats, player)
}

// nameOpponents names the wizards who are not on the named player's side, as in "the Jester and 2 others". It returns
// "" if there are none, or if the player has no seat.
func nameOpponents(seats []duel.Seat, player string) string {
	own := slices.IndexFunc(seats, func(seat duel.Seat) bool { return safetext.SameName(seat.Name, player) })
	if own < 0 {
		return ""
	}
	var names []string
	for i, seat := range seats {
		isAlly := i == own || seat.Team != 0 && seat.Team == seats[own].Team
		if !isAlly && seat.Name != "" {
			names = append(names, withArticle(seat.Name))
		}
	}
	switch len(names) {
	case 0:
		return ""
	case 1:
		return names[0]
	case 2:
		return names[0] + " and " + names[1]
	default:
		return fmt.Sprintf("%s and %d others", names[0], len(names)-1)
	}
}

// withArticle puts "the" before a name that is the title of a built-in character, such as "Jester".
func withArticle(name string) string {
	if slices.ContainsFunc(bot.All(), func(spec bot.Spec) bool { return spec.Name == name && spec.Description != "" }) {
		return "the " + name
	}
	return name
}
