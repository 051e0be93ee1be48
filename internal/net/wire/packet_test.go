package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"spellcast/duel"
)

func unhex(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

// written holds every hackfest message, with its length, type and body written out from the protocol's table.
var written = []struct {
	packet packet
	bytes  string
}{
	{&askWelcome{1, "Hi"}, "00000017 00000001 00000001 486900"},
	{&clientDetails{"Ann"}, "00000018 00000002 00000004 416e6e00"},
	{&askGestures{}, "00000010 00000003"},
	{&gesturesUsed{3, 7}, "00000018 00000004 00000003 00000007"},
	{&askSpells{[]int32{1, 30}, nil}, "00000020 00000005 00000002 00000001 0000001e 00000000"},
	{&spellsCast{30, 0}, "00000018 00000006 0000001e 00000000"},
	{&gesturesSeen{records: [][3]int32{{2, 4, 8}}}, "0000001c 00000007 00000002 00000004 00000008"},
	{&gesturesSeen{closed: true}, "0000001c 00000007 00000000 00000000 00000000"},
	{&askDirections{14, 41, []int32{1, 101}}, "00000024 00000008 0000000e 00000029 00000002 00000001 00000065"},
	{&directions{101, 0}, "00000018 00000009 00000065 00000000"},
	{&spellCast{1, 2, 14, 1, "%S"}, "00000027 0000000a 00000001 00000002 0000000e 00000001 00000003 255300"},
	{&creatureState{records: [][3]int32{{1, -2, 0x11}}}, "0000001c 0000000b 00000001 fffffffe 00000011"},
	{&creatureState{closed: true}, "00000014 0000000b 00000000"},
	{&endGame{[]int32{2, 4}}, "0000001c 0000000c 00000002 00000002 00000004"},
	{&newPlayer{2, "Zoë"}, "0000001d 0000000d 00000002 00000005 5a6fc3ab00"},
	{&askMonsters{[]int32{101, 101}, []int32{2}}, "00000024 0000000f 00000002 00000065 00000065 00000001 00000002"},
	{&monsterDirections{[][2]int32{{101, 2}, {102, 0}}}, "00000024 00000010 00000002 00000065 00000002 00000066 00000000"},
	{&newMonster{101, 4, 2, "G"}, "00000022 00000011 00000065 00000004 00000002 00000002 4700"},
	{&monsterAttack{101, 1, 4, "%D"}, "00000023 00000012 00000065 00000001 00000004 00000003 254400"},
	{&eventInfo{3, 0, 1, 101, ""}, "00000025 00000013 00000003 00000000 00000001 00000065 00000001 00"},
	{&startGame{2, 60}, "00000018 00000014 00000002 0000003c"},
	{&askCharmHand{2}, "00000014 00000015 00000002"},
	{&askParalysisHand{3}, "00000014 00000016 00000003"},
	{&askCharmGesture{2, 1}, "00000018 00000017 00000002 00000001"},
	{&charmHand{3, 2}, "00000018 00000018 00000003 00000002"},
	{&paralysisHand{3, 1}, "00000018 00000019 00000003 00000001"},
	{&charmGesture{2, 6}, "00000018 0000001a 00000002 00000006"},
	{&nameInUse{}, "00000010 0000001b"},
	{&roundBegin{300}, "00000014 0000001c 0000012c"},
}

func TestEveryMessageMatchesItsBytes(t *testing.T) {
	types := map[int32]bool{}
	for _, w := range written {
		want := unhex("deadbeef" + w.bytes + "abcdfeda")
		if got := encode(w.packet).Bytes(); !bytes.Equal(got, want) {
			t.Errorf("%T is written as %x, not %x", w.packet, got, want)
		}
		frame, err := NewReader(bytes.NewReader(want), MaxFromClient).Read()
		if err != nil {
			t.Fatalf("%T: %v", w.packet, err)
		}
		if got, err := decode(frame); err != nil || !reflect.DeepEqual(got, w.packet) {
			t.Errorf("%s is read as %+v, %v", w.bytes, got, err)
		}
		types[frame.Type] = true
	}
	if len(types) != 27 {
		t.Errorf("%d messages are covered", len(types))
	}
}

func TestOtherSpellingsAreRead(t *testing.T) {
	for name, c := range map[string]struct {
		number int32
		body   string
		want   packet
	}{
		"a bare name":               {2, "416e6e00", &clientDetails{"Ann"}},
		"a length without the NUL":  {2, "00000003 416e6e00", &clientDetails{"Ann"}},
		"Latin-1":                   {13, "00000001 00000004 5a6feb00", &newPlayer{1, "Zoë"}},
		"an empty 28":               {28, "", &roundBegin{}},
		"bytes left over":           {4, "00000001 00000002 ffff", &gesturesUsed{1, 2}},
		"a closing 7 with no pad":   {7, "00000000", &gesturesSeen{closed: true}},
		"a closing 11 with padding": {11, "00000000 00000000 00000000", &creatureState{closed: true}},
		"a whole run in one frame": {
			7, "00000001 00000002 00000003 00000002 00000004 00000005 00000000",
			&gesturesSeen{[][3]int32{{1, 2, 3}, {2, 4, 5}}, true},
		},
		"there is no 14":  {14, "ff", nil},
		"an unknown type": {-7, "ff", nil},
	} {
		if got, err := decode(Frame{c.number, unhex(c.body)}); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABodyThatEndsEarlyIsAnError(t *testing.T) {
	frames := []Frame{
		{5, unhex("7fffffff 00000001")},
		{12, unhex("ffffffff")},
		{16, unhex("00000002 00000065 00000002")},
		{13, unhex("00000001 7fffffff 41")},
		{7, unhex("00000001 00000002")},
	}
	for _, w := range written {
		if f := encode(w.packet); len(f.Body) > 0 && f.Type != 28 {
			frames = append(frames, Frame{f.Type, nil})
		}
	}
	for _, f := range frames {
		_, err := decode(f)
		if !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), fmt.Sprintf("message %d ends early", f.Type)) {
			t.Errorf("%+v: %v", f, err)
		}
	}
}

func TestOurNumberingStaysAsPublished(t *testing.T) {
	got := fmt.Sprintf("%d %d %d %d %d",
		[]duel.Hand{duel.Left, duel.Right},
		[]duel.Gesture{duel.Nothing, duel.Fingers, duel.Palm, duel.Snap, duel.Wave, duel.Digit, duel.Clap, duel.Knife, duel.Unseen},
		[]duel.Kind{duel.Goblin, duel.Ogre, duel.Troll, duel.Giant, duel.FireElemental, duel.IceElemental},
		[]duel.Spell{duel.Shield, duel.SummonElemental, duel.Missile, duel.Amnesia, duel.Protection, duel.Permanency, duel.Stab},
		duel.FirstMonster)
	if want := "[1 2] [0 1 2 3 4 5 6 7 8] [1 2 3 4 5 6] [1 13 14 23 30 40 41] 101"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
