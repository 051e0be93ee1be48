package tournament

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
)

// A story is a duel as its page tells it, with nothing hidden.
type story struct {
	Duel
	Result string
	Sets   []set
}

// A set is one set of gestures, and what came of it.
type set struct {
	Name      string
	Wizards   [2]standpoint
	Sentences [][]words
}

// A standpoint is what one wizard did in a set, and how he stood after it.
type standpoint struct {
	Hands    []hand
	HP       int
	Monsters []string
}

type hand struct{ Picture, Colour, Letter string }

type words struct{ Text, Class string }

func tell(d Duel, entries []rules.Entry) story {
	s := story{Duel: d}
	var view duel.View
	teller := narrate.Narrator{View: &view}
	for _, entry := range entries {
		event := entry.Unredacted()
		if event == nil {
			continue
		}
		sentence := teller.Describe(event)
		_ = view.Apply(event) // the referee's own events always make sense
		if began, ok := event.(duel.TurnBegan); ok {
			s.Sets = append(s.Sets, set{Name: narrate.TurnName(began)})
		}
		if _, ended := event.(duel.Ended); ended {
			s.Result = teller.Result(view.Winners).String()
		} else if len(s.Sets) > 0 {
			s.Sets[len(s.Sets)-1].add(event, sentence, &view)
		}
	}
	return s
}

func (s *set) add(event duel.Event, sentence narrate.Phrase, view *duel.View) {
	switch e := event.(type) {
	case duel.Gestured:
		for h := duel.Left; h <= duel.Right; h++ {
			g, w := e.Gestures.Of(h), &s.Wizards[e.Wizard-1]
			w.Hands = append(w.Hands, hand{narrate.GesturePicture(g, h), narrate.GesturePicture(g, duel.Right), strings.Trim(g.String(), "-")})
		}
	case duel.TurnEnded:
		for _, b := range view.Beings {
			if b.Kind == duel.Wizard {
				s.Wizards[b.ID-1].HP = b.HP
			} else if b.State == duel.Alive && b.Master != duel.Nobody {
				s.Wizards[b.Master-1].Monsters = append(s.Wizards[b.Master-1].Monsters, b.Kind.String())
			}
		}
	}
	var line []words
	for _, span := range sentence {
		line = append(line, words{span.Text, class(span)})
	}
	if line != nil {
		s.Sentences = append(s.Sentences, line)
	}
}

func class(span narrate.Span) string {
	switch span.Style {
	case narrate.BeingName:
		return fmt.Sprint("being ", span.Side)
	case narrate.SpellName:
		return "spell"
	case narrate.Harm:
		return "harm"
	case narrate.Cure:
		return "help"
	default:
		return ""
	}
}
