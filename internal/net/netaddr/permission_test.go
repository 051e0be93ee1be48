package netaddr

import (
	"context"
	"errors"
	"net"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// dialAllowedAfter dials as on a Mac whose player takes that long to give permission. The host then answers with
// hostErr, which may be nil. It returns how long the dial took, and its error.
func dialAllowedAfter(t *testing.T, delay time.Duration, hostErr error) (took time.Duration, err error) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), dialTimeout)
		defer cancel()
		began := time.Now()
		_, err = dialAwaitingPermission(ctx, func(context.Context) (net.Conn, error) {
			if time.Since(began) < delay {
				return nil, syscall.EHOSTUNREACH
			}
			return nil, hostErr
		})
		took = time.Since(began)
	})
	return took, err
}

func TestADialWaitsForPermissionToUseTheLocalNetwork(t *testing.T) {
	if took, err := dialAllowedAfter(t, 4*time.Second, nil); err != nil || took != 4*time.Second {
		t.Errorf("with permission given late: %v after %v", err, took)
	}
	if _, err := dialAllowedAfter(t, time.Hour, nil); err == nil || !strings.Contains(err.Error(), "Local Network") {
		t.Errorf("with permission refused: %v", err)
	}
	if took, err := dialAllowedAfter(t, 0, errConnectionRefused); !errors.Is(err, errConnectionRefused) || took != 0 {
		t.Errorf("with no server: %v after %v", err, took)
	}
}
