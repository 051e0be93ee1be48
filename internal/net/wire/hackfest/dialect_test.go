package hackfest

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/net/wire"
)

// An endpoint is one end of the dialect under test. Any error from the dialect fails the test.
type endpoint struct {
	t       *testing.T
	dialect wire.Dialect
	// sent holds the packets that the dialect wrote during the latest call of send or receive.
	sent []packet
}

func newEndpoint(t *testing.T, newDialect func(write func(wire.Frame)) wire.Dialect) *endpoint {
	e := &endpoint{t: t}
	e.dialect = newDialect(func(f wire.Frame) {
		p, err := decode(f)
		if err != nil {
			t.Fatal(err)
		}
		e.sent = append(e.sent, p)
	})
	return e
}

// newStartedServer returns the server's end of Ann's connection, in a duel against a wizard named like a placeholder.
func newStartedServer(t *testing.T) *endpoint {
	e := newEndpoint(t, NewServer)
	e.send(wire.Event{Event: duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "%T"}}}})
	return e
}

// send passes messages to the dialect, and returns the answers that the dialect gives in place of the client.
func (e *endpoint) send(messages ...wire.Message) []wire.Message {
	e.sent = nil
	var answers []wire.Message
	for _, m := range messages {
		got, err := e.dialect.Send(m)
		if err != nil {
			e.t.Fatal(err)
		}
		answers = append(answers, got...)
	}
	return answers
}

// receive passes packets to the dialect, and returns the messages that it makes of them.
func (e *endpoint) receive(packets ...packet) []wire.Message {
	e.sent = nil
	var messages []wire.Message
	for _, p := range packets {
		got, err := e.dialect.Receive(encode(p))
		if err != nil {
			e.t.Fatal(err)
		}
		messages = append(messages, got...)
	}
	return messages
}

func TestTheServerReadsAnswers(t *testing.T) {
	gestures := wire.Question{Ask: duel.AskGestures{}}
	offer := wire.Question{Ask: duel.AskSpells{Left: []duel.Spell{duel.Missile}, Both: []duel.Spell{duel.Blindness}}}
	aims := wire.Question{Usual: duel.Answer{Targets: []duel.ID{2, 1}}, Ask: duel.AskSubjects{Aims: []duel.Aim{
		{Spell: duel.Missile, Hand: duel.Left, Legal: []duel.ID{1, 2, 101, 0}},
		{Spell: duel.SummonOgre, Hand: duel.Right, Legal: []duel.ID{1, 2, 0}},
	}}}
	orders := wire.Question{Usual: duel.Answer{Targets: []duel.ID{2, 2}}, Ask: duel.AskVictims{Orders: []duel.Order{
		{Monster: 101, Legal: []duel.ID{1, 2, 0}},
		{Monster: 101, Legal: []duel.ID{1, 2, 0}},
	}}}
	hand := wire.Question{Ask: duel.AskHand{Spell: duel.Paralysis, Subject: 2}, Usual: duel.Answer{Hand: duel.Left}}
	blindness := duel.Answer{Spells: spells.Pair{Left: duel.Blindness, Right: duel.Blindness}}

	for name, c := range map[string]struct {
		question wire.Question
		// wantAsked, unless it is nil, is the packet that must carry the question.
		wantAsked packet
		reply     packet
		want      duel.Answer
		// illegal is true if the server must tell the client that the reply was not legal.
		illegal bool
	}{
		"gestures": {
			question:  gestures,
			wantAsked: &askGestures{},
			reply:     &gesturesUsed{left: 3, right: 7},
			want:      duel.Answer{Gestures: duel.Gestures{Left: duel.Snap, Right: duel.Knife}},
		},
		"an unseen gesture": {
			question: gestures,
			reply:    &gesturesUsed{left: 3, right: 8},
			want:     duel.Answer{},
			illegal:  true,
		},
		"two-handed, named once": {
			question:  offer,
			wantAsked: &askSpells{left: []int32{14, 35}, right: []int32{35}},
			reply:     &spellsCast{left: 14, right: 35},
			want:      blindness,
		},
		"two-handed, declined": {
			question: offer,
			reply:    &spellsCast{left: 14, right: 0},
			want:     duel.Answer{Spells: spells.Pair{Left: duel.Missile}},
		},
		"a spell not completed": {
			question: offer,
			reply:    &spellsCast{left: 15, right: 999},
			want:     blindness,
			illegal:  true,
		},
		"targets": {
			question:  aims,
			wantAsked: &askDirections{left: 14, right: 10, targets: []int32{1, 2, 101}},
			reply:     &directions{left: 101, right: 0},
			want:      duel.Answer{Targets: []duel.ID{101, 0}},
		},
		"a target that only the other hand may have": {
			question: aims,
			reply:    &directions{left: 101, right: 101},
			want:     duel.Answer{Targets: []duel.ID{101, 1}},
			illegal:  true,
		},
		"a hasted monster": {
			question:  orders,
			wantAsked: &askMonsters{monsters: []int32{101, 101}, targets: []int32{1, 2}},
			reply:     &monsterDirections{orders: []monsterOrder{{monster: 101, target: 0}, {monster: 101, target: 1}}},
			want:      duel.Answer{Targets: []duel.ID{0, 1}},
		},
		"someone else's monster": {
			question: orders,
			reply:    &monsterDirections{orders: []monsterOrder{{monster: 102, target: 1}}},
			want:     orders.Usual,
			illegal:  true,
		},
		"a hand": {
			question:  hand,
			wantAsked: &askParalysisHand{target: 2},
			reply:     &paralysisHand{target: 2, hand: 2},
			want:      duel.Answer{Hand: duel.Right},
		},
		"another wizard's hand": {
			question: hand,
			reply:    &paralysisHand{target: 1, hand: 2},
			want:     hand.Usual,
			illegal:  true,
		},
		"a charmed hand": {
			question:  wire.Question{Ask: duel.AskHand{Spell: duel.CharmPerson, Subject: 2}},
			wantAsked: &askCharmHand{target: 2},
			reply:     &charmHand{target: 2, hand: 2},
			want:      duel.Answer{Hand: duel.Right},
		},
		"a charmed hand's gesture": {
			question:  wire.Question{Ask: duel.AskCharmedGesture{Subject: 2, Hand: duel.Right}},
			wantAsked: &askCharmGesture{target: 2, hand: 2},
			reply:     &charmGesture{target: 2, gesture: 2},
			want:      duel.Answer{Gesture: duel.Palm},
		},
	} {
		s := newStartedServer(t)
		s.send(c.question)
		if c.wantAsked != nil && !reflect.DeepEqual(s.sent, []packet{c.wantAsked}) {
			t.Errorf("%s: asked %+v", name, s.sent[0])
		}
		got := s.receive(c.reply)
		if !reflect.DeepEqual(got, []wire.Message{wire.Answer{Answer: &c.want}}) {
			t.Errorf("%s: read %+v", name, got[0].(wire.Answer).Answer)
		}
		if complained := len(s.sent) == 1; complained != c.illegal {
			t.Errorf("%s: sent %d notes", name, len(s.sent))
		}
	}
}

func TestSpellZeroIsTheUsualSpellAtNobody(t *testing.T) {
	s := newStartedServer(t)
	offer := duel.AskSpells{Left: []duel.Spell{duel.Missile}, Right: []duel.Spell{duel.DispelMagic}}
	s.send(wire.Question{ID: 1, Ask: offer})
	got := s.receive(&spellsCast{left: 0, right: 0})
	s.send(wire.Question{ID: 2, Usual: duel.Answer{Targets: []duel.ID{2, 1}}, Ask: duel.AskSubjects{Aims: []duel.Aim{
		{Spell: duel.Missile, Hand: duel.Left, Legal: []duel.ID{1, 2, 0}},
		{Spell: duel.DispelMagic, Hand: duel.Right, Legal: []duel.ID{1, 2}},
	}}})
	got = append(got, s.receive(&directions{left: 2, right: 2})...)
	want := []wire.Message{
		wire.Answer{ID: 1, Answer: &duel.Answer{Spells: spells.Pair{Left: duel.Missile, Right: duel.DispelMagic}}},
		wire.Answer{ID: 2, Answer: &duel.Answer{Targets: []duel.ID{0, 2}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestALateReplyIsDroppedUnlessItFitsTheOpenQuestion(t *testing.T) {
	s := newStartedServer(t)
	s.send(
		wire.Question{ID: 1, Ask: duel.AskSpells{}},
		wire.Expired{ID: 1},
		wire.Question{ID: 2, Ask: duel.AskGestures{}},
		wire.Expired{ID: 2},
		wire.Question{ID: 3, Ask: duel.AskGestures{}},
	)
	got := s.receive(&spellsCast{left: 1}, &gesturesUsed{left: 1}, &gesturesUsed{left: 2})
	want := []wire.Message{wire.Answer{ID: 3, Answer: &duel.Answer{Gestures: duel.Gestures{Left: duel.Fingers}}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWhatCannotBeAskedGetsItsUsualAnswerAndANote(t *testing.T) {
	for _, ask := range []duel.Ask{duel.AskElement{}, duel.AskBank{}, duel.AskRelease{}, duel.AskExtend{}} {
		s := newStartedServer(t)
		got := s.send(wire.Question{ID: 5, Ask: ask})
		if _, noted := s.sent[0].(*eventInfo); !noted || !reflect.DeepEqual(got, []wire.Message{wire.Answer{ID: 5}}) {
			t.Errorf("%T: answered %+v, sent %+v", ask, got, s.sent)
		}
	}
}

func TestTheServerReportsATurn(t *testing.T) {
	s := newStartedServer(t)
	var messages []wire.Message
	for _, event := range []duel.Event{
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
		messages = append(messages, wire.Event{Event: event})
	}
	s.send(messages...)
	want := []packet{
		&roundBegin{turn: 1},
		&gesturesSeen{records: []gestureRecord{{wizard: 2, left: 5, right: 8}}},
		&gesturesSeen{closed: true},
		&spellCast{source: 2, target: 1, spell: 14, worked: 0, text: "%S's Missile breaks on %T's Shield."},
		&newMonster{monster: 101, kind: 2, owner: 2, name: "Ogre 1"},
		&eventInfo{target: 1, text: "%T is hasted for the next 3 turns."},
		&eventInfo{target: 1, text: "%T is blind from now on."},
		&eventInfo{target: 2, text: "%T surrenders with both palms."},
		&creatureState{records: []stateRecord{{being: 1, hp: 15, bits: 1<<14 | 1<<2}}},
		&creatureState{records: []stateRecord{{being: 2, hp: 15, bits: 1 << 1}}},
		&creatureState{records: []stateRecord{{being: 101, hp: 2, bits: 0}}},
		&creatureState{closed: true},
		&endGame{winners: []int32{1}},
	}
	for i := range want {
		if !reflect.DeepEqual(s.sent[i], want[i]) {
			t.Errorf("packet %d is %+v, not %+v", i, s.sent[i], want[i])
		}
	}
}

// A playerState is what a player has learned from the client's end during one duel.
type playerState struct {
	view         duel.View
	lastQuestion wire.Question
	attackTexts  []string
}

func (p *playerState) apply(t *testing.T, messages []wire.Message) {
	t.Helper()
	for _, m := range messages {
		switch m := m.(type) {
		case wire.Question:
			p.lastQuestion = m
		case wire.Event:
			if err := p.view.Apply(m.Event); err != nil {
				t.Fatal(err)
			}
			if attack, ok := m.Event.(duel.Attacked); ok {
				p.attackTexts = append(p.attackTexts, attack.Text)
			}
		}
	}
}

// The server in this test numbers its beings as it likes, introduces wizards before startGame,
// and never sends roundBegin.
func TestTheClientPlaysOnAForeignServer(t *testing.T) {
	const rival, own, goblin = 7001, -5, 3
	c := newEndpoint(t, NewClient)
	for game := range 2 {
		var player playerState
		player.apply(t, c.receive(
			&newPlayer{wizard: rival, name: "%T"},
			&newPlayer{wizard: own, name: "Us"},
			&startGame{wizard: own, timeout: 30},
			&askGestures{},
		))
		c.send(wire.Answer{ID: player.lastQuestion.ID, Answer: &duel.Answer{Gestures: duel.Gestures{Left: duel.Knife}}})

		player.apply(t, c.receive(
			&gesturesSeen{records: []gestureRecord{{wizard: rival, left: 4, right: 77}}, closed: true},
			&newMonster{monster: goblin, kind: 1, owner: rival, name: "Grub"},
			&askDirections{left: 41, targets: []int32{rival, goblin}},
		))
		q := player.lastQuestion
		if got := fmt.Sprint(q.Ask, q.Usual.Targets, q.Seconds); got != "{[{stab left [w1 m1 nobody]}]} [w1] 15" {
			t.Errorf("game %d: asked %s", game, got)
		}
		c.send(wire.Answer{ID: q.ID, Answer: &duel.Answer{Targets: []duel.ID{101}}})
		if !reflect.DeepEqual(c.sent, []packet{&directions{left: goblin}}) {
			t.Errorf("game %d: sent %+v", game, c.sent)
		}

		states := []stateRecord{{being: own, hp: 14, bits: 1 << 4}, {being: goblin, hp: 0, bits: 1}}
		player.apply(t, c.receive(
			&monsterAttack{monster: goblin, target: own, damage: 1, text: "%S bites %T for %D."},
			&creatureState{records: states, closed: true},
			&endGame{winners: []int32{rival}},
		))
		view := &player.view
		us := view.Being(view.You)
		got := fmt.Sprint(us.Name, us.HP, us.Under(duel.Protection, 1), us.Moves[0].Gestures,
			view.Beings[0].Moves[0].Gestures, view.Beings[2].State, view.Winners)
		if got != "Us14 true {K -} {W ?} dead [w1]" {
			t.Errorf("game %d ends as %s", game, got)
		}
		if !slices.Equal(player.attackTexts, []string{"%T's goblin bites Us for 1."}) {
			t.Errorf("game %d: the attacks are told as %q", game, player.attackTexts)
		}
	}
}
