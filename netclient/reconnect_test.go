package netclient_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/netclient"
)

// The bubble's clock moves only while every goroutine waits, so the times below are exact.
func TestACheckFindsADeadConnectionAndRedialsWithoutDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clientEnd, serverEnd := net.Pipe()
		go func() { _, _ = serverEnd.Write(jsonScript(`{"type":"seated","table":1,"wizard":"w1"}`)) }()
		go func() { // The server hears everything, and never speaks again.
			for reader := wire.NewReader(serverEnd, wire.MaxFromServer); ; {
				if _, err := reader.Read(); err != nil {
					return
				}
			}
		}()
		dialled := make(chan time.Time, 100)
		client := netclient.New(clientEnd, netclient.Options{
			Name: "Ann",
			Redial: func(context.Context) (net.Conn, error) {
				dialled <- time.Now()
				return nil, errors.New("the network is down")
			},
		})
		defer client.Close()
		synctest.Wait()

		checked := time.Now()
		client.CheckConnection()
		if waited := (<-dialled).Sub(checked); waited > wire.SilenceTimeout/2 {
			t.Errorf("a dead connection is given %v", waited)
		}
		for range 8 { // The delay between attempts grows to its limit.
			<-dialled
		}
		synctest.Wait()
		checked = time.Now()
		client.CheckConnection()
		if waited := (<-dialled).Sub(checked); waited != 0 {
			t.Errorf("the client waits %v before it dials", waited)
		}
	})
}

func TestAReconnectionMakesUpForALostSaved(t *testing.T) {
	const (
		seated   = `{"type":"seated","table":1,"wizard":"w1"}`
		question = `{"type":"question","id":7,"ask":{"type":"gestures"}}`
		caughtUp = `{"type":"caught-up"}`
	)
	for name, c := range map[string]struct {
		days         int
		lastMessages []string
		want         int
	}{
		"a closed question":        {days: 3, lastMessages: []string{caughtUp}, want: 1},
		"a Saved that is not lost": {days: 3, lastMessages: []string{`{"type":"saved","id":7}`, caughtUp}, want: 1},
		"an open question":         {days: 3, lastMessages: []string{`{"type":"caught-up","open":[7]}`}, want: 0},
		"a live duel":              {days: 0, lastMessages: []string{caughtUp}, want: 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			table := fmt.Sprintf(`{"type":"table","stage":"playing","daysPerTurn":%d}`, c.days)
			serve := func(messages ...string) (clientEnd, serverEnd net.Conn) {
				clientEnd, serverEnd = net.Pipe()
				past := []string{seated, numbered(1, started), numbered(2, turnBegan), table}
				go func() { _, _ = serverEnd.Write(jsonScript(append(past, messages...)...)) }()
				go func() { _, _ = io.Copy(io.Discard, serverEnd) }()
				return clientEnd, serverEnd
			}
			first, firstServer := serve(caughtUp, question)
			redial := func(context.Context) (net.Conn, error) {
				second, _ := serve(c.lastMessages...)
				return second, nil
			}
			client := netclient.New(first, netclient.Options{Name: "Ann", Redial: redial})
			defer client.Close()
			saved, catchUps := 0, 0
			for update := range client.Updates() {
				switch u := update.(type) {
				case netclient.Asked:
					client.Answer(u.Question.ID, duel.Answer{})
					synctest.Wait()
					_ = firstServer.Close()
				case netclient.Saved:
					saved++
				case netclient.CaughtUp:
					catchUps++
				}
				if catchUps == 2 {
					break
				}
			}
			if catchUps != 2 || saved != c.want {
				t.Errorf("%s: %d connections gave Saved %d times (%v)", name, catchUps, saved, client.Err())
			}
		})
	}
}

// numbered gives an event's message its place in the table's stream.
func numbered(seq int, event string) string { return fmt.Sprintf(`{"seq":%d,%s`, seq, event[1:]) }
