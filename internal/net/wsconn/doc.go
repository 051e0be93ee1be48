// Package wsconn carries a stream of bytes over a WebSocket, as a [net.Conn] with working deadlines and a Close that
// never blocks. Each write is one binary message, and a reader sees no boundaries between messages.
//
// In a browser the package uses the browser's own WebSocket, so that the program links neither net/http nor crypto/tls.
package wsconn

import (
	"context"
	"net"
)

// A DialFunc opens the TCP connection that a WebSocket runs over.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)
