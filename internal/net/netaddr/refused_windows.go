package netaddr

import "golang.org/x/sys/windows"

// errConnectionRefused is the error from dialling an address on which nothing listens.
const errConnectionRefused = windows.WSAECONNREFUSED
