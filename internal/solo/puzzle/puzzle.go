// Package puzzle holds the puzzles: positions in which the player must force a win, or survive, within a few turns.
// Each built-in puzzle is a duel script with notes in its comments. docs/puzzles.md describes them.
package puzzle

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// MaxTurns is the most turns that a puzzle's goal takes.
const MaxTurns = 3

// A Goal is what a puzzle asks of the player.
type Goal struct {
	// Survive says that he need only stay in the duel. Otherwise he must win it.
	Survive bool
	Turns   int
}

// String returns the goal as its note writes it, such as "win in 2" or "survive 1".
func (g Goal) String() string {
	if g.Survive {
		return "survive " + strconv.Itoa(g.Turns)
	}
	return "win in " + strconv.Itoa(g.Turns)
}

// Title returns the goal as the player reads it, such as "Win in two turns".
func (g Goal) Title() string {
	span := [...]string{1: "one turn", 2: "two turns", 3: "three turns"}[g.Turns]
	if g.Survive {
		return "Survive " + span
	}
	return "Win in " + span
}

// Goals lists every goal: the wins and then the survivals, the shortest first.
func Goals() []Goal {
	var goals []Goal
	for _, survive := range []bool{false, true} {
		for turns := 1; turns <= MaxTurns; turns++ {
			goals = append(goals, Goal{Survive: survive, Turns: turns})
		}
	}
	return goals
}

// A Position is the start of a puzzle: a duel up to the beginning of a turn, and what one wizard must do from there.
type Position struct {
	History prover.History
	Turn    int
	Player  duel.ID
	Goal    Goal
}

// Enemy returns the wizard whom the player fights.
func (p Position) Enemy() duel.ID { return p.proverGoal().Enemy() }

// proverGoal returns the position's goal in the form that the prover takes.
func (p Position) proverGoal() prover.Goal {
	return prover.Goal{Player: p.Player, Survive: p.Goal.Survive, Turns: p.Goal.Turns}
}

// Notes are what the comments of a puzzle's script say.
type Notes struct {
	Goal       Goal
	Theme      Theme
	Difficulty Difficulty
	// Player is the name of the wizard whose part the player takes.
	Player string
	// Turn is the turn at whose beginning the position stands. The script's lines from there on are the solution.
	Turn int
}

// String returns the notes as comment lines.
func (n Notes) String() string {
	return fmt.Sprintf("# goal: %v\n# theme: %v\n# difficulty: %d\n# player: %s\n# position: turn %d\n",
		n.Goal, n.Theme, n.Difficulty, n.Player, n.Turn)
}

// A Puzzle is a parsed puzzle's file. It is immutable.
type Puzzle struct {
	// ID is the file's name without its extension. A player's profile records the IDs of the puzzles that are solved.
	ID string
	Notes
	path, text string
}

// notePattern captures the key and the text in a line such as "# goal: win in 2".
var notePattern = regexp.MustCompile(`(?im)^\s*#\s*(goal|theme|difficulty|player|position)\s*:(.*)$`)

// noteKeys lists the notes that every puzzle has.
var noteKeys = []string{"goal", "theme", "difficulty", "player", "position"}

// Parse reads the notes of the puzzle in a file. It leaves the script itself to [Puzzle.Position].
func Parse(filePath string, data []byte) (*Puzzle, error) {
	p := &Puzzle{
		ID:   strings.TrimSuffix(path.Base(filePath), path.Ext(filePath)),
		path: filePath,
		text: fsutil.DecodeText(data),
	}
	missing := slices.Clone(noteKeys)
	for _, groups := range notePattern.FindAllStringSubmatch(p.text, -1) {
		key := strings.ToLower(groups[1])
		i := slices.Index(missing, key)
		if i < 0 {
			return nil, p.fault(fmt.Errorf("there are two %q notes", key))
		}
		missing = slices.Delete(missing, i, i+1)
		if err := p.setNote(key, strings.Join(strings.Fields(groups[2]), " ")); err != nil {
			return nil, p.fault(fmt.Errorf("the %q note %w", key, err))
		}
	}
	if len(missing) > 0 {
		return nil, p.fault(fmt.Errorf("there is no %q note", missing[0]))
	}
	return p, nil
}

// fault returns an error that names the puzzle's file.
func (p *Puzzle) fault(cause error) error { return &duelscript.Error{File: p.path, Err: cause} }

// setNote stores one note. Its error can follow the note's name in a sentence.
func (n *Notes) setNote(key, text string) (err error) {
	lower := strings.ToLower(text)
	switch key {
	case "goal":
		n.Goal, err = parseOneOf(Goals(), Goal.String, lower)
	case "theme":
		n.Theme, err = parseOneOf(Themes(), func(t Theme) string { return string(t) }, lower)
	case "difficulty":
		n.Difficulty, err = parseOneOf(Difficulties(), func(d Difficulty) string { return strconv.Itoa(int(d)) }, lower)
	case "player":
		n.Player = text
	default:
		number, hasPrefix := strings.CutPrefix(lower, "turn ")
		n.Turn, err = strconv.Atoi(number)
		if !hasPrefix || err != nil || n.Turn < 1 {
			return errors.New(`must be like "turn 12"`)
		}
	}
	return err
}

// parseOneOf returns the value that is written as the text. Its error lists the texts of all the values.
func parseOneOf[T Goal | Theme | Difficulty](values []T, format func(T) string, text string) (T, error) {
	var texts []string
	for _, value := range values {
		if format(value) == text {
			return value, nil
		}
		texts = append(texts, format(value))
	}
	var none T
	return none, fmt.Errorf("is %.40q, and must be one of: %s", text, strings.Join(texts, ", "))
}

// Record plays the puzzle's whole script, checks its expectations, and returns it as a record.
func (p *Puzzle) Record() (*record.Record, error) {
	script, err := duelscript.Read(p.path, strings.NewReader(p.text))
	if err != nil {
		return nil, err
	}
	return script.Record(0)
}

// Position plays the puzzle's script, and returns the position that its notes give.
func (p *Puzzle) Position() (Position, error) {
	r, err := p.Record()
	if err != nil {
		return Position{}, err
	}
	isPlayer := func(seat record.Seat) bool { return safetext.SameName(seat.Name, p.Player) }
	seat := slices.IndexFunc(r.Header.Seats, isPlayer)
	if seat < 0 {
		return Position{}, p.fault(fmt.Errorf("there is no wizard called %.40q", p.Player))
	}
	history, err := prover.HistoryOf(r, p.Turn)
	if err != nil {
		return Position{}, p.fault(err)
	}
	return Position{History: history, Turn: p.Turn, Player: duel.ID(seat + 1), Goal: p.Goal}, nil
}
