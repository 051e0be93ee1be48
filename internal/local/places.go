package local

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
)

// LayOutSeats lays out a table of that many seats. Each bot, which is a level or NAME=COMMAND, takes one of the last
// seats; bots for which there is no seat are ignored. Teams gives the team of each seat in order, and the seats past
// its end fight alone.
func LayOutSeats(seats int, bots []string, teams []int) ([]duel.Place, error) {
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
	if len(bots) > seats {
		bots = bots[:seats]
	}
	firstBot := seats - len(bots)
	for i, text := range bots {
		canonical, err := canonicalBot(text)
		if err != nil {
			return nil, err
		}
		places[firstBot+i].Bot = canonical
	}
	return places, nil
}

// canonicalBot checks that the bot which text names can be run. It returns a level in its standard spelling, and a
// program's NAME=COMMAND unchanged.
func canonicalBot(text string) (string, error) {
	spec, err := external.ParseBot(text, "")
	if err != nil {
		return "", err
	}
	if err := spec.Check(); err != nil {
		return "", err
	}
	if spec.Level == bot.ProgramLevel {
		return text, nil
	}
	return spec.Level, nil
}
