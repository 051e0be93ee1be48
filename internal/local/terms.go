package local

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
)

// Places returns that many seats, with those bots in the last ones. Seats past the end of teams fight alone.
func Places(seats int, bots []string, teams []int) ([]duel.Place, error) {
	switch {
	case seats < 2 || seats > duel.MaxWizards:
		return nil, fmt.Errorf("a table has 2 to %d seats, not %d", duel.MaxWizards, seats)
	case len(teams) > seats:
		return nil, fmt.Errorf("there are teams for %d seats, but only %d seats", len(teams), seats)
	}
	places := make([]duel.Place, seats)
	for i, team := range teams {
		places[i].Team = team
	}
	for i, text := range bots[:min(len(bots), seats)] {
		entry, err := external.ParseBot(text, "")
		if err == nil {
			err = entry.Check()
		}
		if err != nil {
			return nil, err
		}
		if entry.Level != bot.ProgramLevel {
			text = entry.Level
		}
		places[max(0, seats-len(bots))+i].Bot = text
	}
	return places, nil
}
