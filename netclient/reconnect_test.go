package netclient_test

import (
	"context"
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"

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
