package duelscript

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/sys/safetext"
)

// Export writes down every finished set of a saved duel's gestures, with all its rolls, and then what to expect.
// It has played that script before it returns it. An error can follow "as".
func Export(r *record.Record) ([]byte, error) {
	e := exporter{Script: Script{seats: oneWordSeats(r.Header.Setup().Seats)}, cells: map[place]*written{}}
	m, err := match.Replay(r, e.hear)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	e.writeHead(&text, r.Header)
	var view, finished duel.View
	for _, entry := range m.Entries() {
		if event := entry.Unredacted(); event != nil {
			_ = view.Apply(event) // the referee's events make sense
		}
		switch {
		case record.Is[duel.TurnBegan](entry):
			e.beginSet(&view, m.Rolls())
		case record.Is[duel.TurnEnded](entry):
			e.writeSet(&text, len(view.Turns)-1)
			finished.Beings = slices.Clone(view.Beings)
		}
	}
	e.writeExpectation(&text, finished.Wizards(), view.Winners, view.Over)

	s, err := Read("the script", bytes.NewReader(text.Bytes()))
	if err == nil {
		_, err = s.Play(0, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("the notation cannot hold it: %w", err)
	}
	return text.Bytes(), nil
}

var notInName = regexp.MustCompile(`[\s.=@|+,#]+`)

// oneWordSeats gives each wizard a name that the notation allows.
func oneWordSeats(seats []duel.Seat) []duel.Seat {
	for i := range seats {
		name := notInName.ReplaceAllString(seats[i].Name, "_")
		taken := func(other duel.Seat) bool { return safetext.SameName(other.Name, name) }
		for n := 2; reservedName.MatchString(name) || slices.ContainsFunc(seats[:i], taken); n++ {
			name = fmt.Sprint(safetext.Truncate(notInName.ReplaceAllString(seats[i].Name, "_"), safetext.MaxNameLength-2), "_", n)
		}
		seats[i].Name = name
	}
	return seats
}

type exporter struct {
	Script
	cells map[place]*written
}

type place struct {
	set    int
	wizard duel.ID
}

// written is what a cell is to say.
type written struct {
	acts, forfeits bool
	gestures       duel.Gestures
	choices        []string
	elements       []string
	// rolls come after a forfeit, which they must not hold up.
	rolls []string
}

func (e *exporter) cell(set int, wizard duel.ID) *written {
	at := place{set, wizard}
	e.cells[at] = cmp.Or(e.cells[at], &written{})
	return e.cells[at]
}

// hear notes a move just before it is played. A usual answer is left out.
func (e *exporter) hear(m *match.Match, move record.Move) bool {
	switch c := e.cell(m.Sets(), move.Wizard); move.Kind {
	case record.Forfeit:
		c.forfeits = true
	case record.TakeBack:
		*c = written{}
	default:
		q := m.Question(move.Wizard, move.Question)
		if a := *cmp.Or(move.Answer, &q.Usual); q.Ask != nil && q.Ask.Check(a) == nil {
			e.note(c, q, a)
		}
	}
	return true
}

var handLetters = [...]string{duel.NoHand: "none", duel.Left: "L", duel.Right: "R", duel.BothHands: "L"}

func (e *exporter) note(c *written, q duel.Question, a duel.Answer) {
	add := func(unusual bool, words ...string) {
		if unusual {
			c.choices = append(c.choices, strings.Join(words, ""))
		}
	}
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		c.gestures = a.Gestures
	case duel.AskCharmedGesture:
		add(a.Gesture != q.Usual.Gesture, e.name(ask.Subject), ".gesture=", a.Gesture.String())
	case duel.AskSpells:
		for hand := duel.Left; hand <= duel.Right; hand++ {
			add(a.Spells != q.Usual.Spells && spells.CastingHands(a.Spells, hand) != duel.NoHand, handLetters[hand], "=", a.Spells.Of(hand).String())
		}
	case duel.AskRelease:
		add(a.Release, "release")
	case duel.AskBank:
		add(a.Hand != q.Usual.Hand, "bank=", handLetters[a.Hand])
	case duel.AskExtend:
		add(a.Hand != q.Usual.Hand, "extend=", handLetters[a.Hand])
	case duel.AskElement:
		c.elements = append(c.elements, strings.TrimSuffix(a.Element.String(), "-elemental"))
	case duel.AskHand:
		add(true, e.name(ask.Subject), ".hand=", handLetters[a.Hand])
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			if aim.Hand == duel.NoHand {
				c.choices[slices.Index(c.choices, "release")] += "@" + e.name(a.Targets[i])
			} else {
				add(a.Targets[i] != q.Usual.Targets[i], handLetters[aim.Hand], "@", e.name(a.Targets[i]))
			}
		}
	case duel.AskVictims:
		for i, order := range ask.Orders {
			if !slices.Equal(a.Targets, q.Usual.Targets) {
				c.choices = e.withVictim(c.choices, order.Monster, a.Targets[i])
			}
		}
	}
}

// withVictim adds a monster's victim to a cell's words, or its second one to the last of them.
func (e *exporter) withVictim(words []string, monster, victim duel.ID) []string {
	if n := len(words); n > 0 && strings.HasPrefix(words[n-1], monster.String()+"@") {
		words[n-1] += "," + e.name(victim)
		return words
	}
	return append(words, monster.String()+"@"+e.name(victim))
}

// beginSet notes who gestures in the view's current set, and how the dice fell in it.
func (e *exporter) beginSet(v *duel.View, rolls []record.Roll) {
	set, now := len(v.Turns)-1, v.Now()
	for _, w := range v.Wizards() {
		e.cell(set, w.ID).acts = views.Acts(v, w.ID)
	}
	for _, roll := range rolls {
		switch {
		case roll.Turn != now.Turn || roll.Phase != now.Phase:
		case roll.Being.IsWizard():
			e.cell(set, roll.Being).rolls = append(e.cell(set, roll.Being).rolls, "roll="+handLetters[roll.Hand]+roll.Gesture.String())
		default:
			e.cell(set, 1).rolls = e.withVictim(e.cell(set, 1).rolls, roll.Being, roll.Victim)
		}
	}
}

func (e *exporter) writeHead(text *bytes.Buffer, h record.Header) {
	var all []duel.ID
	teams := map[int][]duel.ID{}
	for i, seat := range e.seats {
		all, teams[seat.Team] = append(all, duel.ID(i+1)), append(teams[seat.Team], duel.ID(i+1))
	}
	if !h.Began.IsZero() {
		fmt.Fprintln(text, "#", h.Title())
	}
	fmt.Fprintln(text, "wizards", strings.Join(e.names(all), " "))
	var words []string
	for i, seat := range e.seats {
		if team := teams[seat.Team]; seat.Team != 0 && team[0] == all[i] {
			words = append(words, e.result(team))
		}
	}
	if words != nil {
		fmt.Fprintln(text, "teams", strings.Join(words, " "))
	}
	if h.Limit != 0 && h.Limit != rules.DefaultLimit {
		fmt.Fprintln(text, "limit", h.Limit)
	}
}

func (e *exporter) writeSet(text *bytes.Buffer, set int) {
	var cells []string
	for i := range e.seats {
		c := e.cell(set, duel.ID(i+1))
		words := append([]string{"."}, c.choices...)
		if c.acts {
			words[0] = letters(c.gestures)
		}
		if c.elements != nil {
			words = append(words, "element="+strings.Join(c.elements, ","))
		}
		if c.forfeits {
			words = append(words, "forfeit")
		}
		cells = append(cells, strings.Join(append(words, c.rolls...), " "))
	}
	fmt.Fprintln(text, strings.Join(cells, " | "))
}

func (e *exporter) writeExpectation(text *bytes.Buffer, wizards []duel.Being, winners []duel.ID, over bool) {
	text.WriteString("expect")
	for _, w := range wizards {
		fmt.Fprintf(text, " %s.hp=%d", e.name(w.ID), w.HP)
	}
	if over {
		winners = append([]duel.ID{}, winners...)
	}
	fmt.Fprintf(text, " winner=%s\n", e.result(winners))
}
