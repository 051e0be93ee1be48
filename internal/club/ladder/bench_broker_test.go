//go:build rabbitmq

package ladder_test

import (
	"fmt"
	"log/slog"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/club/broker"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/rabbitmq"
)

// BenchmarkFightsThroughABroker is like BenchmarkFights, with a real worker program for each fight at a time.
func BenchmarkFightsThroughABroker(b *testing.B) {
	address := rabbitmq.Start(b).URL
	for _, contender := range []string{"module", "adept"} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/workers=%d", contender, workers), func(b *testing.B) {
				queue := broker.NewQueue(must(broker.ParseURL(address)), slog.New(slog.DiscardHandler))
				running := clubtest.Start(b, func(config *club.Config) { config.Fights = queue })
				process.Eventually(b, "the earlier workers to leave", func() bool { return queue.Workers() == 0 })
				for range workers {
					process.Start(b, process.ClubCommand(b, "worker", "--broker", address, "--workers", "1"))
				}
				process.Eventually(b, "the workers to connect", func() bool { return queue.Workers() == workers })
				benchmarkClub(b, contender, running)
			})
		}
	}
}
