package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spellcast/internal/game/spells"
)

// A Spec describes a kind of bot: a built-in level, or an external program.
type Spec struct {
	// Name is the name of the bot's wizard.
	Name string
	// Level is what a table shows of the bot: the id of a built-in level, or ProgramLevel.
	Level string
	// Description tells a player in one line how a level plays. Baselines and programs have none.
	Description string
	// Figure and Stage name the bot's puppet, and the scene of its duels. Baselines and programs have neither.
	Figure, Stage string
	// Stop is an opponent's place in the campaign, counted from 1. It is 0 for other bots.
	Stop int
	// Rating is the strength of a built-in level on the Elo scale. It is 0 for a program, and for a FixedArchmage.
	Rating int
	// Favourites holds the spells that an opponent's temperament draws it to.
	Favourites spells.Set
	// New returns a bot for one duel.
	New func(Options) Bot
	// FindProgram looks for the bot's executable, and says why it cannot be run. It is nil for a built-in level.
	FindProgram func() error
}

// Check says why the bot cannot be started, or returns nil if it can.
func (s Spec) Check() error {
	if s.FindProgram == nil {
		return nil
	}
	return s.FindProgram()
}

// ProgramLevel is the Level of every external program, so that a table never reveals the program's command.
const ProgramLevel = "program"

// The first and the last opponent of the campaign.
var (
	Apprentice = Opponents()[0]
	Archmage   = Opponents()[len(Opponents())-1]
)

// The built-in levels that are not in the campaign. Random and Greedy are baselines for measuring other bots.
var (
	Adept = Spec{
		Name:        "Adept",
		Level:       "adept",
		Description: "Knows them all, and looks ahead.",
		Figure:      "witch",
		Stage:       "library",
		Rating:      1402,
		New:         newAdept,
	}
	Random = Spec{Name: "Random", Level: "random", Rating: 100, New: newRandom}
	Greedy = Spec{Name: "Greedy", Level: "greedy", Rating: 1480, New: newGreedy}
)

// All returns every built-in level, the weakest first.
func All() []Spec {
	all := append(Opponents(), Adept, Random, Greedy)
	slices.SortStableFunc(all, func(a, b Spec) int { return cmp.Compare(a.Rating, b.Rating) })
	return all
}

// BuiltInIDs returns the ids of all the built-in levels, the weakest first.
func BuiltInIDs() []string {
	var ids []string
	for _, spec := range All() {
		ids = append(ids, spec.Level)
	}
	return ids
}

// maxPositions is the largest N in "archmage:N". It keeps a search's tree under a gigabyte.
const maxPositions = 200_000

// ParseLevel returns the built-in level with an id, in any letter case.
// It also accepts "archmage:N", which stands for [FixedArchmage] with N positions.
func ParseLevel(text string) (Spec, error) {
	id := strings.ToLower(strings.TrimSpace(text))
	if count, ok := strings.CutPrefix(id, Archmage.Level+":"); ok {
		positions, err := strconv.Atoi(count)
		if err != nil || positions < 1 || positions > maxPositions {
			return Spec{}, fmt.Errorf("in %.40q, the number of positions must be from 1 to %d", text, maxPositions)
		}
		return FixedArchmage(positions), nil
	}
	for _, spec := range All() {
		if id == spec.Level {
			return spec, nil
		}
	}
	return Spec{}, fmt.Errorf("there is no bot level %.40q, only %s", text, strings.Join(BuiltInIDs(), ", "))
}

// FixedArchmage returns an archmage that searches that many positions for each move, however long they take.
// It therefore plays the same on any machine.
func FixedArchmage(positions int) Spec {
	return Spec{
		Name:   fmt.Sprintf("%s %d", Archmage.Name, positions),
		Level:  fmt.Sprintf("%s:%d", Archmage.Level, positions),
		Figure: Archmage.Figure,
		Stage:  Archmage.Stage,
		New:    func(options Options) Bot { return newSearcher(options, positions) },
	}
}
