package hackfest

import (
	"reflect"
	"slices"

	"spellcast/internal/net/wire"
)

// A packet is the decoded body of one frame.
type packet interface {
	// layout reads or writes the packet's fields in order.
	layout(b *body)
}

// packetTypes holds an empty packet of each type, indexed by frame type. The comments give the names that the
// hackfest's notes use. There is no type 14.
var packetTypes = [...]packet{
	1:  &askWelcome{},        // ASK_WELCOME
	2:  &clientDetails{},     // RCV_CLIENT_DETAILS
	3:  &askGestures{},       // ASK_FOR_GESTURES
	4:  &gesturesUsed{},      // RCV_GESTURES_USED
	5:  &askSpells{},         // ASK_FOR_SPELLS_CAST
	6:  &spellsCast{},        // RCV_SPELLS_CAST
	7:  &gesturesSeen{},      // SEND_GESTURES_SEEN
	8:  &askDirections{},     // ASK_SPELL_DIRECTIONS
	9:  &directions{},        // RCV_SPELL_DIRECTIONS
	10: &spellCast{},         // SEND_SPELL_CAST
	11: &creatureState{},     // SEND_CREATURE_STATE
	12: &endGame{},           // SEND_END_GAME
	13: &newPlayer{},         // SEND_NEWPLAYER_INFO
	15: &askMonsters{},       // ASK_MONSTER_DIRECTIONS
	16: &monsterDirections{}, // RCV_MONSTER_DIRECTIONS
	17: &newMonster{},        // SEND_NEW_MONSTER_INFO
	18: &monsterAttack{},     // SEND_MONSTER_ATTACK_INFO
	19: &eventInfo{},         // SEND_EVENT_INFO
	20: &startGame{},         // SEND_START_GAME
	21: &askCharmHand{},      // ASK_CHARM_PERSON_CTRL_HAND
	22: &askParalysisHand{},  // ASK_PARALYSIS_CTRL_HAND
	23: &askCharmGesture{},   // ASK_CHARM_PERSON_CTRL_GESTURE
	24: &charmHand{},         // RCV_CHARM_PERSON_CTRL_HAND
	25: &paralysisHand{},     // RCV_PARALYSIS_CTRL_HAND
	26: &charmGesture{},      // RCV_CHARM_PERSON_CTRL_GESTURE
	27: &nameInUse{},         // USERNAME_IN_USE_ALREADY
	28: &roundBegin{},        // SEND_ROUND_BEGIN

	wire.JSONFrameType: &jsonText{},
}

func encode(p packet) wire.Frame {
	b := body{writing: true}
	p.layout(&b)
	frameType := slices.IndexFunc(packetTypes[:], func(example packet) bool {
		return reflect.TypeOf(example) == reflect.TypeOf(p)
	})
	return wire.Frame{Type: int32(frameType), Body: b.data}
}

// decode returns the packet in a frame, or nil if the frame's type is unknown. It ignores bytes that are left over.
func decode(f wire.Frame) (packet, error) {
	if f.Type < 0 || int(f.Type) >= len(packetTypes) || packetTypes[f.Type] == nil {
		return nil, nil
	}
	structType := reflect.TypeOf(packetTypes[f.Type]).Elem()
	p, _ := reflect.TypeAssert[packet](reflect.New(structType))
	b := body{data: f.Body}
	p.layout(&b)
	if b.truncated {
		return nil, wire.ShortBodyError(f)
	}
	return p, nil
}

// askWelcome is the server's first packet.
type askWelcome struct {
	version  int32
	greeting string
}

func (p *askWelcome) layout(b *body) {
	b.ints(&p.version)
	b.cString(&p.greeting)
}

// clientDetails is the client's request for a seat.
type clientDetails struct{ name string }

func (p *clientDetails) layout(b *body) {
	// Some clients leave out the length. A length begins with a zero byte, which no name does.
	hasLength := len(b.data) >= intSize && b.data[0] == 0
	if b.writing || hasLength {
		b.countedString(&p.name)
	} else {
		b.cString(&p.name)
	}
}

// askGestures asks for the gestures of both hands.
type askGestures struct{}

func (*askGestures) layout(*body) {}

// gesturesUsed answers askGestures.
type gesturesUsed struct{ left, right int32 }

func (p *gesturesUsed) layout(b *body) { b.ints(&p.left, &p.right) }

// askSpells lists the spells that each hand has completed, and asks which to cast.
type askSpells struct{ left, right []int32 }

func (p *askSpells) layout(b *body) {
	b.list(&p.left)
	b.list(&p.right)
}

// spellsCast answers askSpells with a spell for each hand, or 0 for none.
type spellsCast struct{ left, right int32 }

func (p *spellsCast) layout(b *body) { b.ints(&p.left, &p.right) }

// gesturesSeen is part of the run that shows each wizard's gestures in a set.
type gesturesSeen struct {
	records []gestureRecord
	closed  bool
}

func (p *gesturesSeen) layout(b *body) { layoutRun(b, &p.records, &p.closed, 3) }

type gestureRecord struct{ wizard, left, right int32 }

func (r *gestureRecord) layout(b *body) { b.ints(&r.wizard, &r.left, &r.right) }

// askDirections names the spell of each hand, and asks for their subjects. One list of targets serves both hands.
type askDirections struct {
	left, right int32
	targets     []int32
}

func (p *askDirections) layout(b *body) {
	b.ints(&p.left, &p.right)
	b.list(&p.targets)
}

// directions answers askDirections with a target for each hand.
type directions struct{ left, right int32 }

func (p *directions) layout(b *body) { b.ints(&p.left, &p.right) }

// spellCast reports a spell. Its worked field is 1 if the spell took effect, and otherwise 0.
type spellCast struct {
	source, target, spell, worked int32
	text                          string
}

func (p *spellCast) layout(b *body) {
	b.ints(&p.source, &p.target, &p.spell, &p.worked)
	b.countedString(&p.text)
}

// creatureState is part of the run that gives the state of each being, at the start and after each set of gestures.
type creatureState struct {
	records []stateRecord
	closed  bool
}

func (p *creatureState) layout(b *body) { layoutRun(b, &p.records, &p.closed, 1) }

type stateRecord struct{ being, hp, bits int32 }

func (r *stateRecord) layout(b *body) { b.ints(&r.being, &r.hp, &r.bits) }

// endGame reports the end of the duel.
type endGame struct{ winners []int32 }

func (p *endGame) layout(b *body) { b.list(&p.winners) }

// newPlayer introduces a wizard.
type newPlayer struct {
	wizard int32
	name   string
}

func (p *newPlayer) layout(b *body) {
	b.ints(&p.wizard)
	b.countedString(&p.name)
}

// askMonsters asks whom the client's monsters attack. A monster is listed once for each of its attacks.
type askMonsters struct{ monsters, targets []int32 }

func (p *askMonsters) layout(b *body) {
	b.list(&p.monsters)
	b.list(&p.targets)
}

// monsterDirections answers askMonsters.
type monsterDirections struct{ orders []monsterOrder }

type monsterOrder struct{ monster, target int32 }

func (p *monsterDirections) layout(b *body) {
	n := b.count(len(p.orders), 2*intSize)
	if !b.writing && n > 0 {
		p.orders = make([]monsterOrder, n)
	}
	for i := range p.orders {
		b.ints(&p.orders[i].monster, &p.orders[i].target)
	}
}

// newMonster reports that a monster has been summoned.
type newMonster struct {
	monster, kind, owner int32
	name                 string
}

func (p *newMonster) layout(b *body) {
	b.ints(&p.monster, &p.kind, &p.owner)
	b.countedString(&p.name)
}

// monsterAttack reports a monster's attack.
type monsterAttack struct {
	monster, target, damage int32
	text                    string
}

func (p *monsterAttack) layout(b *body) {
	b.ints(&p.monster, &p.target, &p.damage)
	b.countedString(&p.text)
}

// eventInfo reports anything that has no packet of its own. Its kind is infoText or one of the constants after it.
type eventInfo struct {
	kind, speaker, source, target int32
	text                          string
}

func (p *eventInfo) layout(b *body) {
	b.ints(&p.kind, &p.speaker, &p.source, &p.target)
	b.countedString(&p.text)
}

// startGame tells the client which wizard it plays, and the seconds allowed for gestures, or 0 for no clock.
type startGame struct{ wizard, timeout int32 }

func (p *startGame) layout(b *body) { b.ints(&p.wizard, &p.timeout) }

// askCharmHand asks which of the target's hands Charm Person controls.
type askCharmHand struct{ target int32 }

func (p *askCharmHand) layout(b *body) { b.ints(&p.target) }

// askParalysisHand asks which of the target's hands Paralysis holds.
type askParalysisHand struct{ target int32 }

func (p *askParalysisHand) layout(b *body) { b.ints(&p.target) }

// askCharmGesture asks which gesture the target's charmed hand makes.
type askCharmGesture struct{ target, hand int32 }

func (p *askCharmGesture) layout(b *body) { b.ints(&p.target, &p.hand) }

// charmHand answers askCharmHand.
type charmHand struct{ target, hand int32 }

func (p *charmHand) layout(b *body) { b.ints(&p.target, &p.hand) }

// paralysisHand answers askParalysisHand.
type paralysisHand struct{ target, hand int32 }

func (p *paralysisHand) layout(b *body) { b.ints(&p.target, &p.hand) }

// charmGesture answers askCharmGesture.
type charmGesture struct{ target, gesture int32 }

func (p *charmGesture) layout(b *body) { b.ints(&p.target, &p.gesture) }

// nameInUse refuses clientDetails. The client may send it again with another name.
type nameInUse struct{}

func (*nameInUse) layout(*body) {}

// roundBegin begins a set of gestures.
type roundBegin struct {
	// turn is 0 if the server has sent an empty body.
	turn int32
}

func (p *roundBegin) layout(b *body) {
	if b.writing || len(b.data) >= intSize {
		b.ints(&p.turn)
	}
}

// jsonText is a frame of the JSON dialect. This dialect only checks that its text is complete.
type jsonText struct{ text string }

func (p *jsonText) layout(b *body) { b.cString(&p.text) }
