// Package wire defines the protocol between client and server, which docs/protocol.md describes.
//
// The two ends exchange values of type [Message]. A [Dialect] turns messages into frames and back, and a [Frame] is
// the unit that travels over the connection. This package holds the JSON dialect. Package hackfest holds the binary
// dialect of 2005, and package handshake chooses between the two from a connection's first frames.
//
// # Adding a message
//
//  1. In message.go, declare a struct with JSON tags, and give it an isMessage method.
//  2. In json.go, add the struct to messageTypes under the name that it has on the wire.
//  3. Add an example line to testdata/messages.jsonl, which a test demands. Never change a line that is there.
//  4. Send the message and handle it. The server handles a client's messages in client.handleInLobby and
//     table.handle, in package server. The client handles a server's messages in session.handle, in package netclient.
//  5. Add a row to the table of JSON messages in docs/protocol.md.
//
// Older programs skip a message that they do not know, so the sender must manage without a reply. The hackfest dialect
// has a fixed set of messages and drops all others. If a caller has to know whether a feature is available, add a
// field to [Capabilities].
package wire
