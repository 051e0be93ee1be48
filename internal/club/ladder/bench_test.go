package ladder_test

import (
	"fmt"
	"os"
	"strconv"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

// benchmarkOpponent fights the example module, and then the adept, which shows the cost of a fight with no sandbox.
const benchmarkOpponent = "apprentice"

// BenchmarkFights measures a club's own workers, and the arena on as many cores. Give it a count, as in -benchtime 50x.
func BenchmarkFights(b *testing.B) {
	for _, contender := range []string{"module", "adept"} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/workers=%d/club", contender, workers), func(b *testing.B) {
				benchmarkClub(b, contender, clubtest.Start(b, func(config *club.Config) { config.Workers = workers }))
			})
			b.Run(fmt.Sprintf("%s/workers=%d/arena", contender, workers), func(b *testing.B) {
				benchmarkArena(b, contender, workers)
			})
		}
	}
}

func exampleModule(b *testing.B) string { return process.Module(b, "spellcast/examples/lookahead") }

// benchmarkClub requests fights, with a few always waiting, and times them until the last result is on the disk.
func benchmarkClub(b *testing.B, contender string, running *clubtest.Club) {
	const backlog = 20
	c := testClub{Club: running, t: b, db: running.Store()}
	var first store.BotID
	if contender == "module" {
		first = c.enterWithoutPairings(must(os.ReadFile(exampleModule(b))))
	} else {
		first = c.builtIn(contender)
	}
	second := c.builtIn(benchmarkOpponent)

	b.ResetTimer()
	var fights []int
	for ended := range b.N {
		for len(fights) < min(b.N, ended+backlog) {
			fights = append(fights, c.request(first, second))
		}
		if f := must(c.Ladder().WaitForFight(b.Context(), fights[ended])); f.State != store.Played || f.Turns < 3 {
			b.Fatalf("the fight is %+v", f)
		}
	}
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "fights/s")
}

// enterWithoutPairings puts a module on the ladder as if it had had its rated fights already.
func (c testClub) enterWithoutPairings(module []byte) store.BotID {
	entry := must(c.Ladder().SubmitModule(c.addMember("Ann"), module))
	entry.Draws = ladder.RatedFights
	c.check(c.db.Write(func(q store.Queries) error { return q.SetBotRating(entry) }))
	must(c.Ladder().WaitForFight(c.t.Context(), entry.Trial))
	return entry.ID
}

// benchmarkArena times the real program, which plays one duel at a time on each core that it may use.
func benchmarkArena(b *testing.B, contender string, cores int) {
	if contender == "module" {
		contender = fmt.Sprintf(`Ann="%s"`, exampleModule(b))
	}
	cmd := process.Command(b, "arena", contender, benchmarkOpponent, "--games", strconv.Itoa(b.N),
		"--move-time", fight.MoveTime.String(), "--turn-limit", strconv.Itoa(ladder.TurnLimit))
	cmd.Env = append(cmd.Env, fmt.Sprint("GOMAXPROCS=", cores))
	b.ResetTimer()
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "fights/s")
}
