package backend

import (
	"time"

	"spellcast/duel"
	"spellcast/netclient"
)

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

	// DownloadClubDuels has the browser save a member's duels, as the zip file that his club makes. It does not wait.
	DownloadClubDuels(clubURL, member string)

	// PlaceBeforeReload returns where the player was in this tab before the page was loaded.
	PlaceBeforeReload() Place
	// SavePlan keeps the player's half-made plan, as JSON, for the next [Place]. It does not wait.
	SavePlan(plan []byte)
	// SaveMuted keeps the names that the player has muted at his table, until he leaves it. It does not wait.
	SaveMuted(names []string)
	// SaveBookmark replaces the bookmark of the next [Place]. It does not wait.
	SaveBookmark(Bookmark)
}

// A Place is where a tab's player was. It is the zero Place if he was in the menus, or cannot return.
type Place struct {
	// Duel is his duel, if he had a seat. Plan is then what SavePlan was given since his last answer, or nil.
	Duel UnfinishedDuel
	Plan []byte
	// Club is nil unless he was playing or watching a club's duel. Plan then applies too.
	Club *ClubTable
	// Address and Options lead back to the table, if he was a spectator.
	Address string
	Options netclient.Options
	// Muted is what SaveMuted was last given at that table.
	Muted    []string
	Bookmark Bookmark
}

// A Bookmark names the puzzle, lesson, spell's example or replay that is on the board. It is otherwise zero.
type Bookmark struct {
	// Puzzle is the ID of a built-in puzzle. PuzzleBegan decides which day's daily puzzle it may count as.
	Puzzle      string    `json:"puzzle,omitzero"`
	PuzzleBegan time.Time `json:"puzzleBegan,omitzero"`
	// Lesson is the ID of a lesson of the tutorial.
	Lesson string `json:"lesson,omitzero"`
	// Stop is the ID of a stop of the campaign. The player is going through the examples of Spells, and has reached
	// that of Spell.
	Stop   string       `json:"stop,omitzero"`
	Spells []duel.Spell `json:"spells,omitzero"`
	Spell  duel.Spell   `json:"spell,omitzero"`
	// Replay is the name of a past duel, of which Sets sets of gestures have been shown.
	Replay string `json:"replay,omitzero"`
	Sets   int    `json:"sets,omitzero"`
	// ReplayLink is the link from which the replay was fetched, if its duel is a club's.
	ReplayLink string `json:"replayLink,omitzero"`
}
