package netaddr

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"
	"time"
)

// permissionRetryDelay is the wait between two attempts to connect, while macOS may be asking for permission.
const permissionRetryDelay = 500 * time.Millisecond

// A dialFunc makes one attempt to connect. Its error has been through rootCause.
type dialFunc func(context.Context) (net.Conn, error)

// dialAwaitingPermission calls dial until it gives something other than "no route to host", or the context ends.
// From version 15, macOS gives that error at once while it asks the player whether a program may use the local
// network, and also after he has refused. See Apple's technote TN3179.
func dialAwaitingPermission(ctx context.Context, dial dialFunc) (net.Conn, error) {
	for {
		conn, err := dial(ctx)
		if !errors.Is(err, syscall.EHOSTUNREACH) {
			return conn, err
		}
		deadline, hasDeadline := ctx.Deadline()
		// An attempt that the deadline cut short would report a timeout, and hide the cause.
		if hasDeadline && time.Until(deadline) < 2*permissionRetryDelay {
			return nil, fmt.Errorf("%w; if the address is right, allow Spellcast in System Settings, "+
				"under Privacy & Security, Local Network", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(permissionRetryDelay):
		}
	}
}
