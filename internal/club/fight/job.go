// Package fight plays the duels of a club's bot ladder, apart from the club itself. It defines the jobs and results
// that pass between a club and its workers, and the [Queue] that carries them. It knows nothing of the database.
package fight

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
)

// MaxAttempts is how often a job may fail, or kill its worker, before it is set aside.
const MaxAttempts = 3

// A Job asks for one fight. A worker ignores the fields that it does not know.
type Job struct {
	// ID is the fight's number at the club.
	ID int `json:"id"`
	// Seed settles the dice, and the choices of built-in bots. It also identifies the fight, because a restored backup
	// can give the same ID to another.
	Seed uint64 `json:"seed,string"`
	// RulesVersion is the club's version of the rules. A worker that has another cannot play the fight.
	RulesVersion int        `json:"rulesVersion"`
	Rules        duel.Rules `json:"rules,omitzero"`
	TurnLimit    int        `json:"turnLimit"`
	Bots         [2]Entrant `json:"bots"`
}

// An Entrant is one of a fight's bots. Exactly one of Level, Module and Remote is set.
type Entrant struct {
	// Name is the name of the bot's wizard.
	Name string `json:"name"`
	// Level is the id of a built-in level.
	Level string `json:"level,omitzero"`
	// Module is the [Digest] of a WebAssembly module.
	Module string `json:"module,omitzero"`
	// Remote is the number of the member whose bot lives behind the broker.
	Remote int64 `json:"remote,omitzero"`
}

// Digest returns the name by which a module is stored and fetched: its SHA-256 sum, in hexadecimal.
func Digest(module []byte) string {
	sum := sha256.Sum256(module)
	return hex.EncodeToString(sum[:])
}

// A Result is a fight that has been played. The club finds the winner by playing the inputs again.
type Result struct {
	// ID and Seed are the job's.
	ID     int            `json:"id"`
	Seed   uint64         `json:"seed,string"`
	Inputs []record.Input `json:"inputs"`
	Bots   [2]Conduct     `json:"bots"`
	// MeanAnswerTimes holds each bot's mean time for an answer. The first is left out, since it includes the start.
	MeanAnswerTimes [2]time.Duration `json:"answerNanoseconds"`
}

// A Conduct says how one bot behaved in a fight.
type Conduct struct {
	bot.BadAnswers
	// Crash is the error for which the bot forfeited, if it did.
	Crash string `json:"crash,omitzero"`
	// IsAbsent is true if that error is [ErrAbsent], so that the bot was never told of the fight.
	IsAbsent bool `json:"absent,omitzero"`
	// Stderr is the end of the bot's standard error, with a line on each of its failures.
	Stderr string `json:"stderr,omitzero"`
}

// A Queue takes jobs to workers, and brings their results back. It may play a job more than once.
type Queue interface {
	// Run reports to a club until the context ends. It outlasts the failures of workers and of connections.
	Run(ctx context.Context, club Club)
	// Submit adds a job. If it returns nil, the club will be told of the job's end, unless the club is stopped first.
	Submit(ctx context.Context, job Job) error
	// Workers returns how many fights can be played at once just now. It does not block.
	Workers() int
}

// A Club is what a [Queue] needs of its club. Its methods are safe for concurrent use.
type Club interface {
	// Module returns the module that has a digest. If there is none, the error is [fs.ErrNotExist].
	Module(digest string) ([]byte, error)
	// Finish stores a result, unless the fight has ended already. After an error it must be called again, later.
	Finish(Result) error
	// SetAside ends a fight with no result, unless it has ended already. After an error it must be called again, later.
	SetAside(job Job, reason string) error
}
