package main

import (
	"bufio"
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// echoBufferSize matches the buffer through which the game's server reads each connection.
const echoBufferSize = 4096

// serveEcho sends every client's bytes back to it, until the listener is closed.
func serveEcho(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			// The wrappers keep Linux from using splice(2), which a server that has to read its frames could not use.
			_, _ = io.CopyBuffer(struct{ io.Writer }{conn}, struct{ io.Reader }{conn}, make([]byte, echoBufferSize))
			_ = conn.Close()
		}()
	}
}

// echoDuel is the duelRunner of the baseline, given the turns from recordTurns.
// It opens a connection for each player, and both replay the turns from a random one onwards.
func (c *clients) echoDuel(turns [][]byte, rng *rand.Rand, ready func()) error {
	ticks := newMetronome(c.load.Pace, rng)
	firstTurn := rng.IntN(len(turns))
	results := make(chan error, playersPerDuel)
	for range playersPerDuel {
		conn, err := net.Dial("tcp", c.addr)
		if err != nil {
			return err
		}
		go func() { results <- c.echoTurns(conn, turns, firstTurn, ticks) }()
	}
	ready()
	return waitForPlayers(results)
}

// echoTurns sends one turn's bytes at each tick and times their return, until the measuring is over.
// It then closes the connection.
func (c *clients) echoTurns(conn net.Conn, turns [][]byte, firstTurn int, ticks metronome) error {
	defer func() { _ = conn.Close() }()
	reader := bufio.NewReader(conn)
	for i := firstTurn; !c.isOver(); i++ {
		ticks.wait()
		data := turns[i%len(turns)]
		start := time.Now()
		if _, err := conn.Write(data); err != nil {
			return err
		}
		if _, err := reader.Discard(len(data)); err != nil {
			return err
		}
		c.recordLatency(start)
	}
	return nil
}

// recordTurns plays a duel against the apprentice within this process, and returns the bytes that passed
// over the player's connection, in both directions, in each turn.
func recordTurns() ([][]byte, error) {
	terms := duelTerms()
	terms.Seats[1].Bot = "apprentice"
	fixedSeed := func() uint64 { return 1 }
	s, err := server.New(server.Config{DefaultTerms: terms, Bots: local.BotProvider, NextSeed: fixedSeed})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	conn := &recordingConn{Conn: s.ConnectInProcess()}
	client := netclient.New(conn, netclient.Options{Name: "Ann"})
	_, err = local.RunBot(client, bot.Func(dueltest.NewPlayer(1).Answer))
	client.Close()
	if err != nil {
		return nil, err
	}
	// The first part also holds the handshake, and the last part holds the end of the duel and its record.
	parts := bytes.SplitAfter(conn.recorded, []byte(`"turn-ended"`))
	return parts[1 : len(parts)-1], nil
}

// A recordingConn keeps a copy of all the bytes that are read from a connection or written to it.
type recordingConn struct {
	net.Conn
	mu       sync.Mutex
	recorded []byte
}

func (c *recordingConn) record(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recorded = append(c.recorded, data...)
}

func (c *recordingConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	c.record(data[:n])
	return n, err
}

func (c *recordingConn) Write(data []byte) (int, error) {
	c.record(data)
	return c.Conn.Write(data)
}
