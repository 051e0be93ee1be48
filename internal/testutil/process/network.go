package process

import "os"

// A test or a tool must never send multicast on the real network of the machine that runs it. So importing this package
// turns off the discovery of tables nearby, in this process and in all that it starts. Package netns turns it on again,
// inside a network of its own.
func init() { _ = os.Setenv("SPELLCAST_NEARBY", "off") }
