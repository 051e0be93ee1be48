package campaign

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
)

// A Challenge is an optional duel against a stop's opponent, with the stop's spells and a twist.
type Challenge struct {
	Title       string `toml:"title"`
	Description string `toml:"description"`
	// HP is the hit points with which every wizard starts, or 0 for the usual number.
	HP int `toml:"hp"`
	// Allies and Enemies hold the IDs of the bots who join the player's side and the opponent's.
	Allies  []string `toml:"allies"`
	Enemies []string `toml:"enemies"`
	// Opening holds lines of gestures, as in a script, with a cell for each seat of [Stop.ChallengeTerms]. They are
	// played before the player's first turn.
	Opening string `toml:"opening"`
}

// The teams of a challenge that has more than two wizards.
const playersTeam, opponentsTeam = 1, 2

// ChallengeTerms returns the terms of the stop's challenge, in which the player has the first seat and the opponent
// the second.
func (s *Stop) ChallengeTerms() duel.Terms {
	options := s.rulesOptions()
	options.HP = s.Challenge.HP
	terms := s.Terms()
	terms.Rules = options.Name()
	if len(s.Challenge.Allies)+len(s.Challenge.Enemies) == 0 {
		return terms
	}
	terms.Seats[0].Team = playersTeam
	terms.Seats[1].Team = opponentsTeam
	for _, id := range s.Challenge.Enemies {
		terms.Seats = append(terms.Seats, duel.Place{Bot: id, Team: opponentsTeam})
	}
	for _, id := range s.Challenge.Allies { // The last seats have the lanes that are next to the player's.
		terms.Seats = append(terms.Seats, duel.Place{Bot: id, Team: playersTeam})
	}
	return terms
}

// ChallengeOpening returns the sets of gestures with which the stop's challenge begins, as the record of an unfinished
// duel. It returns nil if the challenge begins like any other duel.
func (s *Stop) ChallengeOpening() (*record.Record, error) {
	if s.Challenge.Opening == "" {
		return nil, nil
	}
	terms := s.ChallengeTerms()
	var names []string
	teams := map[int][]string{}
	for i, seat := range terms.Seats {
		name := fmt.Sprint("Seat", i+1)
		names = append(names, name)
		teams[seat.Team] = append(teams[seat.Team], name)
	}
	text := fmt.Sprintf("wizards %s\nrules classic %s\n", strings.Join(names, " "), terms.Rules)
	if len(names) > 2 {
		own, other := strings.Join(teams[playersTeam], "+"), strings.Join(teams[opponentsTeam], "+")
		text += fmt.Sprintf("teams %s %s\n", own, other)
	}
	text += s.Challenge.Opening
	script, err := duelscript.Read("the opening of "+s.Challenge.Title, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	const seed = 0 // An opening rolls no dice.
	return script.Record(seed)
}
