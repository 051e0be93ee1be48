package wire

import (
	"fmt"
	"reflect"
	"slices"
)

// A packet is one of the hackfest's 27 messages, or the frame that carries JSON.
type packet interface {
	// layout reads or writes the packet's fields in order.
	layout(b *body)
}

// packets holds an example of each type of packet, under its number.
var packets = [...]packet{
	1:   &askWelcome{},        // ASK_WELCOME
	2:   &clientDetails{},     // RCV_CLIENT_DETAILS
	3:   &askGestures{},       // ASK_FOR_GESTURES
	4:   &gesturesUsed{},      // RCV_GESTURES_USED
	5:   &askSpells{},         // ASK_FOR_SPELLS_CAST
	6:   &spellsCast{},        // RCV_SPELLS_CAST
	7:   &gesturesSeen{},      // SEND_GESTURES_SEEN
	8:   &askDirections{},     // ASK_SPELL_DIRECTIONS
	9:   &directions{},        // RCV_SPELL_DIRECTIONS
	10:  &spellCast{},         // SEND_SPELL_CAST
	11:  &creatureState{},     // SEND_CREATURE_STATE
	12:  &endGame{},           // SEND_END_GAME
	13:  &newPlayer{},         // SEND_NEWPLAYER_INFO
	15:  &askMonsters{},       // ASK_MONSTER_DIRECTIONS
	16:  &monsterDirections{}, // RCV_MONSTER_DIRECTIONS
	17:  &newMonster{},        // SEND_NEW_MONSTER_INFO
	18:  &monsterAttack{},     // SEND_MONSTER_ATTACK_INFO
	19:  &eventInfo{},         // SEND_EVENT_INFO
	20:  &startGame{},         // SEND_START_GAME
	21:  &askCharmHand{},      // ASK_CHARM_PERSON_CTRL_HAND
	22:  &askParalysisHand{},  // ASK_PARALYSIS_CTRL_HAND
	23:  &askCharmGesture{},   // ASK_CHARM_PERSON_CTRL_GESTURE
	24:  &charmHand{},         // RCV_CHARM_PERSON_CTRL_HAND
	25:  &paralysisHand{},     // RCV_PARALYSIS_CTRL_HAND
	26:  &charmGesture{},      // RCV_CHARM_PERSON_CTRL_GESTURE
	27:  &nameInUse{},         // USERNAME_IN_USE_ALREADY
	28:  &roundBegin{},        // SEND_ROUND_BEGIN
	100: &jsonText{},          // the JSON dialect
}

func encode(p packet) Frame {
	b := body{writing: true}
	p.layout(&b)
	number := slices.IndexFunc(packets[:], func(example packet) bool { return reflect.TypeOf(example) == reflect.TypeOf(p) })
	return Frame{Type: int32(number), Body: b.data}
}

// decode returns nil for a type that it does not know, and ignores bytes that are left over.
func decode(f Frame) (packet, error) {
	if f.Type < 0 || int(f.Type) >= len(packets) || packets[f.Type] == nil {
		return nil, nil
	}
	p, _ := reflect.TypeAssert[packet](reflect.New(reflect.TypeOf(packets[f.Type]).Elem()))
	b := body{data: f.Body}
	if p.layout(&b); b.short {
		return nil, malformed(fmt.Sprintf("the body of message %d ends early", f.Type))
	}
	return p, nil
}

type askWelcome struct {
	version  int32
	greeting string
}

func (p *askWelcome) layout(b *body) {
	b.ints(&p.version)
	b.str(&p.greeting)
}

type clientDetails struct{ name string }

func (p *clientDetails) layout(b *body) {
	// A length begins with a zero byte, which no name does.
	if b.writing || len(b.data) >= 4 && b.data[0] == 0 {
		b.lstr(&p.name)
	} else {
		b.str(&p.name)
	}
}

type askGestures struct{}

func (*askGestures) layout(*body) {}

type gesturesUsed struct{ left, right int32 }

func (p *gesturesUsed) layout(b *body) { b.ints(&p.left, &p.right) }

type askSpells struct{ left, right []int32 }

func (p *askSpells) layout(b *body) {
	b.list(&p.left)
	b.list(&p.right)
}

type spellsCast struct{ left, right int32 }

func (p *spellsCast) layout(b *body) { b.ints(&p.left, &p.right) }

type gesturesSeen struct {
	records [][3]int32 // wizard, left, right
	closed  bool
}

func (p *gesturesSeen) layout(b *body) { b.run(&p.records, &p.closed, 3) }

type askDirections struct {
	left, right int32
	targets     []int32
}

func (p *askDirections) layout(b *body) {
	b.ints(&p.left, &p.right)
	b.list(&p.targets)
}

type directions struct{ left, right int32 }

func (p *directions) layout(b *body) { b.ints(&p.left, &p.right) }

type spellCast struct {
	source, target, spell, worked int32
	text                          string
}

func (p *spellCast) layout(b *body) {
	b.ints(&p.source, &p.target, &p.spell, &p.worked)
	b.lstr(&p.text)
}

type creatureState struct {
	records [][3]int32 // creature, hit points, state bits
	closed  bool
}

func (p *creatureState) layout(b *body) { b.run(&p.records, &p.closed, 1) }

type endGame struct{ winners []int32 }

func (p *endGame) layout(b *body) { b.list(&p.winners) }

type newPlayer struct {
	wizard int32
	name   string
}

func (p *newPlayer) layout(b *body) {
	b.ints(&p.wizard)
	b.lstr(&p.name)
}

type askMonsters struct{ monsters, targets []int32 }

func (p *askMonsters) layout(b *body) {
	b.list(&p.monsters)
	b.list(&p.targets)
}

type monsterDirections struct {
	pairs [][2]int32 // monster, target
}

func (p *monsterDirections) layout(b *body) {
	if n := b.count(len(p.pairs), 8); !b.writing && n > 0 {
		p.pairs = make([][2]int32, n)
	}
	for i := range p.pairs {
		b.ints(&p.pairs[i][0], &p.pairs[i][1])
	}
}

type newMonster struct {
	monster, kind, owner int32
	name                 string
}

func (p *newMonster) layout(b *body) {
	b.ints(&p.monster, &p.kind, &p.owner)
	b.lstr(&p.name)
}

type monsterAttack struct {
	monster, target, damage int32
	text                    string
}

func (p *monsterAttack) layout(b *body) {
	b.ints(&p.monster, &p.target, &p.damage)
	b.lstr(&p.text)
}

type eventInfo struct {
	kind, speaker, source, target int32
	text                          string
}

func (p *eventInfo) layout(b *body) {
	b.ints(&p.kind, &p.speaker, &p.source, &p.target)
	b.lstr(&p.text)
}

type startGame struct{ wizard, timeout int32 }

func (p *startGame) layout(b *body) { b.ints(&p.wizard, &p.timeout) }

type askCharmHand struct{ target int32 }

func (p *askCharmHand) layout(b *body) { b.ints(&p.target) }

type askParalysisHand struct{ target int32 }

func (p *askParalysisHand) layout(b *body) { b.ints(&p.target) }

type askCharmGesture struct{ target, hand int32 }

func (p *askCharmGesture) layout(b *body) { b.ints(&p.target, &p.hand) }

type charmHand struct{ target, hand int32 }

func (p *charmHand) layout(b *body) { b.ints(&p.target, &p.hand) }

type paralysisHand struct{ target, hand int32 }

func (p *paralysisHand) layout(b *body) { b.ints(&p.target, &p.hand) }

type charmGesture struct{ target, gesture int32 }

func (p *charmGesture) layout(b *body) { b.ints(&p.target, &p.gesture) }

type nameInUse struct{}

func (*nameInUse) layout(*body) {}

type roundBegin struct {
	turn int32 // 0 if the body is empty
}

func (p *roundBegin) layout(b *body) {
	if b.writing || len(b.data) >= 4 {
		b.ints(&p.turn)
	}
}

type jsonText struct{ text string }

func (p *jsonText) layout(b *body) { b.str(&p.text) }
