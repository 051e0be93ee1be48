package wire

// StoppingNotice is the text of the [Notice] that a server sends just before it stops.
const StoppingNotice = "The server is stopping."
