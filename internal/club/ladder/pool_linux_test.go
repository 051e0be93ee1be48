package ladder_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/club/store"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/wasmtest"
)

// startWithWorker starts a club whose fights are played by one real worker process.
func startWithWorker(t *testing.T) testClub {
	t.Helper()
	t.Parallel()
	c := clubtest.Start(t, func(config *club.Config) { config.Workers = 1 })
	return testClub{Club: c, t: t, db: c.Store()}
}

// processesWith returns the club's own processes that have a flag. Only those name the club's folder.
func (c testClub) processesWith(flag string) []int {
	return process.WithArguments(flag, c.Config.Dir+"/")
}

func (c testClub) killWorkers() {
	for _, pid := range c.processesWith("--fight-worker") {
		_ = syscall.Kill(pid, syscall.SIGKILL) // The process may have ended.
	}
}

// startLongTrial enters a module that never answers, whose trial therefore lasts for over ten seconds.
func (c testClub) startLongTrial() store.Bot {
	silent := wasmtest.Assemble("loop br 0 end")
	b := must(c.Ladder().SubmitModule(c.addMember("Ann"), silent))
	process.Eventually(c.t, "the module to run", func() bool { return len(c.processesWith("--sandbox-child")) > 0 })
	return b
}

func TestAWorkerPlaysTrialsAndThenRatedFights(t *testing.T) {
	c := startWithWorker(t)
	ann := c.addMember("Ann")
	trapper := must(c.Ladder().SubmitModule(ann, wasmtest.Trapper()))
	trial := must(c.Ladder().WaitForFight(t.Context(), trapper.Trial))
	log := must(c.db.FightLog(trial.ID, trapper.ID))
	if trial.Bots[0].State != store.Failed || trial.Winner != 2 || !strings.Contains(log.Stderr, wasmtest.LastWords) {
		t.Errorf("the trial is %+v, and its log is %+v", trial, log)
	}

	player := must(c.Ladder().SubmitModule(ann, wasmtest.Player()))
	process.Eventually(t, "a rated fight", func() bool { return must(c.db.Bot(player.ID)).RatedFights() > 0 })
}

func TestAFightWaitsWhileItsModuleCannotBeWritten(t *testing.T) {
	t.Parallel()
	var log process.Log
	running := clubtest.Start(t, func(config *club.Config) { config.Log = slog.New(slog.NewTextHandler(&log, nil)) })
	c := testClub{Club: running, t: t, db: running.Store()}
	obstacle := filepath.Join(c.Config.Dir, "modules")
	c.check(os.WriteFile(obstacle, nil, 0o600))
	b := must(c.Ladder().SubmitModule(c.addMember("Ann"), wasmtest.Trapper()))
	process.Eventually(t, "a warning", func() bool { return strings.Contains(log.String(), "will keep trying") })
	c.check(os.Remove(obstacle))
	if f := must(c.Ladder().WaitForFight(t.Context(), b.Trial)); f.State != store.Played {
		t.Errorf("the trial is %+v", f)
	}
}

func TestAFightOutlivesItsWorker(t *testing.T) {
	c := startWithWorker(t)
	id := c.request(c.builtIn("random"), c.builtIn("apprentice"))
	must(c.Ladder().WaitForFight(t.Context(), id))
	c.killWorkers()
	id = c.request(c.builtIn("random"), c.builtIn("apprentice"))
	if f := must(c.Ladder().WaitForFight(t.Context(), id)); f.State != store.Played {
		t.Errorf("the fight is %+v", f)
	}
}

func TestAFightThatKeepsLosingItsWorkerIsSetAside(t *testing.T) {
	c := startWithWorker(t)
	b := c.startLongTrial()
	process.Eventually(t, "the trial to end", func() bool {
		c.killWorkers()
		return must(c.db.Fight(b.Trial)).State != store.Waiting
	})
	if f := must(c.db.Fight(b.Trial)); f.State != store.SetAside || f.Bots[0].State != store.Failed {
		t.Errorf("the trial is %+v", f)
	}
}

func TestAClubThatStopsLeavesNoProcessAndKeepsTheFightWaiting(t *testing.T) {
	c := startWithWorker(t)
	b := c.startLongTrial()
	c.Stop()
	process.Eventually(t, "the processes to end", func() bool {
		return len(c.processesWith("--fight-worker"))+len(c.processesWith("--sandbox-child")) == 0
	})
	files := must(os.ReadDir(filepath.Join(c.Config.Dir, "modules")))
	if f := must(c.db.Fight(b.Trial)); f.State != store.Waiting || len(files) > 0 {
		t.Errorf("the trial is %+v, and the files are %v", f, files)
	}
}
