// Package nearby announces tables on the local network, and finds them there, by multicast DNS and DNS-SD.
//
// A server is an instance of the service _spellcast._tcp, whose TXT record holds a [Listing]. A server only
// answers queries, so a finder learns of a change, or that a server has gone, by asking again.
//
// Discovery is a convenience, and an address can always be typed instead. So the package reports no errors and logs
// nothing: an adapter that cannot do multicast simply has no tables.
package nearby

import (
	"io"
	"log"
	"os"
)

// Variable is the environment variable that turns off both announcing and finding, if its value is "off".
const Variable = "SPELLCAST_NEARBY"

const (
	serviceName = "_spellcast._tcp"
	domain      = "local."
)

// silentLogger replaces the standard logger, to which package mdns would write about every stray packet.
var silentLogger = log.New(io.Discard, "", 0)

// IsEnabled reports whether the environment allows announcing and finding.
func IsEnabled() bool { return os.Getenv(Variable) != "off" }
