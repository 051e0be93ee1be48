//go:build rabbitmq

package broker

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"strings"
	"sync"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/club/fight"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/rabbitmq"
)

func TestMain(m *testing.M) { process.Main(m) }

// A recordingClub is a [fight.Club] that remembers what it is told.
type recordingClub struct {
	mu      sync.Mutex
	modules map[string][]byte
	results map[int]fight.Result
	reasons map[int]string
	// refusals is how many more results the club will fail to store.
	refusals int
}

func (c *recordingClub) Module(digest string) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if module, found := c.modules[digest]; found {
		return module, nil
	}
	return nil, fs.ErrNotExist
}

func (c *recordingClub) Finish(result fight.Result) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refusals > 0 {
		c.refusals--
		return errors.New("the disk is full")
	}
	c.results[result.ID] = result
	return nil
}

func (c *recordingClub) SetAside(job fight.Job, reason string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reasons[job.ID] = reason
	return nil
}

func (c *recordingClub) change(apply func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	apply()
}

// A fixture is a club's queue at a broker that has nothing left from other tests.
type fixture struct {
	t      *testing.T
	broker *rabbitmq.Broker
	url    URL
	club   *recordingClub
	queue  *Queue
	// log holds the lines of the queue and of all workers.
	log       *process.Log
	stopQueue func()
}

func newFixture(t *testing.T, broker *rabbitmq.Broker) *fixture {
	s := &fixture{t: t, broker: broker, url: parseURL(t, broker.URL), log: &process.Log{}}
	s.club = &recordingClub{modules: map[string][]byte{}, results: map[int]fight.Result{}, reasons: map[int]string{}}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(s.log)
		}
	})
	channel := s.openChannel()
	for _, queue := range []string{
		jobsQueue, resultsQueue, modulesQueue, fight.RemoteNamesOf(1).Queue, fight.RemoteNamesOf(2).Queue,
	} {
		_, err := channel.QueueDelete(queue, false, false, false)
		must(t, err)
	}
	s.startQueue()
	return s
}

func parseURL(t *testing.T, text string) URL {
	t.Helper()
	url, err := ParseURL(text)
	must(t, err)
	return url
}

func (s *fixture) logger() *slog.Logger { return slog.New(slog.NewTextHandler(s.log, nil)) }

// start calls run on a goroutine, and returns a function that stops it. The end of the test stops it too.
func (s *fixture) start(run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	s.t.Cleanup(stop)
	return stop
}

func (s *fixture) startQueue() {
	queue := NewQueue(s.url, s.logger())
	s.queue = queue
	s.stopQueue = s.start(func(ctx context.Context) { queue.Run(ctx, s.club) })
	process.Eventually(s.t, "the club's connection", func() bool { return queue.connected.Load() != nil })
}

func (s *fixture) startWorker(fights int) (stop func()) {
	return s.startWorkerAt(s.url, fights, s.t.TempDir())
}

func (s *fixture) startWorkerAt(url URL, fights int, cacheDir string) (stop func()) {
	worker := Worker{URL: url, Fights: fights, CacheDir: cacheDir, Log: s.logger()}
	return s.start(func(ctx context.Context) {
		if err := worker.Run(ctx); err != nil {
			s.t.Error(err)
		}
	})
}

func (s *fixture) connect() *amqp.Connection {
	s.t.Helper()
	conn, err := amqp.Dial(s.broker.URL)
	must(s.t, err)
	s.t.Cleanup(func() { hangUp(conn) })
	return conn
}

func (s *fixture) openChannel() *amqp.Channel {
	s.t.Helper()
	channel, err := s.connect().Channel()
	must(s.t, err)
	return channel
}

var apprentice = fight.Entrant{Name: "Apprentice", Level: "apprentice"}

// newJob returns a short fight between an entrant, who has the first seat, and the apprentice.
func newJob(id int, entrant fight.Entrant) fight.Job {
	entrant.Name = "Entrant"
	bots := [2]fight.Entrant{entrant, apprentice}
	return fight.Job{ID: id, Seed: uint64(id), RulesVersion: rules.Version, TurnLimit: 5, Bots: bots}
}

func (s *fixture) submit(id int, entrant fight.Entrant) {
	s.t.Helper()
	must(s.t, s.queue.Submit(s.t.Context(), newJob(id, entrant)))
}

// awaitEnd returns a fight's result, or the reason why it was set aside.
func (s *fixture) awaitEnd(id int) (result fight.Result, reason string) {
	s.t.Helper()
	process.Eventually(s.t, "the end of a fight", func() bool {
		s.club.mu.Lock()
		defer s.club.mu.Unlock()
		result, reason = s.club.results[id], s.club.reasons[id]
		return result.ID != 0 || reason != ""
	})
	return result, reason
}

func (s *fixture) awaitResult(id int) fight.Result {
	s.t.Helper()
	result, reason := s.awaitEnd(id)
	if reason != "" {
		s.t.Fatalf("fight %d was set aside: %s", id, reason)
	}
	return result
}

func (s *fixture) awaitSetAside(id int, want string) {
	s.t.Helper()
	if _, reason := s.awaitEnd(id); !strings.Contains(reason, want) {
		s.t.Errorf("fight %d was set aside for %q, and not for %q", id, reason, want)
	}
}

func (s *fixture) awaitLog(text string, count int) {
	s.t.Helper()
	process.Eventually(s.t, text, func() bool { return strings.Count(s.log.String(), text) >= count })
}

func (s *fixture) checkFailedAttempts(want int) {
	s.t.Helper()
	if got := strings.Count(s.log.String(), "an attempt at a fight has failed"); got != want {
		s.t.Errorf("%d attempts have failed, and not %d", got, want)
	}
}

// checkQueuesAreEmpty must be called once the workers have stopped. It stops the club's queue, which makes the broker
// put back anything that is unacknowledged.
func (s *fixture) checkQueuesAreEmpty() {
	s.t.Helper()
	s.stopQueue()
	for _, name := range []string{jobsQueue, resultsQueue} {
		if waiting := s.countWaiting(name); waiting > 0 {
			s.t.Errorf("the queue %s holds %d messages", name, waiting)
		}
	}
}

func (s *fixture) countWaiting(name string) int {
	s.t.Helper()
	conn := s.connect()
	defer hangUp(conn)
	channel, err := conn.Channel()
	must(s.t, err)
	queue, err := channel.QueueDeclarePassive(name, true, false, false, false, nil)
	must(s.t, err)
	return queue.Messages
}

// A testBot is a bot behind the broker whose every message is handled by the test.
type testBot struct {
	t        *testing.T
	entrant  fight.Entrant
	channel  *amqp.Channel
	messages <-chan amqp.Delivery
}

func (s *fixture) connectBot(member int64) *testBot {
	s.t.Helper()
	_, err := PrepareBot(s.t.Context(), s.url, member)
	must(s.t, err)
	b := &testBot{t: s.t, entrant: fight.Entrant{Remote: member}, channel: s.openChannel()}
	b.messages, err = b.channel.Consume(fight.RemoteNamesOf(member).Queue, "", true, false, false, false, nil)
	must(s.t, err)
	return b
}

// next returns the bot's next message.
func (b *testBot) next() (message amqp.Delivery) {
	b.t.Helper()
	process.Eventually(b.t, "a message for the bot", func() bool {
		select {
		case message = <-b.messages:
			return true
		default:
			return false
		}
	})
	return message
}

// nextQuestion returns the bot's next message that is not the end of a duel.
func (b *testBot) nextQuestion() amqp.Delivery {
	b.t.Helper()
	for {
		if message := b.next(); message.Type != duelEndType {
			return message
		}
	}
}

// send publishes a message in the duel of a question. The connection may have been closed by the end of the test.
func (b *testBot) send(question amqp.Delivery, message amqp.Publishing) {
	_ = b.channel.Publish(fight.RemoteNamesOf(b.entrant.Remote).Exchange, question.ReplyTo, false, false, message)
}

// answer answers a question with a wave of the left hand, which is never the usual answer.
func (b *testBot) answer(question amqp.Delivery) {
	var line struct{ Question struct{ ID json.Number } }
	_ = json.Unmarshal(question.Body, &line) // The end of a duel has no body, and its answer goes nowhere.
	reply := `{"id": ` + line.Question.ID.String() + `, "answer": {"gestures": {"left": "W", "right": "-"}}}`
	b.send(question, amqp.Publishing{Body: []byte(reply)})
}

// answerAll answers every message from now on.
func (b *testBot) answerAll() {
	go func() {
		for message := range b.messages {
			b.answer(message)
		}
	}()
}

// checkWaved checks that a testBot's first answer was played. A busy machine may have made its others late.
func checkWaved(t *testing.T, result fight.Result) {
	t.Helper()
	first, err := json.Marshal(result.Inputs[0])
	if err != nil || !strings.Contains(string(first), `"left":"W"`) {
		t.Errorf("fight %d began with %s, and its bots were %+v", result.ID, first, result.Bots)
	}
}
