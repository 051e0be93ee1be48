package ladder_test

import (
	"context"
	"errors"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"spellcast/internal/club"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

func TestMain(m *testing.M) { process.Main(m) }

// A manualQueue hands each job to the test, which decides when and how often it ends.
type manualQueue struct {
	jobs    chan fight.Job
	workers atomic.Int64
}

func (*manualQueue) Run(context.Context, fight.Club) {}
func (q *manualQueue) Workers() int                  { return int(q.workers.Load()) }

func (q *manualQueue) Submit(_ context.Context, job fight.Job) error {
	q.jobs <- job
	return nil
}

// A testClub is a real club, with its database open beside it.
type testClub struct {
	*clubtest.Club
	t     testing.TB
	db    *store.Store
	queue *manualQueue
}

// startWithManualQueue starts a club that has a broker and no workers, and so arranges no rated fights yet.
func startWithManualQueue(t *testing.T) testClub {
	t.Helper()
	t.Parallel()
	queue := &manualQueue{jobs: make(chan fight.Job, 1000)}
	c := clubtest.Start(t, func(config *club.Config) {
		config.Fights = queue
		config.HasBroker = true
	})
	return testClub{Club: c, t: t, db: c.Store(), queue: queue}
}

// must returns a value, and fails the test by a panic if there is an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c testClub) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func wantFailure(t *testing.T, err error, code clubwire.Code) {
	t.Helper()
	if failure, _ := errors.AsType[clubwire.Failure](err); failure.Code != code {
		t.Errorf("the error is %v, and should be a failure of the kind %s", err, code)
	}
}

func (c testClub) addMember(name string) store.MemberID {
	c.SignUp(name)
	return must(c.db.MemberNamed(name)).ID
}

func (c testClub) builtIn(level string) store.BotID { return must(c.db.BuiltInBot(level)).ID }

func (c testClub) request(first, second store.BotID) int {
	return must(c.Ladder().RequestFight(netip.Prefix{}, first, second))
}

func (c testClub) nextJob() fight.Job {
	c.t.Helper()
	select {
	case job := <-c.queue.jobs:
		return job
	case <-time.After(time.Minute):
		c.t.Fatal("no job has come")
		return fight.Job{}
	}
}

// resultOf plays a job with the apprentice in the first seat and the random bot in the second, whatever its bots are.
func resultOf(job fight.Job) fight.Result {
	job.Bots = [2]fight.Entrant{{Name: "A", Level: "apprentice"}, {Name: "B", Level: "random"}}
	result := must(fight.Worker{}.Play(context.Background(), job))
	result.MeanAnswerTimes = [2]time.Duration{} // A busy machine must not make a bot slow.
	return result
}

// finishTrial takes the next job, which must be a bot's trial, and ends it with that conduct.
func (c testClub) finishTrial(b store.Bot, conduct fight.Conduct) store.Bot {
	c.t.Helper()
	job := c.nextJob()
	if job.ID != b.Trial {
		c.t.Fatalf("the next job is fight %d, and the trial is fight %d", job.ID, b.Trial)
	}
	result := resultOf(job)
	result.Bots[0] = conduct
	c.check(c.Ladder().Finish(result))
	return must(c.db.Bot(b.ID))
}

// enter puts a module on the ladder as a member's bot.
func (c testClub) enter(member store.MemberID, moduleName string) store.Bot {
	c.t.Helper()
	return c.finishTrial(must(c.Ladder().SubmitModule(member, clubtest.FakeModule(moduleName))), fight.Conduct{})
}

// enterSlow is like enter, for a bot that has taken most of its time over each answer of its trial.
func (c testClub) enterSlow(member store.MemberID, moduleName string) store.Bot {
	c.t.Helper()
	b := must(c.Ladder().SubmitModule(member, clubtest.FakeModule(moduleName)))
	result := resultOf(c.nextJob())
	result.MeanAnswerTimes[0] = 400 * time.Millisecond
	c.check(c.Ladder().Finish(result))
	return b
}
