// Package botupload defines the HTTP routes with which a program enters a bot on a club's ladder, and has their client.
// docs/ladder.md describes the routes.
package botupload

import "fmt"

// Path is the address to which a module is posted, relative to the club's. A bot's [Verdict] is beneath it, at its ID.
const Path = "ladder/api/bots"

// FightPath returns the address of a fight's page, relative to the club's.
func FightPath(id int) string { return fmt.Sprint("ladder/fights/", id) }

// A State says where a version of a bot stands with the ladder.
type State string

// The states of a version.
const (
	OnTrial State = "on-trial"
	Active  State = "active"
	Failed  State = "failed"
	// Retired is the state of a version that has been replaced or withdrawn.
	Retired State = "retired"
)

// A Verdict tells a bot's author how one version has done in its trial. A later club may add fields.
type Verdict struct {
	ID      int64  `json:"id"`
	Author  string `json:"author"`
	Version int    `json:"version"`
	State   State  `json:"state"`
	// Trial is the number of the trial fight.
	Trial int `json:"trial"`
	// Workers is how many fights the club can play at once just now.
	Workers int `json:"workers"`
	// Faults holds a sentence for each thing that went wrong.
	Faults []string `json:"faults,omitempty"`
	// Stderr is the end of the bot's standard error.
	Stderr string `json:"stderr,omitzero"`
}

// A Refusal is the body of every answer whose status is not 200.
type Refusal struct {
	// Reason is one or more sentences.
	Reason string `json:"error"`
}
