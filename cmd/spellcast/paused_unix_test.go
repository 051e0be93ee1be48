//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// unfinishedDuel returns the record of a duel of two random players that has lasted that many turns.
func unfinishedDuel(b *testing.B, turns int) []byte {
	b.Helper()
	for seed := uint64(0); ; seed++ {
		seats := []record.Seat{{Name: "Ann"}, {Name: "Bob"}}
		m, err := match.New("", record.Header{Seed: seed, Limit: 200, Seats: seats})
		player := dueltest.NewPlayer(seed)
		for err == nil && !m.Over() && m.Turn() <= turns {
			q := m.OpenQuestions()[0]
			answer := player.Answer(nil, q.Question)
			err = m.Play(record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer})
		}
		if err != nil {
			b.Fatal(err)
		}
		if !m.Over() {
			return m.Record().Bytes()
		}
	}
}

// savePausedTable saves a table with that number and record in a home, and returns the token of its first seat.
func savePausedTable(b *testing.B, home string, number int, text []byte) string {
	b.Helper()
	state := server.NewTableState(duel.Terms{Seats: make([]duel.Place, 2)}, "")
	token := state.Reserve(0, "Ann")
	state.Reserve(1, "Bob")
	state.Hosted = false
	state.Table = number
	state.Record = fmt.Sprint(number, ".jsonl")
	file, err := server.TableStore(home).Lock(fmt.Sprint(number))
	defer file.Unlock()
	err = errors.Join(err, file.Write(state), os.MkdirAll(record.Dir(home), 0o750))
	if err := errors.Join(err, os.WriteFile(filepath.Join(record.Dir(home), state.Record), text, 0o600)); err != nil {
		b.Fatal(err)
	}
	return token
}

// BenchmarkPausedTables measures the CPU time of a whole run of "serve" among 2,000 paused tables of 30 turns: it
// starts, gives one player a seat back, and gets SIGTERM.
func BenchmarkPausedTables(b *testing.B) {
	home := b.TempDir()
	text := unfinishedDuel(b, 30)
	var token string
	for i := range 2000 {
		token = savePausedTable(b, home, i+1, text)
	}
	process.Binary(b)

	var cpu time.Duration
	for b.Loop() {
		addr, cmd := process.ServeIn(b, home)
		client, err := netclient.Dial(b.Context(), addr, netclient.Options{Token: token, Resume: true})
		if err != nil {
			b.Fatal(err)
		}
		for update := range client.Updates() {
			if _, ok := update.(netclient.Asked); ok {
				break
			}
		}
		err = errors.Join(client.Err(), cmd.Process.Signal(syscall.SIGTERM), cmd.Wait())
		client.Close()
		if err != nil {
			b.Fatal(err)
		}
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
}
