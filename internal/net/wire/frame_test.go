package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// fromHex decodes hexadecimal digits, which may be grouped with spaces.
func fromHex(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

func TestFramesMayBeSplitJoinedAndPrecededByNoise(t *testing.T) {
	frames := []Frame{
		{Type: 4, Body: fromHex("00000001 00000002")},
		{Type: 3, Body: []byte{}},
		{Type: 99, Body: fromHex("deadbeef")},
	}
	stream := slices.Concat(
		fromHex("dead dead be"), frames[0].Bytes(), frames[1].Bytes(), make([]byte, maxNoise), frames[2].Bytes())
	for _, r := range []io.Reader{bytes.NewReader(stream), iotest.OneByteReader(bytes.NewReader(stream))} {
		reader := NewReader(r, MaxFromClient)
		for _, want := range frames {
			if got, err := reader.Read(); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("got %v, %v, want %v", got, err, want)
			}
		}
		if _, err := reader.Read(); !errors.Is(err, io.EOF) {
			t.Errorf("got %v at the end, want io.EOF", err)
		}
	}
}

func TestBadFramesNameTheCause(t *testing.T) {
	for want, stream := range map[string][]byte{
		"no start marker":          append(make([]byte, maxNoise+1), Frame{Type: 3}.Bytes()...),
		"length is 15":             fromHex("deadbeef 0000000f"),
		"length is 65537":          fromHex("deadbeef 00010001"),
		"length is 4294967295":     fromHex("deadbeef ffffffff"),
		"end marker is 0x0000cafe": fromHex("deadbeef 00000010 00000003 0000cafe"),
		"unexpected EOF":           fromHex("deadbeef 00000014 00000003"),
		"3 bytes that are no":      []byte("GET"),
	} {
		_, err := NewReader(bytes.NewReader(stream), MaxFromClient).Read()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLongestFrameIsAccepted(t *testing.T) {
	frame := Frame{Type: 99, Body: make([]byte, MaxFromServer-frameOverhead)}
	got, err := NewReader(bytes.NewReader(frame.Bytes()), MaxFromServer).Read()
	if err != nil || len(got.Body) != len(frame.Body) {
		t.Errorf("got %d bytes, %v", len(got.Body), err)
	}
}

func FuzzFrames(f *testing.F) {
	seeds := []Frame{{Type: 3}, {Type: 4, Body: fromHex("00000003 00000007")}, {Type: 99, Body: fromHex("deadbeef")}}
	for _, line := range publishedJSON(f) {
		seeds = append(seeds, jsonFrame(line))
	}
	for _, frame := range seeds {
		f.Add(append([]byte("noise"), frame.Bytes()...))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		reader := NewReader(bytes.NewReader(stream), MaxFromClient)
		for {
			frame, err := reader.Read()
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, ErrMalformed) {
				return
			}
			if err != nil || !bytes.Contains(stream, frame.Bytes()) {
				t.Fatalf("read %+v, %v", frame, err)
			}
		}
	})
}
