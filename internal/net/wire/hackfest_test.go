package wire

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// An end is one end of the hackfest dialect, with what it has written.
type end struct {
	t       *testing.T
	dialect Dialect
	sent    []packet
}

func (e *end) out(f Frame) {
	p, err := decode(f)
	if err != nil {
		e.t.Fatal(err)
	}
	e.sent = append(e.sent, p)
}

func (e *end) send(messages ...Message) (replies []Message) {
	e.sent = nil
	for _, m := range messages {
		got, err := e.dialect.Send(m)
		if err != nil {
			e.t.Fatal(err)
		}
		replies = append(replies, got...)
	}
	return replies
}

func (e *end) receive(packets ...packet) (messages []Message) {
	e.sent = nil
	for _, p := range packets {
		got, err := e.dialect.Receive(encode(p))
		if err != nil {
			e.t.Fatal(err)
		}
		messages = append(messages, got...)
	}
	return messages
}

func newServerEnd(t *testing.T) *end {
	e := &end{t: t}
	e.dialect = &hackfestServer{out: e.out}
	e.send(Event{Event: duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "%T"}}}})
	return e
}

func TestTheServerReadsAnswers(t *testing.T) {
	offer := Question{Ask: duel.AskSpells{Left: []duel.Spell{duel.Missile}, Both: []duel.Spell{duel.Blindness}}}
	aims := Question{Usual: duel.Answer{Targets: []duel.ID{2, 1}}, Ask: duel.AskSubjects{Aims: []duel.Aim{
		{Spell: duel.Missile, Hand: duel.Left, Legal: []duel.ID{1, 2, 101, 0}},
		{Spell: duel.SummonOgre, Hand: duel.Right, Legal: []duel.ID{1, 2, 0}},
	}}}
	orders := Question{Usual: duel.Answer{Targets: []duel.ID{2, 2}}, Ask: duel.AskVictims{Orders: []duel.Order{
		{Monster: 101, Legal: []duel.ID{1, 2, 0}}, {Monster: 101, Legal: []duel.ID{1, 2, 0}},
	}}}
	hand := Question{Ask: duel.AskHand{Spell: duel.Paralysis, Subject: 2}, Usual: duel.Answer{Hand: duel.Left}}
	blindness := duel.Answer{Spells: spells.Pair{Left: duel.Blindness, Right: duel.Blindness}}

	for name, c := range map[string]struct {
		question Question
		asked    packet
		reply    packet
		want     duel.Answer
		noted    bool
	}{
		"gestures":                 {Question{Ask: duel.AskGestures{}}, &askGestures{}, &gesturesUsed{3, 7}, duel.Answer{Gestures: duel.Gestures{Left: duel.Snap, Right: duel.Knife}}, false},
		"an unseen gesture":        {Question{Ask: duel.AskGestures{}}, nil, &gesturesUsed{3, 8}, duel.Answer{}, true},
		"two-handed, named once":   {offer, &askSpells{[]int32{14, 35}, []int32{35}}, &spellsCast{14, 35}, blindness, false},
		"two-handed, declined":     {offer, nil, &spellsCast{14, 0}, duel.Answer{Spells: spells.Pair{Left: duel.Missile}}, false},
		"a spell not completed":    {offer, nil, &spellsCast{15, 999}, blindness, true},
		"targets":                  {aims, &askDirections{14, 10, []int32{1, 2, 101}}, &directions{101, 0}, duel.Answer{Targets: []duel.ID{101, 0}}, false},
		"a target of the other's":  {aims, nil, &directions{101, 101}, duel.Answer{Targets: []duel.ID{101, 1}}, true},
		"a hasted monster":         {orders, &askMonsters{[]int32{101, 101}, []int32{1, 2}}, &monsterDirections{[][2]int32{{101, 0}, {101, 1}}}, duel.Answer{Targets: []duel.ID{0, 1}}, false},
		"someone else's monster":   {orders, nil, &monsterDirections{[][2]int32{{102, 1}}}, orders.Usual, true},
		"a hand":                   {hand, &askParalysisHand{2}, &paralysisHand{2, 2}, duel.Answer{Hand: duel.Right}, false},
		"another wizard's hand":    {hand, nil, &paralysisHand{1, 2}, hand.Usual, true},
		"a charmed hand":           {Question{Ask: duel.AskHand{Spell: duel.CharmPerson, Subject: 2}}, &askCharmHand{2}, &charmHand{2, 2}, duel.Answer{Hand: duel.Right}, false},
		"a charmed hand's gesture": {Question{Ask: duel.AskCharmedGesture{Subject: 2, Hand: duel.Right}}, &askCharmGesture{2, 2}, &charmGesture{2, 2}, duel.Answer{Gesture: duel.Palm}, false},
	} {
		s := newServerEnd(t)
		if s.send(c.question); c.asked != nil && !reflect.DeepEqual(s.sent, []packet{c.asked}) {
			t.Errorf("%s: asked %+v", name, s.sent[0])
		}
		if got := s.receive(c.reply); !reflect.DeepEqual(got, []Message{Answer{Answer: &c.want}}) || (len(s.sent) == 1) != c.noted {
			t.Errorf("%s: read %+v, and sent %d notes", name, got[0].(Answer).Answer, len(s.sent))
		}
	}
}

func TestSpellZeroIsTheUsualSpellAtNobody(t *testing.T) {
	s := newServerEnd(t)
	s.send(Question{ID: 1, Ask: duel.AskSpells{Left: []duel.Spell{duel.Missile}, Right: []duel.Spell{duel.DispelMagic}}})
	got := s.receive(&spellsCast{0, 0})
	s.send(Question{ID: 2, Usual: duel.Answer{Targets: []duel.ID{2, 1}}, Ask: duel.AskSubjects{Aims: []duel.Aim{
		{Spell: duel.Missile, Hand: duel.Left, Legal: []duel.ID{1, 2, 0}},
		{Spell: duel.DispelMagic, Hand: duel.Right, Legal: []duel.ID{1, 2}},
	}}})
	got = append(got, s.receive(&directions{2, 2})...)
	want := []Message{
		Answer{ID: 1, Answer: &duel.Answer{Spells: spells.Pair{Left: duel.Missile, Right: duel.DispelMagic}}},
		Answer{ID: 2, Answer: &duel.Answer{Targets: []duel.ID{0, 2}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestALateReplyIsDroppedUnlessItFitsTheOpenQuestion(t *testing.T) {
	s := newServerEnd(t)
	s.send(Question{ID: 1, Ask: duel.AskSpells{}}, Expired{1}, Question{ID: 2, Ask: duel.AskGestures{}}, Expired{2}, Question{ID: 3, Ask: duel.AskGestures{}})
	got := s.receive(&spellsCast{1, 0}, &gesturesUsed{1, 0}, &gesturesUsed{2, 0})
	if want := []Message{Answer{ID: 3, Answer: &duel.Answer{Gestures: duel.Gestures{Left: duel.Fingers}}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWhatCannotBeAskedGetsItsUsualAnswerAndANote(t *testing.T) {
	for _, ask := range []duel.Ask{duel.AskElement{}, duel.AskBank{}, duel.AskRelease{}, duel.AskExtend{}} {
		s := newServerEnd(t)
		got := s.send(Question{ID: 5, Ask: ask})
		if _, noted := s.sent[0].(*eventInfo); !noted || !reflect.DeepEqual(got, []Message{Answer{ID: 5}}) {
			t.Errorf("%T: answered %+v, sent %+v", ask, got, s.sent)
		}
	}
}

func TestTheServerTellsATurn(t *testing.T) {
	s := newServerEnd(t)
	var messages []Message
	for _, e := range []duel.Event{
		duel.TurnBegan{Turn: 1},
		duel.Gestured{Wizard: 2, Gestures: duel.Gestures{Left: duel.Digit, Right: duel.Unseen}},
		duel.Cast{Caster: 2, Spell: duel.Missile, Subject: 1, Failure: "shield"},
		duel.Summoned{Monster: 101, Kind: duel.Ogre, Master: 2},
		duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Haste, From: 2, Until: 4}},
		duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Blindness, From: 2, Permanent: true}},
		duel.Fell{Being: 2, State: duel.Surrendered, Cause: duel.CauseSurrender},
		duel.TurnEnded{},
		duel.Ended{Winners: []duel.ID{1}},
	} {
		messages = append(messages, Event{Event: e})
	}
	s.send(messages...)
	want := []packet{
		&roundBegin{1},
		&gesturesSeen{records: [][3]int32{{2, 5, 8}}},
		&gesturesSeen{closed: true},
		&spellCast{2, 1, 14, 0, "%S's Missile breaks on %T's Shield."},
		&newMonster{101, 2, 2, "Ogre 1"},
		&eventInfo{target: 1, text: "%T is hasted for the next 3 turns."},
		&eventInfo{target: 1, text: "%T is blind from now on."},
		&eventInfo{target: 2, text: "%T surrenders with both palms."},
		&creatureState{records: [][3]int32{{1, 15, 1<<14 | 1<<2}}},
		&creatureState{records: [][3]int32{{2, 15, 1 << 1}}},
		&creatureState{records: [][3]int32{{101, 2, 0}}},
		&creatureState{closed: true},
		&endGame{[]int32{1}},
	}
	for i := range want {
		if !reflect.DeepEqual(s.sent[i], want[i]) {
			t.Errorf("packet %d is %+v, not %+v", i, s.sent[i], want[i])
		}
	}
}

// This server numbers its beings as it likes, introduces wizards before the start, and sends no 28.
func TestTheClientPlaysOnAForeignServer(t *testing.T) {
	c := &end{t: t}
	c.dialect = &hackfestClient{out: c.out}
	for game := range 2 {
		var view duel.View
		var told []string
		var last Question
		take := func(packets ...packet) {
			for _, m := range c.receive(packets...) {
				switch m := m.(type) {
				case Question:
					last = m
				case Event:
					if err := view.Apply(m.Event); err != nil {
						t.Fatal(err)
					}
					if blow, ok := m.Event.(duel.Attacked); ok {
						told = append(told, blow.Text)
					}
				}
			}
		}
		take(&newPlayer{7001, "%T"}, &newPlayer{-5, "Us"}, &startGame{-5, 30}, &askGestures{})
		c.send(Answer{ID: last.ID, Answer: &duel.Answer{Gestures: duel.Gestures{Left: duel.Knife}}})
		take(&gesturesSeen{[][3]int32{{7001, 4, 77}}, true}, &newMonster{3, 1, 7001, "Grub"}, &askDirections{41, 0, []int32{7001, 3}})
		if got := fmt.Sprint(last.Ask, last.Usual.Targets, last.Seconds); got != "{[{stab left [w1 m1 nobody]}]} [w1] 15" {
			t.Errorf("game %d: asked %s", game, got)
		}
		if c.send(Answer{ID: last.ID, Answer: &duel.Answer{Targets: []duel.ID{101}}}); !reflect.DeepEqual(c.sent, []packet{&directions{3, 0}}) {
			t.Errorf("game %d: sent %+v", game, c.sent)
		}
		take(&monsterAttack{3, -5, 1, "%S bites %T for %D."}, &creatureState{[][3]int32{{-5, 14, 1 << 4}, {3, 0, 1}}, true}, &endGame{[]int32{7001}})

		us := view.Being(view.You)
		got := fmt.Sprint(us.Name, us.HP, us.Under(duel.Protection, 1), us.Moves[0].Gestures, view.Beings[0].Moves[0].Gestures, view.Beings[2].State, view.Winners)
		if got != "Us14 true {K -} {W ?} dead [w1]" || !slices.Equal(told, []string{"%T's goblin bites Us for 1."}) {
			t.Errorf("game %d: %s, told %q", game, got, told)
		}
	}
}
