package ladder_test

import (
	"net/netip"
	"testing"

	"spellcast/internal/club/fight"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
)

// wantJob fails unless the next job is that of a fight, and returns the job.
func (c testClub) wantJob(id int) fight.Job {
	c.t.Helper()
	job := c.nextJob()
	if job.ID != id {
		c.t.Fatalf("the next job is fight %d, and should be fight %d", job.ID, id)
	}
	return job
}

// endRating gives bots all their rated fights, so that the ladder arranges none for them.
func (c testClub) endRating(bots ...store.Bot) {
	for _, b := range bots {
		b.Wins = ladder.RatedFights
		c.check(c.db.Write(func(q store.Queries) error { return q.SetBotRating(b) }))
	}
}

func TestOneMachinesRequestsLeaveAWorkerFree(t *testing.T) {
	c := startWithManualQueue(t)
	c.queue.workers.Store(2)
	request := func(machine string) int {
		return must(c.Ladder().RequestFight(netip.MustParsePrefix(machine), c.builtIn("druid"), c.builtIn("witch")))
	}
	first := c.wantJob(request("192.0.2.1/32"))
	second := request("192.0.2.1/32")
	c.wantJob(request("192.0.2.2/32"))
	c.check(c.Ladder().Finish(resultOf(first)))
	c.wantJob(second)
}

func TestFightsOfSlowBotsLeaveAWorkerFreeEvenAfterARestart(t *testing.T) {
	c := startWithManualQueue(t)
	ann, bob := c.enterSlow(c.addMember("Ann"), "ann"), c.enterSlow(c.addMember("Bob"), "bob")
	c.endRating(ann, bob)
	c.Restart()
	c.queue.workers.Store(2)
	druid := c.builtIn("druid")
	first := c.wantJob(c.request(ann.ID, druid))
	second := c.request(druid, bob.ID)
	c.wantJob(c.request(druid, c.builtIn("witch")))
	c.check(c.Ladder().Finish(resultOf(first)))
	c.wantJob(second)
}

func TestMembersBotsFightOneAtATimeUntilTheyAreKnownToBeQuick(t *testing.T) {
	c := startWithManualQueue(t)
	ann, bob := c.enter(c.addMember("Ann"), "ann"), c.enter(c.addMember("Bob"), "bob")
	c.endRating(ann, bob)
	c.queue.workers.Store(2)
	first := c.wantJob(c.request(ann.ID, bob.ID))
	second, third := c.request(bob.ID, ann.ID), c.request(ann.ID, bob.ID)
	builtIn := c.wantJob(c.request(c.builtIn("druid"), c.builtIn("witch")))

	c.Restart()
	c.wantJob(first.ID)
	c.wantJob(builtIn.ID)
	c.check(c.Ladder().Finish(resultOf(first)))
	c.wantJob(second)
	c.wantJob(third)
}

func TestQuickBotsAreRatedWhileASlowOneFights(t *testing.T) {
	c := startWithManualQueue(t)
	quick := c.enter(c.addMember("Ann"), "quick")
	slow := c.enterSlow(c.addMember("Bob"), "slow")
	has := func(job fight.Job, b store.Bot) bool {
		return job.Bots[0].Module == b.Module || job.Bots[1].Module == b.Module
	}
	c.queue.workers.Store(2)
	if job := c.nextJob(); !has(job, slow) {
		t.Fatalf("the newest bot is not in %+v", job)
	}
	for range 10 {
		job := c.nextJob()
		if !has(job, quick) || has(job, slow) {
			t.Fatalf("while the slow bot fights, the job is %+v", job)
		}
		c.check(c.Ladder().Finish(resultOf(job)))
	}
}
