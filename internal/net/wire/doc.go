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
//  4. For a message from the client, add a method like netclient.Client.Rematch. It enqueues a call of session.send,
//     or of session.sendUntilAcked if the message must survive a broken connection. In package server, handle the
//     message in client.handleInLobby, or in table.handle, which returns its cost against the client's rate limit.
//     The window calls the method through backend.TableConn and board.Actions, which the app's session joins.
//  5. For a message from the server, send it from client.handleInLobby or from the table, and from table.catchUp too
//     if a client that joins late needs it. In package netclient, handle it in session.handle: check it as validate.go
//     does for the others, and publish it as a new type of Update. The window receives updates in the app's
//     session.handleUpdate.
//  6. Add a row to the table of JSON messages in docs/protocol.md.
//
// Older programs skip a message that they do not know, so the sender must manage without a reply. The hackfest dialect
// has a fixed set of messages and drops all others. [Capabilities], which netclient copies to a public type of the same
// name, tells the two dialects apart. It does not tell a newer server from an older one, as the KnownRules of
// [Tables] does for rule sets.
package wire
