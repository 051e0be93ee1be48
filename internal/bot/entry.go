package bot

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"spellcast/internal/plain"
	"spellcast/internal/program"
)

// An Entry is a kind of bot: one of the built-in levels, or somebody's program.
type Entry struct {
	// Name is that of its wizard.
	Name string
	// Level is what a table shows of it: the id of a level, or ProgramLevel.
	Level string
	// About describes a level to a player.
	About string
	// New returns a player for one duel.
	New func(Terms) Bot

	// command is nil for a level.
	command *program.Command
}

// ProgramLevel stands for a program, whose command is nobody else's business.
const ProgramLevel = "program"

// The levels.
var (
	Apprentice = Entry{Name: "Apprentice", Level: "apprentice", About: "Knows a few spells, and slips up.", New: newApprentice}
	Adept      = Entry{Name: "Adept", Level: "adept", About: "Knows them all, and looks ahead.", New: newAdept}
	Archmage   = Entry{Name: "Archmage", Level: "archmage", About: "Looks far ahead, and bluffs.", New: newArchmage}
	Random     = Entry{Name: "Random", Level: "random", New: newRandom}
	Greedy     = Entry{Name: "Greedy", Level: "greedy", New: newGreedy}
)

// Levels lists those that are meant for people to play, the weakest first.
var Levels = []Entry{Apprentice, Adept, Archmage}

var builtIn = []Entry{Apprentice, Adept, Archmage, Random, Greedy}

// BuiltIn lists the ids of all the levels.
func BuiltIn() (ids []string) {
	for _, level := range builtIn {
		ids = append(ids, level.Level)
	}
	return ids
}

// maxPositions keeps a search's tree to under a gigabyte.
const maxPositions = 200_000

// ParseLevel returns the level with that id, in any letter case. "archmage:N" looks at exactly N positions for each move, whatever the time.
func ParseLevel(text string) (Entry, error) {
	id, count, fixed := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	if fixed && id == Archmage.Level {
		positions, err := strconv.Atoi(count)
		if err != nil || positions < 1 || positions > maxPositions {
			return Entry{}, fmt.Errorf("in %.40q, the number of positions must be from 1 to %d", text, maxPositions)
		}
		return Entry{Name: fmt.Sprint(Archmage.Name, " ", positions), Level: fmt.Sprint(id, ":", positions), New: func(t Terms) Bot {
			return newSearcher(t, positions, 0)
		}}, nil
	}
	for _, level := range builtIn {
		if id == level.Level && !fixed {
			return level, nil
		}
	}
	return Entry{}, fmt.Errorf("there is no bot level %.40q, only %s", text, strings.Join(BuiltIn(), ", "))
}

// Parse reads a level, or NAME=COMMAND for a program that runs in that folder. The text must never come from the network.
func Parse(text, folder string) (Entry, error) {
	if name, command, ok := strings.Cut(text, "="); ok {
		return Program(name, command, folder)
	}
	entry, err := ParseLevel(text)
	if err != nil {
		err = fmt.Errorf("%w; a program is written as NAME=COMMAND", err)
	}
	return entry, err
}

// Program returns the entry of a command. An empty folder is the current one.
func Program(name, command, folder string) (Entry, error) {
	name, err := plain.Name(name)
	if err != nil {
		return Entry{}, fmt.Errorf("for the command %.80q, %w", command, err)
	}
	parsed, err := program.Parse(command, folder)
	return Entry{Name: name, Level: ProgramLevel, command: &parsed, New: func(t Terms) Bot {
		return &program.Program{Command: parsed, MoveTime: cmp.Or(t.MoveTime, usualMoveTime), Stderr: t.Stderr}
	}}, err
}

// Check says why a program cannot be run, if it cannot.
func (e Entry) Check() error {
	if e.command == nil {
		return nil
	}
	_, err := e.command.Find()
	return err
}
