package duelscript

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// MaxSize is the maximum size of a script, in bytes.
const MaxSize = 4 << 20

// maxTurnLimit is the highest turn limit that a script may set.
const maxTurnLimit = 1_000_000

// Read parses a script in any encoding that [fsutil.DecodeText] accepts. Errors and reports refer to the script by
// the name in file. Any error is an [*Error].
func Read(file string, r io.Reader) (*Script, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, &Error{File: file, Err: err}
	}
	if len(data) > MaxSize {
		return nil, &Error{File: file, Err: fmt.Errorf("a script may be at most %d MiB", MaxSize>>20)}
	}

	p := parser{rules: rulesets.Classic}
	for i, text := range strings.Split(fsutil.DecodeText(data), "\n") {
		withoutComment, _, _ := strings.Cut(text, "#")
		if err := p.parseLine(i+1, withoutComment); err != nil {
			return nil, &Error{File: file, Line: i + 1, Err: err}
		}
	}
	if p.seats == nil {
		return nil, &Error{File: file, Err: errors.New(`there is no "wizards" line`)}
	}
	return &Script{file: file, seats: p.seats, rules: p.rules, limit: p.limit, lines: p.lines}, nil
}

// A parser collects the fields of a Script, line by line.
type parser struct {
	// seats is nil until the wizards line has been parsed.
	seats        nameTable
	rules        *rulesets.Ruleset
	hasRulesLine bool
	limit        int
	lines        []line
}

// parseLine parses one line, from which any comment has been removed.
func (p *parser) parseLine(number int, text string) error {
	words := strings.Fields(text)
	if len(words) == 0 {
		return nil
	}
	keyword, args := strings.ToLower(words[0]), words[1:]
	switch {
	case keyword == "wizards":
		return p.parseWizardsLine(args)
	case p.seats == nil && strings.HasPrefix(keyword, "{"):
		return errors.New(`this is JSON, not a script; "spellcast replay" opens the record of a duel`)
	case p.seats == nil:
		return errors.New(`a script begins with a line such as "wizards Ann Bob"`)
	case (keyword == "teams" || keyword == "limit" || keyword == "rules") && len(p.lines) > 0:
		return fmt.Errorf("%q belongs straight after the wizards line", keyword)
	case keyword == "teams":
		return p.parseTeamsLine(args)
	case keyword == "limit":
		return p.parseLimitLine(args)
	case keyword == "rules":
		return p.parseRulesLine(args)
	case keyword == "expect":
		return p.parseExpectLine(number, args)
	default:
		return p.parseGestureLine(number, text)
	}
}

// parseWizardsLine parses the names in a line such as "wizards Ann Bob".
func (p *parser) parseWizardsLine(words []string) error {
	if p.seats != nil {
		return errors.New("the wizards are already named")
	}
	if len(words) < 2 || len(words) > duel.MaxWizards {
		return fmt.Errorf("a duel needs 2 to %d wizards, not %d", duel.MaxWizards, len(words))
	}
	for _, word := range words {
		name, err := safetext.Name(word)
		if err != nil {
			return err
		}
		if reservedName.MatchString(name) {
			return fmt.Errorf("%q cannot be a name, since the notation uses it or a sign in it", name)
		}
		if p.seats.hasWizard(name) {
			return fmt.Errorf("two wizards are named %s", name)
		}
		p.seats = append(p.seats, duel.Seat{Name: name})
	}
	return nil
}

// parseTeamsLine parses the teams in a line such as "teams Ann+Bob Cy+Di".
// A team's number is the ID of its first wizard in seat order.
func (p *parser) parseTeamsLine(teams []string) error {
	if len(teams) == 0 {
		return errors.New(`teams are written as "teams Ann+Bob Cy+Di"`)
	}
	for _, team := range teams {
		members, err := p.seats.parseTeam(team)
		if err != nil {
			return err
		}
		if len(members) == len(p.seats) {
			return errors.New("every wizard is on the same team")
		}
		for _, id := range members {
			seat := &p.seats[id-1]
			if seat.Team != 0 {
				return fmt.Errorf("%s is put on a team twice", seat.Name)
			}
			seat.Team = int(members[0])
		}
	}
	return nil
}

// parseRulesLine parses the words in a line such as "rules warlocks parafc".
func (p *parser) parseRulesLine(words []string) (err error) {
	if p.hasRulesLine {
		return errors.New(`the rules are already given: write them all on one line, as in "rules warlocks hp=20"`)
	}
	p.hasRulesLine = true
	if len(words) == 0 {
		return errors.New(`rules are written as "rules warlocks parafc" or "rules classic hp=20"`)
	}
	p.rules, err = rulesets.Parse(duel.Rules(strings.Join(words, " ")))
	return err
}

// parseLimitLine parses the number in a line such as "limit 30".
func (p *parser) parseLimitLine(words []string) error {
	limit, err := strconv.Atoi(strings.Join(words, " "))
	if err != nil || limit < 1 || limit > maxTurnLimit {
		return fmt.Errorf("the limit must be a number of turns from 1 to %d", maxTurnLimit)
	}
	p.limit = limit
	return nil
}

// parseExpectLine parses the expectations in a line such as "expect Ann.hp=15 winner=none".
func (p *parser) parseExpectLine(number int, words []string) error {
	if len(words) == 0 {
		return errors.New(`an expectation is written as "expect Ann.hp=15"`)
	}
	expectations := make([]expectation, len(words))
	for i, word := range words {
		e, err := parseExpectation(p.seats, word)
		if err != nil {
			return fmt.Errorf("%.60s: %w", word, err)
		}
		expectations[i] = e
	}
	p.lines = append(p.lines, line{number: number, expectations: expectations})
	return nil
}

// parseGestureLine parses a line such as "SD L@Bob | P-".
func (p *parser) parseGestureLine(number int, text string) error {
	set, err := parseSet(p.seats, p.rules, text)
	if err != nil {
		return err
	}
	p.lines = append(p.lines, line{number: number, set: set})
	return nil
}
