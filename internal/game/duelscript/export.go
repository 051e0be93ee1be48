package duelscript

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
	"spellcast/internal/sys/safetext"
)

// Export converts a record to a script. The script has every finished set of gestures with all its rolls, so that
// it gives the same duel with any seed, and it ends with an expect line for the hit points and the winner.
// Export plays the script to verify it. It fails if that does, or if [match.Replay] refuses the record.
func Export(r *record.Record) ([]byte, error) {
	e := &exporter{seats: withScriptNames(r.Header.Setup().Seats), cells: map[cellPosition]*cellDraft{}}
	m, err := match.Replay(r, func(m *match.Match, move record.Input) bool {
		e.addAppliedOrders(m)
		e.addMove(m, move)
		return true
	})
	if err != nil {
		return nil, err
	}
	e.addAppliedOrders(m)
	e.writeHeader(r.Header)
	e.writeBody(m)

	text := e.out.Bytes()
	if err := verifyScript(text); err != nil {
		return nil, fmt.Errorf("the notation cannot hold it: %w", err)
	}
	return text, nil
}

// verifyScript checks that a script parses, plays and meets its expectations.
func verifyScript(text []byte) error {
	s, err := Read("the script", bytes.NewReader(text))
	if err != nil {
		return err
	}
	_, err = s.Play(0, nil)
	return err
}

// illegalInName matches the characters that a wizard's name cannot have in a script.
var illegalInName = regexp.MustCompile(`[\s.=@|+,#]+`)

// withScriptNames returns the seats with names that the notation allows. Illegal characters become "_", and a name
// that is reserved or already taken gets a suffix such as "_2".
func withScriptNames(seats []duel.Seat) nameTable {
	const suffixLength = len("_2")
	var renamed nameTable
	for _, seat := range seats {
		base := illegalInName.ReplaceAllString(seat.Name, "_")
		name := base
		for n := 2; reservedName.MatchString(name) || renamed.hasWizard(name); n++ {
			name = fmt.Sprintf("%s_%d", safetext.Truncate(base, safetext.MaxNameLength-suffixLength), n)
		}
		seat.Name = name
		renamed = append(renamed, seat)
	}
	return renamed
}

// An exporter writes a script in two passes. First it drafts the cells from a record's moves as they are replayed,
// and then it completes and writes each set of gestures as it goes through the events.
type exporter struct {
	seats nameTable
	cells map[cellPosition]*cellDraft
	out   bytes.Buffer
}

// A cellPosition locates a cell in a script. Sets of gestures are counted from 0.
type cellPosition struct {
	set    int
	wizard duel.ID
}

// cellAt returns the draft of a cell, which it creates if there is none yet.
func (e *exporter) cellAt(set int, wizard duel.ID) *cellDraft {
	position := cellPosition{set: set, wizard: wizard}
	if e.cells[position] == nil {
		e.cells[position] = &cellDraft{}
	}
	return e.cells[position]
}

// addMove adds a move to its wizard's cell. The match must be about to play that move.
func (e *exporter) addMove(m *match.Match, move record.Input) {
	cell := e.cellAt(m.FinishedSets(), move.Wizard)
	switch move.Kind {
	case record.Forfeit:
		cell.forfeits = true
	case record.TakeBack:
		*cell = cellDraft{}
	default:
		q := m.Question(move.Wizard, move.Question)
		answer := q.Usual
		if move.Answer != nil {
			answer = *move.Answer
		}
		// The match is about to refuse an answer that is illegal, or whose question is not open.
		if q.Ask != nil && q.Ask.Check(answer) == nil {
			cell.addAnswer(e.seats, q, answer)
		}
		cell.forfeits = move.Forfeits
	}
}

// writeHeader writes the lines that come before the gestures: a comment with the title, the wizards, the rules, the
// teams and the turn limit. It leaves out those that would say nothing.
func (e *exporter) writeHeader(header record.Header) {
	if !header.Began.IsZero() {
		fmt.Fprintln(&e.out, "#", header.Title())
	}
	var names []string
	for _, seat := range e.seats {
		names = append(names, seat.Name)
	}
	fmt.Fprintln(&e.out, "wizards", strings.Join(names, " "))
	if header.Ruleset != "" {
		fmt.Fprintln(&e.out, "rules", header.Setup().Rules)
	}
	if teams := formatTeams(e.seats); len(teams) > 0 {
		fmt.Fprintln(&e.out, "teams", strings.Join(teams, " "))
	}
	if header.Limit != 0 && header.Limit != rules.DefaultLimit {
		fmt.Fprintln(&e.out, "limit", header.Limit)
	}
}

// formatTeams returns a word such as "Ann+Bob" for each team, in the seat order of the teams' first wizards.
func formatTeams(seats nameTable) []string {
	members := map[int][]duel.ID{}
	for i, seat := range seats {
		members[seat.Team] = append(members[seat.Team], duel.ID(i+1))
	}
	var words []string
	for i, seat := range seats {
		if team := members[seat.Team]; seat.Team != 0 && team[0] == duel.ID(i+1) {
			words = append(words, seats.formatTeam(team))
		}
	}
	return words
}

// writeBody writes a line for each set of gestures that the match has finished, and then the expect line.
func (e *exporter) writeBody(m *match.Match) {
	var view duel.View
	var wizardsAfterLastSet []duel.Being
	summoners := summonerTable{}
	for _, entry := range m.Entries() {
		if event := entry.Unredacted(); event != nil {
			_ = view.Apply(event) // The referee's own events always apply.
		}
		switch event := entry.Event.(type) {
		case duel.TurnBegan:
			e.completeCells(&view, m.Rolls())
			clear(summoners)
		case duel.Summoned:
			summoners.add(&view, event.Monster)
		case duel.Ordered:
			e.addVictimOrder(&view, summoners, event)
		case duel.TurnEnded:
			e.writeSet(len(view.Turns) - 1)
			wizardsAfterLastSet = slices.Clone(view.Wizards())
		}
	}

	e.out.WriteString("expect")
	for _, wizard := range wizardsAfterLastSet {
		fmt.Fprintf(&e.out, " %s.hp=%d", e.seats.name(wizard.ID), wizard.HP)
	}
	winners := view.Winners
	if view.Over && winners == nil {
		winners = []duel.ID{} // A draw.
	}
	fmt.Fprintf(&e.out, " winner=%s\n", e.seats.formatWinners(winners))
}

// completeCells adds what the moves do not show to the cells of the view's current set of gestures: which wizards
// gesture, and those of the duel's rolls that fall in this set.
func (e *exporter) completeCells(view *duel.View, rolls []record.Roll) {
	set := len(view.Turns) - 1
	for _, wizard := range view.Wizards() {
		e.cellAt(set, wizard.ID).makesGestures = views.Acts(view, wizard.ID)
	}
	now := view.Now()
	for _, roll := range rolls {
		if roll.Turn != now.Turn || roll.Phase != now.Phase {
			continue
		}
		first := e.cellAt(set, 1) // A monster's roll may be written in any cell.
		switch {
		case roll.Being.IsWizard():
			cell := e.cellAt(set, roll.Being)
			cell.rolls = append(cell.rolls, "roll="+formatHand(roll.Hand)+roll.Gesture.String())
		case rulesets.Of(view).TakesOrders():
			first.rolls = append(first.rolls, roll.Being.String()+".roll="+e.seats.name(roll.Victim))
		default:
			first.rolls = appendVictim(first.rolls, roll.Being, e.seats.name(roll.Victim))
		}
	}
}

// writeSet writes the line for one set of gestures.
func (e *exporter) writeSet(set int) {
	var cells []string
	for i := range e.seats {
		cells = append(cells, e.cellAt(set, duel.ID(i+1)).String())
	}
	fmt.Fprintln(&e.out, strings.Join(cells, " | "))
}
