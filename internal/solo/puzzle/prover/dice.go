package prover

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// dice implements [rules.Dice] with the rolls that the search wants to try.
type dice struct {
	// forced holds the roll for each confused wizard, by his ID.
	forced [3]forcing
	// victims holds the rolls for confused monsters, in order. Its first used elements have been asked for.
	victims []victimRoll
	used    int
}

// A victimRoll is one roll for a confused monster: an index into its legal victims.
type victimRoll struct {
	index int
	legal []duel.ID
}

// Gesture implements [rules.Dice].
func (d *dice) Gesture(wizard duel.ID, _ duel.Hand, _ duel.Gesture) (duel.Hand, duel.Gesture) {
	return d.forced[wizard].hand, d.forced[wizard].gesture
}

// Victim implements [rules.Dice].
func (d *dice) Victim(_ duel.ID, legal []duel.ID, _ duel.ID) duel.ID {
	if d.used == len(d.victims) {
		d.victims = append(d.victims, victimRoll{legal: legal})
	}
	d.used++
	return legal[d.victims[d.used-1].index]
}

// nextVictims moves on to the next combination of rolls for monsters. After the last combination it forgets the rolls,
// and reports false.
func (d *dice) nextVictims() bool {
	d.used = 0
	for len(d.victims) > 0 {
		last := &d.victims[len(d.victims)-1]
		last.index++
		if last.index < len(last.legal) {
			return true
		}
		d.victims = d.victims[:len(d.victims)-1]
	}
	return false
}

// pushEachRoll pushes a copy of the game and calls play on it, once for each combination of the rolls for confused
// monsters that play causes.
func (p *Prover) pushEachRoll(game *rules.Game, play func(*rules.Game)) {
	for more := true; more; more = p.dice.nextVictims() {
		play(p.games.push(game))
	}
}

// A gameStack holds the search's copies of games, and reuses their memory. Lowering size pops games.
type gameStack struct {
	games []*rules.Game
	size  int
}

// push returns a copy of a game, on top of the stack.
func (s *gameStack) push(game *rules.Game) *rules.Game {
	if s.size == len(s.games) {
		s.games = append(s.games, &rules.Game{})
	}
	top := s.games[s.size]
	s.size++
	top.CopyFrom(game)
	return top
}

// since returns the games that have been pushed since the stack had some size.
func (s *gameStack) since(size int) []*rules.Game { return s.games[size:s.size] }
