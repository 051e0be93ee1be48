package ladder_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/game/record"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

func TestAVersionReplacesTheLastOnlyIfItPassesItsTrial(t *testing.T) {
	c := startWithManualQueue(t)
	ann := c.addMember("Ann")
	active := c.enter(ann, "first")
	for i, trial := range []struct {
		conduct fight.Conduct
		want    store.BotState
	}{
		{fight.Conduct{Crash: "it trapped", Stderr: "oops\n"}, store.Failed},
		{fight.Conduct{BadAnswers: bot.BadAnswers{Illegal: 1}}, store.Failed},
		{fight.Conduct{BadAnswers: bot.BadAnswers{Garbled: 1}}, store.Failed},
		{fight.Conduct{BadAnswers: bot.BadAnswers{Late: 3}}, store.Failed},
		{fight.Conduct{BadAnswers: bot.BadAnswers{Late: 2}, Stderr: "thinking\n"}, store.Active},
	} {
		b := c.finishTrial(must(c.Ladder().SubmitModule(ann, clubtest.FakeModule("next"))), trial.conduct)
		if trial.want == store.Active {
			active = b
		}
		if b.State != trial.want || b.Version != i+2 || must(c.db.ActiveBotOf(ann)).ID != active.ID {
			t.Errorf("after %+v the bot is %+v", trial.conduct, b)
		}
		if log := must(c.db.FightLog(b.Trial, b.ID)); log.BadAnswers != trial.conduct.BadAnswers ||
			log.Crash != trial.conduct.Crash || log.Stderr != trial.conduct.Stderr {
			t.Errorf("after %+v the log is %+v", trial.conduct, log)
		}
	}
	if listed := must(c.db.ListedBots()); len(listed) != len(bot.All())+1 {
		t.Errorf("the ladder lists %+v", listed)
	}
}

func TestEntriesHaveQuotas(t *testing.T) {
	c := startWithManualQueue(t)
	ann := c.addMember("Ann")
	submit := func(module []byte) error {
		_, err := c.Ladder().SubmitModule(ann, module)
		return err
	}
	wantFailure(t, submit([]byte("#!/bin/sh")), clubwire.Invalid)
	onTrial := must(c.Ladder().SubmitModule(ann, clubtest.FakeModule("first")))
	wantFailure(t, submit(clubtest.FakeModule("hasty")), clubwire.TooFast)
	c.check(c.Ladder().Withdraw(ann))
	wantFailure(t, submit(clubtest.FakeModule("hasty")), clubwire.TooFast)
	if withdrawn := c.finishTrial(onTrial, fight.Conduct{}); withdrawn.State != store.Retired {
		t.Errorf("the bot that was withdrawn during its trial is %+v", withdrawn)
	}
	c.enter(ann, "second")
	wantFailure(t, submit(clubtest.FakeModule("second")), clubwire.Invalid)
	for version := 3; version <= ladder.MaxVersionsPerDay; version++ {
		c.enter(ann, fmt.Sprint(version))
	}
	wantFailure(t, submit(clubtest.FakeModule("one more")), clubwire.TooFast)
	c.Advance(24 * time.Hour)
	c.check(submit(clubtest.FakeModule("one more")))

	c.Guest()
	wantFailure(t, c.Ladder().CheckEntry(ann+1), clubwire.Forbidden)
}

func TestRequestsHaveQuotas(t *testing.T) {
	c := startWithManualQueue(t)
	druid, witch := c.builtIn("druid"), c.builtIn("witch")
	countAccepted := func(machine netip.Prefix) (accepted int) {
		for ; accepted < 1000; accepted++ {
			if _, err := c.Ladder().RequestFight(machine, druid, witch); err != nil {
				wantFailure(t, err, clubwire.TooFast)
				break
			}
		}
		return accepted
	}
	machine := netip.MustParsePrefix("192.0.2.1/32")
	atFirst := countAccepted(machine)
	c.check(c.Ladder().Finish(resultOf(c.nextJob())))
	afterOneResult := countAccepted(machine)
	if local := countAccepted(netip.Prefix{}); atFirst != 2 || afterOneResult != 1 || local != 48 {
		t.Errorf("%d and %d requests are taken from another machine, and %d from this", atFirst, afterOneResult, local)
	}
	c.check(c.Ladder().CheckEntry(c.addMember("Ann")))
	_, err := c.Ladder().RequestFight(netip.Prefix{}, druid, druid)
	wantFailure(t, err, clubwire.Invalid)
	_, err = c.Ladder().RequestFight(netip.Prefix{}, druid, 999)
	wantFailure(t, err, clubwire.NotFound)
}

func TestAResultCountsOnceHoweverOftenItComes(t *testing.T) {
	c := startWithManualQueue(t)
	b := c.enter(c.addMember("Ann"), "bot")
	c.queue.workers.Store(1)
	job := c.nextJob()
	c.queue.workers.Store(0)
	result := resultOf(job)

	stale := result
	stale.Seed++
	c.check(c.Ladder().Finish(stale))
	if f := must(c.db.Fight(job.ID)); f.State != store.Waiting {
		t.Fatalf("the result of another fight with the same number has left %+v", f)
	}
	var deliveries sync.WaitGroup
	for range 8 {
		deliveries.Go(func() {
			if err := c.Ladder().Finish(result); err != nil {
				t.Error(err)
			}
		})
	}
	deliveries.Wait()
	c.check(c.Ladder().SetAside(job, "a late failure"))

	f := must(c.db.Fight(job.ID))
	if f.State != store.Played || !f.IsRated || f.Bots[0].RatedFights() != 1 || f.Bots[1].RatedFights() != 1 {
		t.Errorf("the fight is %+v", f)
	}
	if rated := must(c.db.Bot(b.ID)); rated.Rating.Deviation >= b.Rating.Deviation {
		t.Errorf("the rating has gone from %+v to %+v", b.Rating, rated.Rating)
	}
}

func TestAResultThatIsNoWholeDuelIsSetAside(t *testing.T) {
	c := startWithManualQueue(t)
	id := c.request(c.builtIn("druid"), c.builtIn("witch"))
	result := resultOf(c.nextJob())
	result.Inputs = result.Inputs[:1]
	c.check(c.Ladder().Finish(result))
	if f := must(c.Ladder().WaitForFight(t.Context(), id)); f.State != store.SetAside {
		t.Errorf("the fight is %+v", f)
	}
}

func TestALostJobIsSubmittedAgain(t *testing.T) {
	c := startWithManualQueue(t)
	c.queue.workers.Store(1)
	c.request(c.builtIn("druid"), c.builtIn("witch"))
	first := c.nextJob()
	c.Restart()
	afterRestart := c.nextJob()
	process.Eventually(t, "the job to come again", func() bool {
		c.Advance(11 * time.Minute)
		return len(c.queue.jobs) > 0
	})
	if afterTime := c.nextJob(); afterRestart != first || afterTime != first {
		t.Errorf("the jobs are %+v, %+v and %+v", first, afterRestart, afterTime)
	}
}

func TestATrialGoesBeforeTheRequestsThatAreStillWaiting(t *testing.T) {
	c := startWithManualQueue(t)
	for range 10 {
		c.request(c.builtIn("druid"), c.builtIn("witch"))
	}
	out := []fight.Job{c.nextJob(), c.nextJob(), c.nextJob(), c.nextJob()}
	b := must(c.Ladder().SubmitModule(c.addMember("Ann"), clubtest.FakeModule("bot")))
	c.check(c.Ladder().Finish(resultOf(out[0])))
	c.finishTrial(b, fight.Conduct{})
	if f := must(c.db.Fight(out[0].ID)); f.State != store.Played || f.IsRated || f.Bots[0].RatedFights() != 0 {
		t.Errorf("the requested fight is %+v", f)
	}
}

func TestNewVersionsArePairedFirstUntilEachHasItsFights(t *testing.T) {
	c := startWithManualQueue(t)
	older := c.enter(c.addMember("Ann"), "older")
	older.Wins = ladder.RatedFights - 20
	c.check(c.db.Write(func(q store.Queries) error { return q.SetBotRating(older) }))
	newer := c.enter(c.addMember("Bob"), "newer")
	c.check(c.Ladder().Finish(resultOf(c.wantJob(c.request(older.ID, newer.ID))))) // This shows that both are quick.
	c.queue.workers.Store(2)
	for played := 0; len(must(c.db.BotsToRate(ladder.RatedFights))) > 0; played++ {
		job := c.nextJob()
		hasNewer := job.Bots[0].Module == newer.Module || job.Bots[1].Module == newer.Module
		if waiting := must(c.db.WaitingFights()); len(waiting) != 1 || played < older.Wins && !hasNewer {
			t.Fatalf("job %d is %+v, and these are waiting: %v", played, job, waiting)
		}
		c.check(c.Ladder().Finish(resultOf(job)))
	}
	// Nothing more is arranged, so the next job is the next request.
	if id := c.request(older.ID, newer.ID); c.nextJob().ID != id {
		t.Error("the ladder goes on pairing bots that have had their fights")
	}
}

func TestABotThatIsNotAtTheBrokerIsNeitherRatedNorPairedForAWhile(t *testing.T) {
	c := startWithManualQueue(t)
	b := c.finishTrial(must(c.Ladder().SubmitRemote(c.addMember("Ann"))), fight.Conduct{})
	c.queue.workers.Store(1)
	job := c.nextJob()
	seat := slices.IndexFunc(job.Bots[:], func(e fight.Entrant) bool { return e.Remote == int64(b.Author) })
	forfeit := record.Input{Kind: record.Forfeit, Wizard: duel.ID(seat + 1)}
	answer := resultOf(job).Inputs[1-seat]
	answer.Answer = nil // The usual gestures lead to no further question.
	result := fight.Result{ID: job.ID, Seed: job.Seed, Inputs: []record.Input{answer, forfeit}}
	result.Bots[seat].IsAbsent = true
	c.check(c.Ladder().Finish(result))
	if f := must(c.db.Fight(job.ID)); f.State != store.Played || f.IsRated || f.Bots[seat].RatedFights() != 0 {
		t.Errorf("the fight is %+v", f)
	}
	id := c.request(c.builtIn("druid"), c.builtIn("witch"))
	if job = c.nextJob(); job.ID != id {
		t.Fatalf("the absent bot is paired again in %+v", job)
	}
	c.check(c.Ladder().Finish(resultOf(job)))
	c.Advance(time.Hour + time.Minute)
	if job = c.nextJob(); job.Bots[0].Remote+job.Bots[1].Remote != int64(b.Author) {
		t.Errorf("an hour later the job is %+v", job)
	}
}

func TestARecordHasItsBotsPresentNamesAndTheFightsWinner(t *testing.T) {
	c := startWithManualQueue(t)
	b := c.enter(c.addMember("Ann"), "bot")
	must(accounts.New(c.db, false, time.Now).Rename(0, "Ann", "apprentice"))
	f := must(c.db.Fight(b.Trial))
	played := must(record.ParseNamed("the trial", must(c.Ladder().Record(t.Context(), f))))
	if seats := played.Header.Seats; seats[0].Name != "apprentice" || seats[1].Name != "Apprentice 2" {
		t.Errorf("the seats are %+v", seats)
	}
	ended, _ := played.Entries[len(played.Entries)-1].Unredacted().(duel.Ended)
	if winner := append(ended.Winners, duel.Nobody)[0]; winner != f.Winner || f.Turns == 0 {
		t.Errorf("the record ends with %+v, and the fight is %+v", ended, f)
	}
}

func TestAModuleIsKeptOnlyWhileItMayFight(t *testing.T) {
	c := startWithManualQueue(t)
	ann, bob := c.addMember("Ann"), c.addMember("Bob")
	largeName := strings.Repeat("a module of many chunks ", 20_000)
	replaced := c.enter(ann, largeName)
	c.request(replaced.ID, c.builtIn("druid"))
	waiting := c.nextJob()
	kept := c.enter(ann, "kept")
	deleted := must(c.Ladder().SubmitModule(bob, clubtest.FakeModule("deleted")))
	c.finishTrial(deleted, fight.Conduct{Stderr: "secret"})
	c.check(accounts.New(c.db, false, time.Now).Delete(bob))
	if _, err := c.db.FightLog(deleted.Trial, deleted.ID); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("reading a deleted member's log gives %v", err)
	}
	waitForRemoval := func(b store.Bot) {
		process.Eventually(t, "a module to be removed", func() bool {
			c.Advance(time.Minute)
			_, err := c.Ladder().Module(b.Module)
			return errors.Is(err, fs.ErrNotExist)
		})
	}
	waitForRemoval(deleted)
	if !bytes.Equal(must(c.Ladder().Module(replaced.Module)), clubtest.FakeModule(largeName)) {
		t.Error("the module of a waiting fight has changed")
	}
	c.check(c.Ladder().Finish(resultOf(waiting)))
	c.Config.IsLadderClosed = true
	c.Restart()
	waitForRemoval(replaced)
	must(c.Ladder().Module(kept.Module))
}

func TestABanTakesABotOffTheLadderAndFreesItsRoom(t *testing.T) {
	c := startWithManualQueue(t)
	b := c.enter(c.addMember("Ann"), "bot")
	must(accounts.New(c.db, false, time.Now).Ban(0, clubwire.Ban{Name: "Ann", Banned: true}))
	_, err := c.Ladder().RequestFight(netip.Prefix{}, b.ID, c.builtIn("druid"))
	wantFailure(t, err, clubwire.NotFound)
	if usage := must(c.db.BotUsage(0)); usage != (store.BotUsage{}) {
		t.Errorf("the bots still take %+v", usage)
	}
}

func TestOnlyTheLatestFightsAreKept(t *testing.T) {
	c := startWithManualQueue(t)
	b := must(c.Ladder().SubmitModule(c.addMember("Ann"), clubtest.FakeModule("bot")))
	c.finishTrial(b, fight.Conduct{Stderr: "a line for the log"})
	waiting := c.request(b.ID, c.builtIn("druid"))
	c.request(b.ID, c.builtIn("druid"))
	old := must(c.db.OldFights(1, 10))
	if !slices.Equal(old, []int{b.Trial}) {
		t.Fatalf("the old fights are %v, though fight %d is waiting", old, waiting)
	}
	c.check(c.db.Write(func(q store.Queries) error { return q.DeleteFights(old) }))
	_, movesErr := c.db.FightMoves(b.Trial)
	_, logErr := c.db.FightLog(b.Trial, b.ID)
	if movesErr == nil || logErr == nil || must(c.db.Bot(b.ID)).Trial != 0 {
		t.Errorf("reading the removed fight's moves gives %v, and reading its log gives %v", movesErr, logErr)
	}
}
