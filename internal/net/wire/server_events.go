package wire

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// hackfestServer is the server's end of the hackfest dialect. This file sends
// events; server_questions.go puts questions and reads their answers.
type hackfestServer struct {
	out func(Frame)
	// view is the client's own, from which states and sentences are made.
	view duel.View
	// showing says that the run of 7s in this set of gestures is not yet closed.
	showing bool
	// vanished lists the monsters that have gone since the last run of 11s.
	vanished []duel.ID

	open []Question
	// declined is the hand, or both, whose spell the client gave as 0, and so aims at nobody.
	declined duel.Hand
}

func (s *hackfestServer) send(p packet) { s.out(encode(p)) }

func (s *hackfestServer) note(text string) { s.send(&eventInfo{kind: infoText, text: text}) }

// literally keeps a player's words from being read as placeholders, which the dialect has no way to escape.
var literally = strings.NewReplacer("%S", "% S", "%T", "% T", "%D", "% D")

func (s *hackfestServer) Send(m Message) ([]Message, error) {
	switch m := m.(type) {
	case Event:
		return nil, s.event(m.Event)
	case Question:
		return s.ask(m), nil
	case Expired:
		s.open = slices.DeleteFunc(s.open, func(q Question) bool { return q.ID == m.ID })
		s.note("Time ran out, so the usual answer was given.")
	case Refused:
		if m.Code == NameInUse {
			s.send(&nameInUse{})
		} else {
			s.note(m.Reason)
		}
	case Notice:
		s.note(m.Text)
	case Chat:
		if len(s.view.Beings) > 0 && m.Wizard != duel.Nobody {
			s.send(&eventInfo{kind: infoChat, speaker: int32(m.Wizard), source: int32(m.Wizard), text: "%S says: " + literally.Replace(m.Text)})
		}
	}
	return nil, nil
}

func (s *hackfestServer) event(event duel.Event) error {
	switch event.(type) {
	case duel.Gestured, duel.Noted, duel.Forfeited: // these can come while wizards are still choosing
	default:
		s.closeGestures()
	}
	switch e := event.(type) {
	case duel.Started:
		return s.start(e)
	case duel.TurnBegan:
		s.beginTurn(e)
	case duel.Gestured:
		s.send(&gesturesSeen{records: [][3]int32{{int32(e.Wizard), int32(e.Gestures.Left), int32(e.Gestures.Right)}}})
	case duel.Cast:
		p := &spellCast{source: int32(e.Caster), target: int32(e.Subject), spell: int32(e.Spell)}
		if p.text = s.text(e, e.Caster, e.Subject); e.Failure == "" && !e.Returned {
			p.worked = 1
		}
		s.send(p)
	case duel.Summoned:
		name := fmt.Sprintf("%v %d", narrate.Text(narrate.KindName(e.Kind)).Capitalised(), e.Monster-duel.FirstMonster+1)
		s.send(&newMonster{monster: int32(e.Monster), kind: int32(e.Kind), owner: int32(e.Master), name: name})
	case duel.Attacked:
		s.send(&monsterAttack{int32(e.Monster), int32(e.Victim), int32(e.Damage), s.text(e, e.Monster, e.Victim)})
	case duel.TurnEnded:
		s.sendStates()
	case duel.Ended:
		s.send(&endGame{numbers(e.Winners)})
	default:
		s.inform(event)
	}
	return s.view.Apply(event)
}

func (s *hackfestServer) start(e duel.Started) error {
	if err := s.view.Apply(e); err != nil {
		return err
	}
	timeout := int32(e.TurnSeconds)
	if e.TurnSeconds > 0 {
		timeout = max(timeout, 1)
	}
	s.send(&startGame{int32(e.You), timeout})
	for i, seat := range e.Seats {
		s.send(&newPlayer{int32(i + 1), seat.Name})
	}
	s.sendStates()
	for i, seat := range e.Seats {
		first := slices.IndexFunc(e.Seats, func(other duel.Seat) bool { return other.Team == seat.Team })
		if seat.Team != 0 && first < i {
			s.inform(duel.Allied{Wizard: duel.ID(i + 1), With: duel.ID(first + 1)})
		}
	}
	return nil
}

// beginTurn says who takes an extra turn before the 28, so that a client knows what it is beginning.
func (s *hackfestServer) beginTurn(e duel.TurnBegan) {
	for _, actor := range e.Actors {
		if e.Phase == duel.HasteTurn {
			s.send(&eventInfo{kind: infoHasteTurn, target: int32(actor), text: "Haste gives %T an extra set of gestures."})
		} else {
			s.send(&eventInfo{kind: infoStoppedTurn, target: int32(actor), text: "Time stands still for %T to act."})
		}
	}
	s.send(&roundBegin{int32(e.Turn)})
	s.showing = true
}

func (s *hackfestServer) closeGestures() {
	if s.showing {
		s.send(&gesturesSeen{closed: true})
		s.showing = false
	}
}

// inform sends a 19 for an event that has no message of its own.
func (s *hackfestServer) inform(event duel.Event) {
	var source, target duel.ID
	kind := int32(infoText)
	switch e := event.(type) {
	case duel.MasterChanged:
		kind, source, target = infoMaster, e.Master, e.Monster
	case duel.Allied:
		kind, source, target = infoTeamMate, e.Wizard, e.With
	case duel.HistoryBroken:
		kind, target = infoHistoryBroken, e.Wizard
	case duel.Rose:
		kind, target = infoRisen, e.Being
	case duel.Enchanted:
		if target = e.Subject; e.Effect.Hand != duel.NoHand {
			kind = infoLeftBound + int32(e.Effect.Hand-duel.Left)
		}
	case duel.Fell:
		if target = e.Being; e.State == duel.Gone {
			kind, s.vanished = infoVanished, append(s.vanished, e.Being)
		}
	case duel.Disenchanted:
		target = e.Subject
	case duel.StormHit:
		target = e.Victim
	case duel.Banked:
		source = e.Wizard
	case duel.BankEmptied:
		source = e.Wizard
	case duel.Forfeited:
		source = e.Wizard
	}
	if text := s.text(event, source, target); text != "" {
		s.send(&eventInfo{kind: kind, source: int32(source), target: int32(target), text: text})
	}
}

// text returns an event's sentence. It holds no name, which might be read as a placeholder.
func (s *hackfestServer) text(event duel.Event, source, target duel.ID) string {
	return narrate.Narrator{View: &s.view, Label: func(id duel.ID) string {
		if id == source && id != target {
			return "%S"
		}
		return "%T"
	}}.Describe(event).String()
}

func (s *hackfestServer) sendStates() {
	for _, b := range s.view.Beings {
		if b.State == duel.Gone && !slices.Contains(s.vanished, b.ID) {
			continue
		}
		var bits int32
		switch b.State {
		case duel.Dead, duel.Gone:
			bits = deadBit
		case duel.Surrendered:
			bits = surrenderedBit
		default:
		}
		for _, e := range b.Effects {
			if i := slices.Index(stateEffects[:], e.Spell); i >= 0 {
				bits |= firstEffectBit << i
			}
		}
		s.send(&creatureState{records: [][3]int32{{int32(b.ID), int32(b.HP), bits}}})
	}
	s.send(&creatureState{closed: true})
	s.vanished = nil
}
