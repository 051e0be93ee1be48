package broker

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/club/fight"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/timing"
)

const (
	// countInterval is how often the club asks the broker for the number of its workers.
	countInterval = 500 * time.Millisecond
	// reportsPrefetch lets other reports pass one that the club cannot store.
	reportsPrefetch = 16
	// maxFailureLength is the most characters that are kept of a worker's reason for a failure.
	maxFailureLength = 300
)

// A Queue is a [fight.Queue] whose workers take their jobs from a broker.
type Queue struct {
	url URL
	log *slog.Logger
	// connected is nil while the broker is out of reach.
	connected atomic.Pointer[connectedQueue]
}

// NewQueue returns a queue that connects to its broker when it is run.
func NewQueue(url URL, log *slog.Logger) *Queue { return &Queue{url: url, log: log} }

// Run reports to a club, and sends its modules to workers, until the context ends.
func (q *Queue) Run(ctx context.Context, club fight.Club) {
	stayConnected(ctx, q.url, q.log, func(ctx context.Context, conn *amqp.Connection) ([]task, error) {
		jobs, err := openPublisher(conn)
		if err != nil {
			return nil, err
		}
		if err := declareClubQueues(jobs.channel); err != nil {
			return nil, err
		}
		reports, err := consumeOnNewChannel(ctx, conn, resultsQueue, reportsPrefetch)
		if err != nil {
			return nil, err
		}
		requests, err := consumeOnNewChannel(ctx, conn, modulesQueue, 1)
		if err != nil {
			return nil, err
		}
		modules, err := conn.Channel()
		if err != nil {
			return nil, err
		}
		c := &connectedQueue{id: rand.Text(), jobs: jobs, club: club, log: q.log}
		q.connected.Store(c)
		return []task{
			func() error {
				defer q.connected.Store(nil)
				return c.countWorkers(ctx)
			},
			func() error { return c.takeReports(ctx, reports) },
			func() error { return c.serveModules(ctx, requests, modules) },
		}, nil
	})
}

// Submit returns once the broker has stored a job. It fails at once if the broker is out of reach.
func (q *Queue) Submit(ctx context.Context, job fight.Job) error {
	c := q.connected.Load()
	if c == nil {
		return errors.New("the broker is out of reach")
	}
	return c.publishJob(ctx, job, 0)
}

// Workers returns how many fights the connected workers can play at once.
func (q *Queue) Workers() int {
	c := q.connected.Load()
	if c == nil {
		return 0
	}
	return int(c.workers.Load())
}

// A connectedQueue is a Queue with one of its connections to the broker.
type connectedQueue struct {
	id      string
	jobs    *publisher
	club    fight.Club
	log     *slog.Logger
	workers atomic.Int64
}

func (c *connectedQueue) publishJob(ctx context.Context, job fight.Job, failures int) error {
	return publishPersistent(ctx, c.jobs, jobsQueue, jobMessage{Job: job, Failures: failures, Connection: c.id})
}

// countWorkers keeps the number of workers up to date. It asks on the channel of the jobs, so that the connection ends
// if that channel is closed or the queue is deleted.
func (c *connectedQueue) countWorkers(ctx context.Context) error {
	for ctx.Err() == nil {
		consumers, err := c.jobs.countConsumers(jobsQueue)
		if err != nil {
			return err
		}
		c.workers.Store(int64(consumers))
		timing.Sleep(ctx, countInterval)
	}
	return nil
}

// takeReports acknowledges each report once it has been acted on. It puts back a report that could not be.
func (c *connectedQueue) takeReports(ctx context.Context, reports <-chan amqp.Delivery) (err error) {
	for delivery := range reports {
		if ctx.Err() != nil {
			break
		}
		if failure := c.takeReport(ctx, delivery.Body); failure != nil {
			c.log.Warn("cannot take a worker's report, and will try again", "error", failure)
			timing.Sleep(ctx, retryDelay)
			err = delivery.Reject(true)
		} else {
			err = delivery.Ack(false)
		}
		if err != nil {
			return err
		}
	}
	return errDeliveriesEnded
}

// takeReport stores a result, or deals with an unplayed job. It drops a malformed report.
func (c *connectedQueue) takeReport(ctx context.Context, body []byte) error {
	var r report
	err := json.Unmarshal(body, &r)
	if err == nil && r.Result != nil {
		return c.club.Finish(*r.Result)
	}
	var unplayed jobMessage
	if err == nil {
		err = json.Unmarshal([]byte(r.Unplayed), &unplayed)
	}
	if err != nil || unplayed.Job.ID == 0 {
		c.log.Warn("dropped a message that is neither a result nor a job", "error", err)
		return nil
	}
	return c.retry(ctx, unplayed, safetext.Truncate(r.Failure, maxFailureLength))
}

// retry publishes an unplayed job again, or sets it aside after too many failures.
//
// A failure counts only if this connection has lasted since the job was published. Otherwise its cause may be that the
// club was away, or that the broker has restarted, which makes every waiting job look as if it had lost a worker.
func (c *connectedQueue) retry(ctx context.Context, unplayed jobMessage, failure string) error {
	failures := unplayed.Failures
	if failure != "" && unplayed.Connection == c.id {
		failures++
		c.log.Warn("an attempt at a fight has failed", "fight", unplayed.Job.ID, "attempt", failures, "error", failure)
	}
	if failures >= fight.MaxAttempts {
		return c.club.SetAside(unplayed.Job, failure)
	}
	return c.publishJob(ctx, unplayed.Job, failures)
}

// serveModules answers the workers' requests for modules.
func (c *connectedQueue) serveModules(ctx context.Context, requests <-chan amqp.Delivery, channel *amqp.Channel) error {
	for request := range requests {
		// A request is acknowledged first, since the worker's job is tried again if no module comes.
		if err := request.Ack(false); err != nil {
			return err
		}
		for _, reply := range c.moduleReplies(string(request.Body)) {
			if err := channel.PublishWithContext(ctx, "", request.ReplyTo, false, false, reply); err != nil {
				return err
			}
		}
	}
	return errDeliveriesEnded
}

// moduleReplies returns the messages that answer a request for the module with a digest.
func (c *connectedQueue) moduleReplies(digest string) []amqp.Publishing {
	module, err := c.club.Module(digest)
	if err != nil {
		return []amqp.Publishing{{Type: moduleError, Body: []byte(safetext.Truncate(err.Error(), maxFailureLength))}}
	}
	var replies []amqp.Publishing
	for part := range slices.Chunk(module, modulePartSize) {
		replies = append(replies, amqp.Publishing{Type: modulePart, Body: part})
	}
	return append(replies, amqp.Publishing{Type: moduleEnd})
}
