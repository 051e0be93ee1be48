package clubtest

// This file lets a test put bots and fights on the ladder at almost no cost, by running no module and no worker.

import (
	"context"

	"spellcast/internal/club"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/store"
)

// idleQueue is a queue to which no worker is connected.
type idleQueue struct{}

func (idleQueue) Run(context.Context, fight.Club)         {}
func (idleQueue) Submit(context.Context, fight.Job) error { return nil }
func (idleQueue) Workers() int                            { return 0 }

// WithoutWorkers configures a club that has a broker but no workers. Its fights wait for [Club.FinishFight].
func WithoutWorkers(config *club.Config) {
	config.Fights = idleQueue{}
	config.HasBroker = true
}

// FakeModule returns bytes that begin as a module does, and that end with a text.
func FakeModule(text string) []byte { return []byte("\x00asm\x01\x00\x00\x00" + text) }

// FinishFight ends a waiting fight, with a conduct for its first bot. Two quick levels make the moves for its bots.
func (c *Club) FinishFight(id int, conduct fight.Conduct) {
	c.tb.Helper()
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	f, err := c.Ladder().WaitForFight(ended, id)
	must(c.tb, err)
	result, err := fight.Worker{}.Play(context.Background(), fight.Job{
		ID:           id,
		Seed:         uint64(f.Seed),
		RulesVersion: f.RulesVersion,
		TurnLimit:    f.TurnLimit,
		Bots:         [2]fight.Entrant{{Name: "First", Level: "greedy"}, {Name: "Second", Level: "random"}},
	})
	must(c.tb, err)
	result.Bots[0] = conduct
	must(c.tb, c.Ladder().Finish(result))
}

// EnterBot enters a module as a member's next version, and ends its trial with a conduct.
// The club must have no workers.
func (c *Club) EnterBot(author store.MemberID, module []byte, conduct fight.Conduct) store.Bot {
	c.tb.Helper()
	entered, err := c.Ladder().SubmitModule(author, module)
	must(c.tb, err)
	c.FinishFight(entered.Trial, conduct)
	return entered
}
