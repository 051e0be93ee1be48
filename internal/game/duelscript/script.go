// Package duelscript reads and plays duels written in the .duel notation, which
// docs/scripts.md describes.
package duelscript

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// MaxSize is the most bytes that a script may have.
const MaxSize = 4 << 20

// maxLimit is the highest turn limit that a script may set.
const maxLimit = 1_000_000

// A Script is a duel that has been read, but not yet played.
type Script struct {
	file  string
	seats []duel.Seat
	limit int
	lines []line
}

// A line is a set of gestures, or else a list of expectations.
type line struct {
	number  int
	set     *set
	expects []expectation
}

// An Error is a fault in a script, or an expectation that was not met.
type Error struct {
	File string
	// Line is 0 for a fault in the file as a whole.
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return safetext.Line(fmt.Sprintf("%s: %v", e.File, e.Err))
	}
	return safetext.Line(fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err))
}

func (e *Error) Unwrap() error { return e.Err }

// Read reads a script, in UTF-8 or, after a byte-order mark, UTF-16. The file's name is for errors.
func Read(file string, r io.Reader) (*Script, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err == nil && len(data) > MaxSize {
		err = fmt.Errorf("a script may be at most %d MiB", MaxSize>>20)
	}
	if err != nil {
		return nil, &Error{File: file, Err: err}
	}

	s := &Script{file: file}
	for i, raw := range strings.Split(fsutil.DecodeText(data), "\n") {
		raw, _, _ = strings.Cut(raw, "#")
		if err := s.readLine(i+1, raw); err != nil {
			return nil, &Error{file, i + 1, err}
		}
	}
	if s.seats == nil {
		return nil, &Error{File: file, Err: errors.New(`there is no "wizards" line`)}
	}
	return s, nil
}

func (s *Script) readLine(number int, text string) error {
	words := strings.Fields(text)
	if len(words) == 0 {
		return nil
	}
	keyword := strings.ToLower(words[0])
	switch {
	case keyword == "wizards":
		return s.readWizards(words[1:])
	case s.seats == nil && strings.HasPrefix(keyword, "{"):
		return errors.New(`this is JSON, not a script; "spellcast replay" opens the record of a duel`)
	case s.seats == nil:
		return errors.New(`a script begins with a line such as "wizards Ann Bob"`)
	case (keyword == "teams" || keyword == "limit") && len(s.lines) > 0:
		return fmt.Errorf("%q belongs straight after the wizards line", keyword)
	case keyword == "teams":
		return s.readTeams(words[1:])
	case keyword == "limit":
		return s.readLimit(words[1:])
	case keyword == "expect":
		expects, err := s.readExpectations(words[1:])
		s.lines = append(s.lines, line{number: number, expects: expects})
		return err
	default:
		set, err := s.readSet(text)
		s.lines = append(s.lines, line{number: number, set: set})
		return err
	}
}

var reservedName = regexp.MustCompile(
	`(?i)^(wizards|teams|limit|expect|winner|nobody|none|draw|release|bank|extend|element|forfeit|roll|l|r|m[0-9]+)$|[.=@|+,]`)

func (s *Script) readWizards(names []string) error {
	if s.seats != nil {
		return errors.New("the wizards are already named")
	}
	if len(names) < 2 || len(names) > duel.MaxWizards {
		return fmt.Errorf("a duel needs 2 to %d wizards, not %d", duel.MaxWizards, len(names))
	}
	for _, written := range names {
		name, err := safetext.Name(written)
		if err != nil {
			return err
		}
		if reservedName.MatchString(name) {
			return fmt.Errorf("%q cannot be a name, since the notation uses it or a sign in it", name)
		}
		if _, err := s.wizard(name); err == nil {
			return fmt.Errorf("two wizards are named %s", name)
		}
		s.seats = append(s.seats, duel.Seat{Name: name})
	}
	return nil
}

func (s *Script) readTeams(teams []string) error {
	if len(teams) == 0 {
		return errors.New(`teams are written as "teams Ann+Bob Cy+Di"`)
	}
	for _, team := range teams {
		members, err := s.wizards(team)
		if err != nil {
			return err
		}
		if len(members) == len(s.seats) {
			return errors.New("every wizard is on the same team")
		}
		for _, id := range members {
			if s.seats[id-1].Team != 0 {
				return fmt.Errorf("%s is put on a team twice", s.name(id))
			}
			s.seats[id-1].Team = int(members[0])
		}
	}
	return nil
}

func (s *Script) readLimit(words []string) error {
	limit, err := strconv.Atoi(strings.Join(words, " "))
	if err != nil || limit < 1 || limit > maxLimit {
		return fmt.Errorf("the limit must be a number of turns from 1 to %d", maxLimit)
	}
	s.limit = limit
	return nil
}

func (s *Script) wizard(name string) (duel.ID, error) {
	i := slices.IndexFunc(s.seats, func(seat duel.Seat) bool { return safetext.SameName(seat.Name, name) })
	if i < 0 {
		return duel.Nobody, fmt.Errorf("there is no wizard named %.40q", name)
	}
	return duel.ID(i + 1), nil
}

// wizards reads names joined by "+", and returns them in seat order.
func (s *Script) wizards(joined string) ([]duel.ID, error) {
	var ids []duel.ID
	for name := range strings.SplitSeq(joined, "+") {
		id, err := s.wizard(name)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return ids, nil
}

// being reads the name of a wizard or a monster, or "nobody".
func (s *Script) being(name string) (duel.ID, error) {
	var id duel.ID
	if id.UnmarshalText([]byte(name)) == nil && !id.IsWizard() {
		return id, nil
	}
	return s.wizard(name)
}

// name returns what the script calls a being.
func (s *Script) name(id duel.ID) string {
	if id.IsWizard() {
		return s.seats[id-1].Name
	}
	return id.String()
}
