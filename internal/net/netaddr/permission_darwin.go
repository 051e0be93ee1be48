package netaddr

// asksForLocalNetwork is true on a system that asks the player before a program may use the local network.
const asksForLocalNetwork = true
