package backend

import "spellcast/netclient"

// A Browser is what a [Backend] offers in addition if it runs in a web page. Such a backend cannot host a table,
// install a theme or read the clipboard, and its ExportDuel downloads the script and returns only the file's name.
type Browser interface {
	// CanStore reports whether the browser lets the page keep anything. If not, files last only as long as the page.
	CanStore() bool
	// Server returns the URL of the Spellcast server that sent the page, or "" if the page is from a plain file host.
	Server() string
	// TakeLink returns the link that the address bar has been given since the last call, or "". It does not wait.
	TakeLink() string
	// IsSeatedAt reports whether any open tab has a seat at the table of a link.
	IsSeatedAt(link string) bool

	// PlaceBeforeReload returns where the player was in this tab before the page was loaded.
	PlaceBeforeReload() Place
	// SavePlan keeps the player's half-made plan, as JSON, for the next [Place]. It does not wait.
	SavePlan(plan []byte)
}

// A Place is where a tab's player was. It is the zero Place if he was at no table, or cannot return to it.
type Place struct {
	// Duel is his duel, if he had a seat. Plan is then what SavePlan was given since his last answer, or nil.
	Duel UnfinishedDuel
	Plan []byte
	// Address and Options lead back to the table, if he was a spectator.
	Address string
	Options netclient.Options
}
