package search

import (
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A Character makes a search play as a person would: it has favourite spells, and it overlooks things.
// temperament.go applies the favourites, and this file applies the oversights.
type Character struct {
	// Favourites holds how keen the searcher is on each of his favourite spells. A keenness of 1 is a clear liking.
	Favourites map[duel.Spell]float64
	// Unknown holds the spells that the searcher does not think of casting.
	Unknown    spells.Set
	Oversights Oversights
}

// Oversights holds the probability of each way in which a searcher fails to notice something. He then searches the
// position as he believes it to be, so his move has a purpose even when it is a mistake.
type Oversights struct {
	// Hand is how often he watches only one of an enemy's hands.
	Hand float64
	// LongSpells is how often he remembers only an enemy's latest gestures, and so does not recognise a long spell.
	LongSpells float64
	// Monsters is how often he forgets an enemy's monster.
	Monsters float64
	// TunnelVision is how often he watches no hands at all while a favourite spell of his own is nearly done.
	TunnelVision float64
	// SpareHand is how often he plans with one hand, and gives the other only the shortest spells.
	SpareHand float64
}

const (
	// oversightTurns is how many turns an oversight lasts. A shorter one would seldom hide a whole spell.
	oversightTurns = 4
	// shortMemory is how many of an enemy's gestures a searcher remembers while he overlooks long spells.
	shortMemory = 1
	// nearlyDoneGestures is the most gestures that a spell still needs when it is nearly done.
	nearlyDoneGestures = 2
)

// attentionTo returns the random numbers that settle what is overlooked about a being. They stay the same for
// oversightTurns turns at a time.
func attentionTo(being duel.ID, view *duel.View, seed uint64) *rand.Rand {
	const stream = 0x0ce4 << 48 // This is arbitrary, but differs from the streams of the search.
	period := (uint64(view.Now().Turn) + seed%oversightTurns) / oversightTurns
	return rand.New(rand.NewPCG(seed, stream+period<<24+uint64(being)))
}

// neglectsSpareHand reports whether the character plans with only one hand in the current turn.
func (c *Character) neglectsSpareHand(view *duel.View, seed uint64) bool {
	return attentionTo(view.You, view, seed).Float64() < c.Oversights.SpareHand
}

// perceive returns a view that is at the start of its set of gestures, less what the character overlooks in it.
// The result shares memory with the view.
func (c *Character) perceive(view *duel.View, seed uint64) *duel.View {
	isAbsorbed := c.hasFavouriteNearlyDone(view)

	perceived := *view
	perceived.Beings = slices.Clone(view.Beings)
	for _, id := range spells.Enemies(spells.RosterOf(view), view.You) {
		enemy := perceived.Being(id)
		rng := attentionTo(id, view, seed)
		switch {
		case HasHabit(enemy, duel.Palm):
			// Nobody can overlook a Shield in every turn.
		case enemy.Kind == duel.Wizard:
			enemy.Moves = c.Oversights.noticedMoves(enemy.Moves, isAbsorbed, rng)
		case rng.Float64() < c.Oversights.Monsters:
			enemy.State = duel.Gone
		}
	}
	return &perceived
}

// hasFavouriteNearlyDone reports whether one of the viewer's hands is more than half way through a favourite spell,
// and has few gestures left to make.
func (c *Character) hasFavouriteNearlyDone(view *duel.View) bool {
	own := rulesets.HandState(view, view.You)
	return slices.ContainsFunc(slices.Concat(own.Prospects(duel.Left), own.Prospects(duel.Right)),
		func(p hands.Prospect) bool {
			needed := len(p.Needs())
			return c.Favourites[p.Spell] > 0 && needed <= nearlyDoneGestures && p.Made > needed
		})
}

// noticedMoves returns a copy of an enemy's moves, in which each gesture that is overlooked has become no gesture.
func (o Oversights) noticedMoves(moves []duel.Move, isAbsorbed bool, rng *rand.Rand) []duel.Move {
	overlooksHand := rng.Float64() < o.Hand
	overlookedHand := duel.Left + duel.Hand(rng.IntN(2))
	remembered := len(moves)
	if rng.Float64() < o.LongSpells {
		remembered = shortMemory
	}
	if rng.Float64() < o.TunnelVision && isAbsorbed {
		remembered = 0
	}

	noticed := slices.Clone(moves)
	for i := range noticed {
		gestures := &noticed[i].Gestures
		switch {
		case i < len(noticed)-remembered:
			*gestures = duel.Gestures{}
		case overlooksHand && !hands.IsUnseen(*gestures):
			*gestures = gestures.With(overlookedHand, duel.Nothing)
		}
	}
	return noticed
}
