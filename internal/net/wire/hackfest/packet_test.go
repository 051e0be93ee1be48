package hackfest

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/net/wire"
)

// fromHex decodes hexadecimal digits, which may be grouped with spaces.
func fromHex(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

// examples holds a packet of every type, with the length, type and body that docs/protocol.md prescribes for it.
var examples = []struct {
	packet packet
	hex    string
}{
	{packet: &askWelcome{version: 1, greeting: "Hi"}, hex: "00000017 00000001 00000001 486900"},
	{packet: &clientDetails{name: "Ann"}, hex: "00000018 00000002 00000004 416e6e00"},
	{packet: &askGestures{}, hex: "00000010 00000003"},
	{packet: &gesturesUsed{left: 3, right: 7}, hex: "00000018 00000004 00000003 00000007"},
	{
		packet: &askSpells{left: []int32{1, 30}, right: nil},
		hex:    "00000020 00000005 00000002 00000001 0000001e 00000000",
	},
	{packet: &spellsCast{left: 30, right: 0}, hex: "00000018 00000006 0000001e 00000000"},
	{
		packet: &gesturesSeen{records: []gestureRecord{{wizard: 2, left: 4, right: 8}}},
		hex:    "0000001c 00000007 00000002 00000004 00000008",
	},
	{packet: &gesturesSeen{closed: true}, hex: "0000001c 00000007 00000000 00000000 00000000"},
	{
		packet: &askDirections{left: 14, right: 41, targets: []int32{1, 101}},
		hex:    "00000024 00000008 0000000e 00000029 00000002 00000001 00000065",
	},
	{packet: &directions{left: 101, right: 0}, hex: "00000018 00000009 00000065 00000000"},
	{
		packet: &spellCast{source: 1, target: 2, spell: 14, worked: 1, text: "%S"},
		hex:    "00000027 0000000a 00000001 00000002 0000000e 00000001 00000003 255300",
	},
	{
		packet: &creatureState{records: []stateRecord{{being: 1, hp: -2, bits: 0x11}}},
		hex:    "0000001c 0000000b 00000001 fffffffe 00000011",
	},
	{packet: &creatureState{closed: true}, hex: "00000014 0000000b 00000000"},
	{packet: &endGame{winners: []int32{2, 4}}, hex: "0000001c 0000000c 00000002 00000002 00000004"},
	{packet: &newPlayer{wizard: 2, name: "Zoë"}, hex: "0000001d 0000000d 00000002 00000005 5a6fc3ab00"},
	{
		packet: &askMonsters{monsters: []int32{101, 101}, targets: []int32{2}},
		hex:    "00000024 0000000f 00000002 00000065 00000065 00000001 00000002",
	},
	{
		packet: &monsterDirections{orders: []monsterOrder{{monster: 101, target: 2}, {monster: 102, target: 0}}},
		hex:    "00000024 00000010 00000002 00000065 00000002 00000066 00000000",
	},
	{
		packet: &newMonster{monster: 101, kind: 4, owner: 2, name: "G"},
		hex:    "00000022 00000011 00000065 00000004 00000002 00000002 4700",
	},
	{
		packet: &monsterAttack{monster: 101, target: 1, damage: 4, text: "%D"},
		hex:    "00000023 00000012 00000065 00000001 00000004 00000003 254400",
	},
	{
		packet: &eventInfo{kind: 3, speaker: 0, source: 1, target: 101, text: ""},
		hex:    "00000025 00000013 00000003 00000000 00000001 00000065 00000001 00",
	},
	{packet: &startGame{wizard: 2, timeout: 60}, hex: "00000018 00000014 00000002 0000003c"},
	{packet: &askCharmHand{target: 2}, hex: "00000014 00000015 00000002"},
	{packet: &askParalysisHand{target: 3}, hex: "00000014 00000016 00000003"},
	{packet: &askCharmGesture{target: 2, hand: 1}, hex: "00000018 00000017 00000002 00000001"},
	{packet: &charmHand{target: 3, hand: 2}, hex: "00000018 00000018 00000003 00000002"},
	{packet: &paralysisHand{target: 3, hand: 1}, hex: "00000018 00000019 00000003 00000001"},
	{packet: &charmGesture{target: 2, gesture: 6}, hex: "00000018 0000001a 00000002 00000006"},
	{packet: &nameInUse{}, hex: "00000010 0000001b"},
	{packet: &roundBegin{turn: 300}, hex: "00000014 0000001c 0000012c"},
}

func TestEveryPacketMatchesItsBytes(t *testing.T) {
	types := map[int32]bool{}
	for _, example := range examples {
		want := fromHex("deadbeef" + example.hex + "abcdfeda")
		if got := encode(example.packet).Bytes(); !bytes.Equal(got, want) {
			t.Errorf("%T is written as %x, not %x", example.packet, got, want)
		}
		frame, err := wire.NewReader(bytes.NewReader(want), wire.MaxFromClient).Read()
		if err != nil {
			t.Fatalf("%T: %v", example.packet, err)
		}
		if got, err := decode(frame); err != nil || !reflect.DeepEqual(got, example.packet) {
			t.Errorf("%s is read as %+v, %v", example.hex, got, err)
		}
		types[frame.Type] = true
	}
	if len(types) != 27 {
		t.Errorf("%d types are covered, want 27", len(types))
	}
}

func TestOtherServersAndClientsLayoutsAreRead(t *testing.T) {
	for name, c := range map[string]struct {
		frameType int32
		hex       string
		want      packet
	}{
		"a bare name":              {frameType: 2, hex: "416e6e00", want: &clientDetails{name: "Ann"}},
		"a length without the NUL": {frameType: 2, hex: "00000003 416e6e00", want: &clientDetails{name: "Ann"}},
		"an empty 28":              {frameType: 28, hex: "", want: &roundBegin{}},
		"a closing 7 with no pad":  {frameType: 7, hex: "00000000", want: &gesturesSeen{closed: true}},
		"there is no 14":           {frameType: 14, hex: "ff", want: nil},
		"an unknown type":          {frameType: -7, hex: "ff", want: nil},
		"Latin-1": {
			frameType: 13,
			hex:       "00000001 00000004 5a6feb00",
			want:      &newPlayer{wizard: 1, name: "Zoë"},
		},
		"bytes left over": {
			frameType: 4,
			hex:       "00000001 00000002 ffff",
			want:      &gesturesUsed{left: 1, right: 2},
		},
		"a closing 11 with padding": {
			frameType: 11,
			hex:       "00000000 00000000 00000000",
			want:      &creatureState{closed: true},
		},
		"a whole run in one frame": {
			frameType: 7,
			hex:       "00000001 00000002 00000003 00000002 00000004 00000005 00000000",
			want: &gesturesSeen{
				records: []gestureRecord{{wizard: 1, left: 2, right: 3}, {wizard: 2, left: 4, right: 5}},
				closed:  true,
			},
		},
	} {
		got, err := decode(wire.Frame{Type: c.frameType, Body: fromHex(c.hex)})
		if err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABodyThatEndsEarlyIsAnError(t *testing.T) {
	frames := []wire.Frame{
		{Type: 5, Body: fromHex("7fffffff 00000001")},
		{Type: 12, Body: fromHex("ffffffff")},
		{Type: 16, Body: fromHex("00000002 00000065 00000002")},
		{Type: 13, Body: fromHex("00000001 7fffffff 41")},
		{Type: 7, Body: fromHex("00000001 00000002")},
	}
	for _, example := range examples {
		_, mayBeEmpty := example.packet.(*roundBegin)
		if f := encode(example.packet); len(f.Body) > 0 && !mayBeEmpty {
			frames = append(frames, wire.Frame{Type: f.Type})
		}
	}
	for _, f := range frames {
		_, err := decode(f)
		want := fmt.Sprintf("message %d ends early", f.Type)
		if !errors.Is(err, wire.ErrMalformed) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", f, err)
		}
	}
}

func TestOurNumberingStaysAsPublished(t *testing.T) {
	got := fmt.Sprintf("%d %d %d %d %d",
		[]duel.Hand{duel.Left, duel.Right},
		[]duel.Gesture{
			duel.Nothing, duel.Fingers, duel.Palm, duel.Snap, duel.Wave, duel.Digit, duel.Clap, duel.Knife, duel.Unseen,
		},
		[]duel.Kind{duel.Goblin, duel.Ogre, duel.Troll, duel.Giant, duel.FireElemental, duel.IceElemental},
		spellNumbers(spells.SetOf(
			duel.Shield, duel.SummonElemental, duel.Missile, duel.Amnesia, duel.Protection, duel.Permanency, duel.Stab,
		)),
		duel.FirstMonster)
	if want := "[1 2] [0 1 2 3 4 5 6 7 8] [1 2 3 4 5 6] [1 13 14 23 30 40 41] 101"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExactlyTheClassicSpellsHaveNumbers(t *testing.T) {
	var numbered spells.Set
	for number := int32(-1); number < 300; number++ {
		if spell, _ := toSpell(number); spell != duel.NoSpell {
			numbered |= spells.SetOf(spell)
			if got := spellNumber(spell); got != number {
				t.Errorf("%d is read as %v, which is written as %d", number, spell, got)
			}
		}
	}
	if want := spells.Classic.Set(); numbered != want {
		t.Errorf("the numbered spells are %v, want %v", numbered.List(), want.List())
	}
}
