package wire

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestFramesMayBeSplitJoinedAndPrecededByNoise(t *testing.T) {
	want := []Frame{{4, unhex("00000001 00000002")}, {3, []byte{}}, {99, unhex("deadbeef")}}
	stream := slices.Concat(unhex("dead dead be"), want[0].Bytes(), want[1].Bytes(), make([]byte, maxNoise), want[2].Bytes())
	for _, r := range []io.Reader{bytes.NewReader(stream), iotest.OneByteReader(bytes.NewReader(stream))} {
		reader := NewReader(r, MaxFromClient)
		for _, w := range want {
			if got, err := reader.Read(); err != nil || !reflect.DeepEqual(got, w) {
				t.Fatalf("got %v, %v, want %v", got, err, w)
			}
		}
		if _, err := reader.Read(); !errors.Is(err, io.EOF) {
			t.Errorf("the end is %v", err)
		}
	}
}

func TestBadFramesNameTheCause(t *testing.T) {
	for want, stream := range map[string][]byte{
		"no start marker":          append(make([]byte, maxNoise+1), Frame{Type: 3}.Bytes()...),
		"length is 15":             unhex("deadbeef 0000000f"),
		"length is 65537":          unhex("deadbeef 00010001"),
		"length is 4294967295":     unhex("deadbeef ffffffff"),
		"end marker is 0x0000cafe": unhex("deadbeef 00000010 00000003 0000cafe"),
		"unexpected EOF":           unhex("deadbeef 00000014 00000003"),
		"3 bytes that are no":      []byte("GET"),
	} {
		if _, err := NewReader(bytes.NewReader(stream), MaxFromClient).Read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLongestFrameIsTaken(t *testing.T) {
	frame := Frame{Type: 99, Body: make([]byte, MaxFromServer-overhead)}
	if got, err := NewReader(bytes.NewReader(frame.Bytes()), MaxFromServer).Read(); err != nil || len(got.Body) != len(frame.Body) {
		t.Errorf("got %d bytes, %v", len(got.Body), err)
	}
}
