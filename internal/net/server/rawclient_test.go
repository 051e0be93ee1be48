package server_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"spellcast/internal/net/wire"
)

// The frame types of the hackfest dialect that the tests use, as docs/protocol.md numbers them.
const (
	askWelcome    = 1
	clientDetails = 2
	askGestures   = 3
	gesturesUsed  = 4
	askSpells     = 5
	spellsCast    = 6
	gesturesSeen  = 7
	askDirections = 8
	directions    = 9
	spellCast     = 10
	creatureState = 11
	endGame       = 12
	newPlayer     = 13
	startGame     = 20
	nameInUse     = 27
	roundBegin    = 28
)

// A rawClient reads and writes frames, and knows no dialect.
type rawClient struct {
	t      *testing.T
	conn   net.Conn
	reader *wire.Reader
}

func dialRaw(t *testing.T, addr string) *rawClient {
	t.Helper()
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(hangTimeout))
	return &rawClient{t: t, conn: conn, reader: wire.NewReader(conn, wire.MaxFromServer)}
}

// textFrame returns the bytes of a frame whose body is one string.
func textFrame(frameType int32, text string) []byte {
	return wire.Frame{Type: frameType, Body: append([]byte(text), 0)}.Bytes()
}

func (r *rawClient) write(data []byte) {
	r.t.Helper()
	if _, err := r.conn.Write(data); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rawClient) sendJSON(text string) { r.write(textFrame(wire.JSONFrameType, text)) }

// sendHackfestHello asks for a seat in the hackfest dialect.
func (r *rawClient) sendHackfestHello(name string) { r.write(textFrame(clientDetails, name)) }

func (r *rawClient) sendInts(frameType int32, values ...int32) {
	body, _ := binary.Append(nil, binary.BigEndian, values)
	r.write(wire.Frame{Type: frameType, Body: body}.Bytes())
}

func (r *rawClient) read() wire.Frame {
	r.t.Helper()
	frame, err := r.reader.Read()
	if err != nil {
		r.t.Fatal(err)
	}
	return frame
}

// readThrough reads up to and including the next frame of a type, and returns the types of all the frames read.
func (r *rawClient) readThrough(frameType int32) []int32 {
	r.t.Helper()
	var types []int32
	for {
		frame := r.read()
		types = append(types, frame.Type)
		if frame.Type == frameType {
			return types
		}
	}
}

// expect reads frames until one contains the text.
func (r *rawClient) expect(text string) {
	r.t.Helper()
	for !bytes.Contains(r.read().Body, []byte(text)) {
		continue
	}
}

// expectHangUp reads until the server ends the connection.
func (r *rawClient) expectHangUp() {
	r.t.Helper()
	if _, err := io.Copy(io.Discard, r.conn); errors.Is(err, os.ErrDeadlineExceeded) {
		r.t.Fatal("the server has not hung up")
	}
}
