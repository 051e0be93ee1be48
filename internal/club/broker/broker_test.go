//go:build rabbitmq

package broker

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/club/fight"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/rabbitmq"
	"spellcast/internal/testutil/wasmtest"
)

// The tests share one broker, since a broker takes seconds to start.
func TestWithABroker(t *testing.T) {
	broker := rabbitmq.Start(t)
	for name, test := range map[string]func(*testing.T, *fixture){
		"jobs wait for workers":                   testJobsWaitForWorkers,
		"a result is kept until it is stored":     testAResultIsKeptUntilItIsStored,
		"a module comes through the broker":       testAModuleComesThroughTheBroker,
		"a job that keeps failing is set aside":   testAJobThatKeepsFailingIsSetAside,
		"a clean stop uses no attempt":            testACleanStopUsesNoAttempt,
		"only a connected club counts failures":   testOnlyAConnectedClubCountsFailures,
		"malformed messages are dropped":          testMalformedMessagesAreDropped,
		"a deleted queue is noticed and made":     testADeletedQueueIsNoticedAndMade,
		"amqps checks the certificate":            testAMQPSChecksTheCertificate,
		"a bot plays several duels at once":       testABotPlaysSeveralDuelsAtOnce,
		"a bot simulates":                         testABotSimulates,
		"a bot that is absent or silent forfeits": testABotThatIsAbsentOrSilentForfeits,
		"bad messages cost only the bot":          testBadMessagesCostOnlyTheBot,
		"a worker's bad link is not a forfeit":    testAWorkersBadLinkIsNotAForfeit,
	} {
		t.Run(name, func(t *testing.T) { test(t, newFixture(t, broker)) })
	}
}

func testJobsWaitForWorkers(t *testing.T, s *fixture) {
	for id := 1; id <= 10; id++ {
		s.submit(id, apprentice)
	}
	stopFirst, stopSecond := s.startWorker(1), s.startWorker(2)
	for id := 1; id <= 10; id++ {
		if result := s.awaitResult(id); len(result.Inputs) == 0 || result.Seed != uint64(id) {
			t.Errorf("fight %d has the result %+v", id, result)
		}
	}
	process.Eventually(t, "three workers", func() bool { return s.queue.Workers() == 3 })
	stopFirst()
	stopSecond()
	process.Eventually(t, "no workers", func() bool { return s.queue.Workers() == 0 })
	s.checkQueuesAreEmpty()
}

func testAResultIsKeptUntilItIsStored(_ *testing.T, s *fixture) {
	s.club.change(func() { s.club.refusals = 1000 })
	s.submit(1, apprentice)
	stopWorker := s.startWorker(1)
	s.awaitLog("the disk is full", 2)
	stopWorker()
	s.stopQueue()

	s.club.change(func() { s.club.refusals = 0 })
	s.startQueue()
	s.awaitResult(1)
	s.checkQueuesAreEmpty()
}

func testAModuleComesThroughTheBroker(t *testing.T, s *fixture) {
	module := wasmtest.WithLabel(wasmtest.Player(), strings.Repeat("This is too much for one message.", 70_000))
	digest := fight.Digest(module)
	s.club.change(func() { s.club.modules[digest] = module })
	cacheDir := t.TempDir()
	s.startWorkerAt(s.url, 1, cacheDir)
	s.submit(1, fight.Entrant{Module: digest})
	if conduct := s.awaitResult(1).Bots[0]; conduct.Crash != "" && conduct.Late == 0 {
		t.Errorf("the module's conduct is %+v", conduct)
	}
	if stored, err := os.ReadFile(filepath.Join(cacheDir, digest+".wasm")); !bytes.Equal(stored, module) {
		t.Errorf("the worker has %d bytes of %d: %v", len(stored), len(module), err)
	}

	s.club.change(func() { clear(s.club.modules) })
	s.submit(2, fight.Entrant{Module: digest})
	s.awaitResult(2)
}

func testAJobThatKeepsFailingIsSetAside(t *testing.T, s *fixture) {
	s.club.change(func() { s.club.modules[fight.Digest([]byte("this"))] = []byte("that") })
	newer := newJob(3, apprentice)
	newer.RulesVersion++
	s.submit(1, fight.Entrant{Module: fight.Digest([]byte("missing"))})
	s.submit(2, fight.Entrant{Module: fight.Digest([]byte("this"))})
	must(t, s.queue.Submit(t.Context(), newer))
	stopWorker := s.startWorker(9)
	s.awaitSetAside(1, "cannot fetch the module of Entrant: the club says: file does not exist")
	s.awaitSetAside(2, "another digest")
	s.awaitSetAside(3, "of the rules")
	s.checkFailedAttempts(3 * fight.MaxAttempts)
	stopWorker()
	s.checkQueuesAreEmpty()
}

func testACleanStopUsesNoAttempt(t *testing.T, s *fixture) {
	b := s.connectBot(1)
	s.submit(1, b.entrant)
	for range fight.MaxAttempts {
		stopWorker := s.startWorker(2)
		b.nextQuestion()
		stopWorker()
	}
	b.answerAll()
	s.startWorker(1)
	checkWaved(t, s.awaitResult(1))
	if strings.Contains(s.log.String(), lostWorkerFailure) {
		t.Error("a stopped worker was taken for a dead one")
	}
}

func testOnlyAConnectedClubCountsFailures(t *testing.T, s *fixture) {
	s.submit(1, apprentice)
	conn := s.connect()
	channel, err := conn.Channel()
	must(t, err)
	if _, found, err := channel.Get(jobsQueue, false); !found {
		t.Fatalf("there is no job: %v", err)
	}
	hangUp(conn) // The job is now marked as redelivered, as it would be by a restart of the broker.
	s.stopQueue()
	s.startQueue()
	s.startWorker(1)
	s.awaitResult(1)
	s.checkFailedAttempts(0)
}

func testMalformedMessagesAreDropped(t *testing.T, s *fixture) {
	p, err := openPublisher(s.connect())
	must(t, err)
	bodies := []string{"", "null", "{}", "\xff[", `{"job": 7}`, `{"result": []}`, strings.Repeat("<", 4*maxJobSize)}
	for _, body := range bodies {
		for _, queue := range []string{jobsQueue, resultsQueue, modulesQueue} {
			must(t, p.publish(t.Context(), queue, amqp.Publishing{Body: []byte(body)}))
		}
	}
	stopWorker := s.startWorker(len(bodies))
	s.awaitLog("dropped a message", 2*len(bodies))
	s.submit(1, apprentice)
	s.awaitResult(1)
	stopWorker()
	s.checkQueuesAreEmpty()
}

func testADeletedQueueIsNoticedAndMade(t *testing.T, s *fixture) {
	p, err := openPublisher(s.connect())
	must(t, err)
	if err := p.publish(t.Context(), "missing", amqp.Publishing{}); err == nil {
		t.Error("a message that reached no queue was taken as published")
	}

	s.startWorker(1)
	s.awaitLog("connected to the broker", 2)
	_, err = p.channel.QueueDelete(resultsQueue, false, false, false)
	must(t, err)
	s.awaitLog("connected to the broker", 3)
	s.submit(1, apprentice)
	s.awaitResult(1)
}

func testAMQPSChecksTheCertificate(t *testing.T, s *fixture) {
	secure := strings.NewReplacer("amqp:", "amqps:", s.broker.Address, s.broker.TLSAddress).Replace(s.broker.URL)
	s.startWorkerAt(parseURL(t, secure), 1, t.TempDir())
	s.awaitLog("certificate signed by unknown authority", 1)

	s.startWorkerAt(parseURL(t, secure+"?cacertfile="+s.broker.CertFile), 1, t.TempDir())
	s.submit(1, apprentice)
	s.awaitResult(1)
}
