package bot

import (
	"fmt"
	"strconv"
	"strings"
)

// An Spec is a kind of bot: one of the built-in levels, or somebody's program.
type Spec struct {
	// Name is that of its wizard.
	Name string
	// Level is what a table shows of it: the id of a level, or ProgramLevel.
	Level string
	// Description describes a level to a player.
	Description string
	// New returns a player for one duel.
	New func(Options) Bot
	// FindProgram looks for the bot's executable, and says why it cannot be run. It is nil for a built-in level.
	FindProgram func() error
}

// Check says why the bot cannot be started, or returns nil if it can.
func (e Spec) Check() error {
	if e.FindProgram == nil {
		return nil
	}
	return e.FindProgram()
}

// ProgramLevel stands for a program, whose command is nobody else's business.
const ProgramLevel = "program"

// The levels.
var (
	Apprentice = Spec{Name: "Apprentice", Level: "apprentice", Description: "Knows a few spells, and slips up.", New: newApprentice}
	Adept      = Spec{Name: "Adept", Level: "adept", Description: "Knows them all, and looks ahead.", New: newAdept}
	Archmage   = Spec{Name: "Archmage", Level: "archmage", Description: "Looks far ahead, and bluffs.", New: newArchmage}
	Random     = Spec{Name: "Random", Level: "random", New: newRandom}
	Greedy     = Spec{Name: "Greedy", Level: "greedy", New: newGreedy}
)

// Levels lists those that are meant for people to play, the weakest first.
var Levels = []Spec{Apprentice, Adept, Archmage}

var builtIn = []Spec{Apprentice, Adept, Archmage, Random, Greedy}

// BuiltInIDs lists the ids of all the levels.
func BuiltInIDs() (ids []string) {
	for _, level := range builtIn {
		ids = append(ids, level.Level)
	}
	return ids
}

// maxPositions keeps a search's tree to under a gigabyte.
const maxPositions = 200_000

// ParseLevel returns the level with that id, in any letter case. "archmage:N" looks at exactly N positions for each move, whatever the time.
func ParseLevel(text string) (Spec, error) {
	id, count, fixed := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	if fixed && id == Archmage.Level {
		positions, err := strconv.Atoi(count)
		if err != nil || positions < 1 || positions > maxPositions {
			return Spec{}, fmt.Errorf("in %.40q, the number of positions must be from 1 to %d", text, maxPositions)
		}
		return Spec{Name: fmt.Sprint(Archmage.Name, " ", positions), Level: fmt.Sprint(id, ":", positions), New: func(t Options) Bot {
			return newSearcher(t, positions, 0)
		}}, nil
	}
	for _, level := range builtIn {
		if id == level.Level && !fixed {
			return level, nil
		}
	}
	return Spec{}, fmt.Errorf("there is no bot level %.40q, only %s", text, strings.Join(BuiltInIDs(), ", "))
}
