// Package lineup works out which figures and which stage a duel has, from the seats of its table or of its record.
// A person has the figure that he has picked, and a built-in bot has its own.
package lineup

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
	"spellcast/ui/internal/gameui"
)

// OfTable returns the lineup of a table that a server has described.
func OfTable(table duel.Table) gameui.Lineup { return Of(record.SeatsAt(table)) }

// OfPlaces returns the lineup that a new table would have, if one wizard's player has picked a figure.
func OfPlaces(places []duel.Place, player duel.ID, figure string) gameui.Lineup {
	seats := make([]record.Seat, len(places))
	for i, place := range places {
		seats[i].Place = place
		if duel.ID(i+1) == player {
			seats[i].Figure = figure
		}
	}
	return Of(seats)
}

// Of returns the lineup of the wizards in some seats.
func Of(seats []record.Seat) gameui.Lineup {
	lineup := gameui.Lineup{Stage: stageOf(seats)}
	for _, seat := range seats {
		lineup.Figures = append(lineup.Figures, cmp.Or(seat.Figure, builtInBot(seat).Figure))
	}
	return lineup
}

// builtInBot returns the built-in bot that plays a seat, or else the zero Spec.
func builtInBot(seat record.Seat) bot.Spec {
	if seat.Bot == "" {
		return bot.Spec{}
	}
	spec, _ := bot.ParseLevel(seat.Bot) // A program, or a level of a later version, has no figure or stage.
	return spec
}

// stageOf returns the stage that all the opponents of the first person share, as a single opponent does, or else "".
func stageOf(seats []record.Seat) string {
	player := max(0, slices.IndexFunc(seats, func(seat record.Seat) bool { return seat.Bot == "" }))
	var stages []string
	for i, seat := range seats {
		if i != player && (seat.Team == 0 || seat.Team != seats[player].Team) {
			stages = append(stages, builtInBot(seat).Stage)
		}
	}
	if len(slices.Compact(stages)) != 1 {
		return ""
	}
	return stages[0]
}
